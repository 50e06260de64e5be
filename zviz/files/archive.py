"""The files in a zip, as a course site gives them, and in any zips that students put in it."""

import io
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from zviz.files.package import DAMAGE, is_zip

MAX_FILES = 3_000
MAX_UNPACKED_BYTES = 64 << 20

_DEEPEST = 2
_ENTRY_BYTES = 2_000
_CLUTTER = ("__macosx", ".ds_store", "thumbs.db", "desktop.ini")
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others can inflate without bound


class Member(NamedTuple):
    path: str
    data: bytes
    fault: str = ""


class Unpacker:
    """Its limits hold for all that it is given. Past them, it raises a ValueError."""

    def __init__(self, largest: int) -> None:
        self._largest, self._files, self._bytes = largest, 0, 0

    def _count(self, files: int = 0, size: int = 0) -> None:
        self._files, self._bytes = self._files + files, self._bytes + size
        if self._files > MAX_FILES or self._bytes > MAX_UNPACKED_BYTES:
            raise ValueError(
                f"Up to {MAX_FILES:,} files and {MAX_UNPACKED_BYTES >> 20} MB, unpacked, can be "
                "read at once. Take them in two batches."
            )

    def members(self, path: str, data: bytes, depth: int = 0) -> Iterator[Member]:
        # Word's and Excel's files are zips too.
        if not is_zip(data) or depth == _DEEPEST or path.lower().endswith(("x", ".odt", ".ods")):
            self._count(files=1)
            yield self._too_large(path) if len(data) > self._largest else Member(path, data)
            return
        # Counted in the bytes, as opening the archive already costs memory for each entry.
        self._count(size=_ENTRY_BYTES * data.count(b"PK\x01\x02"))
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except (*DAMAGE, ValueError):
            yield Member(path, b"", "This zip is damaged or cut short.")
            return
        for entry in archive.infolist():
            names = entry.filename.lower().replace("\\", "/").split("/")
            if names[-1] and not any(name in _CLUTTER or name.startswith("._") for name in names):
                yield from self._entry(archive, entry, f"{path}/{entry.filename}", depth)

    def _too_large(self, path: str) -> Member:
        return Member(path, b"", f"It is over the limit of {self._largest >> 10} kB for one file.")

    def _entry(
        self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: str, depth: int
    ) -> Iterator[Member]:
        may_be_large = path.lower().endswith(".zip") and entry.file_size < MAX_UNPACKED_BYTES // 8
        if entry.file_size > self._largest and not may_be_large:
            refused = self._too_large(path)
        elif entry.flag_bits & 1 or entry.compress_type not in _PACKINGS:
            refused = Member(
                path, b"", "It has a password, or an unusual packing. Unpack it first."
            )
        else:
            self._count(size=entry.file_size)
            try:
                with archive.open(entry) as file:
                    data = file.read(entry.file_size)
            except (*DAMAGE, ValueError):
                refused = Member(path, b"", "It is damaged inside its zip.")
            else:
                yield from self.members(path, data, depth + 1)
                return
        self._count(files=1)
        yield refused
