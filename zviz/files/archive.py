"""The files in a zip, as a course site gives them, and in any zips that students put in it."""

import io
import mimetypes
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from zviz.files.package import DAMAGE, is_zip

MAX_FILES = 3_000
MAX_UNPACKED_BYTES = 64 << 20

_DEEPEST = 2
_ENTRY_BYTES = 2_000
_CLUTTER = ("__macosx", ".ds_store", "thumbs.db", "desktop.ini")
_OFFICE_FILES = (
    ".docx",
    ".xlsx",
    ".pptx",
    ".odt",
    ".ods",
    ".odp",
    ".pages",
    ".numbers",
)  # zips too
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others can inflate without bound


class Member(NamedTuple):
    path: str
    data: bytes
    fault: str = ""


class Unpacker:
    """Unpacks files and zips. Past its limits, which count all of them, it raises a ValueError."""

    def __init__(self, largest: int) -> None:
        self._largest, self._files, self._bytes = largest, 0, 0
        self._unclaimed = 0  # the bytes that were given, as an entry's own sizes may be false

    def _count(self, files: int = 0, size: int = 0) -> None:
        self._files, self._bytes = self._files + files, self._bytes + size
        if self._files > MAX_FILES or self._bytes > MAX_UNPACKED_BYTES:
            raise ValueError(
                f"Up to {MAX_FILES:,} files and {MAX_UNPACKED_BYTES >> 20} MB, unpacked, can be "
                "read at once. Take them in two batches."
            )

    def members(self, path: str, data: bytes, depth: int = 0) -> Iterator[Member]:
        self._unclaimed += 0 if depth else len(data)
        fault = _fault_by_name(path)
        if not fault and is_zip(data) and depth == _DEEPEST:
            fault = "It is a zip inside two others. Unpack the outer one first."
        if fault or not is_zip(data):
            self._count(files=1)
            fault = fault or self._fault_by_size(len(data))
            yield Member(path, b"" if fault else data, fault)
            return
        # Counted in the bytes, as opening the archive already costs memory for each entry.
        self._count(size=_ENTRY_BYTES * data.count(b"PK\x01\x02"))
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except (*DAMAGE, ValueError):
            yield Member(path, b"", "This zip is damaged or cut short.")
            return
        photos: dict[str, list[str]] = {}  # by folder
        for entry in archive.infolist():
            inner = entry.filename.replace("\\", "/")
            names = inner.lower().split("/")
            if not names[-1] or any(name in _CLUTTER or name.startswith("._") for name in names):
                continue
            if _is_photo(inner) and (depth or len(names) > 1):
                photos.setdefault(inner.rpartition("/")[0], []).append(inner)
            else:
                yield from self._entry(archive, entry, f"{path}/{inner}", depth)
        for first, *others in photos.values():
            more = f" So are {len(others):,} more beside it." if others else ""
            yield Member(f"{path}/{first}", b"", _fault_by_name(first) + more)

    def _fault_by_size(self, size: int) -> str:
        limit = f"It is over the limit of {self._largest >> 10} kB for one file."
        return limit if size > self._largest else ""

    def _entry(
        self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: str, depth: int
    ) -> Iterator[Member]:
        is_a_zip = path.lower().endswith(".zip")
        fault = _fault_by_name(path) or ("" if is_a_zip else self._fault_by_size(entry.file_size))
        if not fault and (entry.flag_bits & 1 or entry.compress_type not in _PACKINGS):
            fault = "It has a password, or an unusual packing. Unpack it first."
        if not fault:
            # A student's zip is as large as the photos in it, and those are never unpacked.
            packed = min(entry.compress_size, entry.file_size, self._unclaimed) if is_a_zip else 0
            self._unclaimed -= packed
            self._count(size=entry.file_size - packed)
            try:
                with archive.open(entry) as file:
                    data = file.read(entry.file_size)
            except (*DAMAGE, ValueError):
                fault = "It is damaged inside its zip."
            else:
                yield from self.members(path, data, depth + 1)
                return
        self._count(files=1)
        yield Member(path, b"", fault)


def _is_photo(path: str) -> bool:
    kind = mimetypes.guess_type(path, strict=False)[0] or ""
    return kind.startswith(("image/", "video/")) or path.lower().endswith((".heic", ".webp"))


def _fault_by_name(path: str) -> str:
    """Why a file with this name is not even read, or "" if it is read."""
    if _is_photo(path):
        return "It is a photo or a video."
    if path.lower().endswith((".pdf", *_OFFICE_FILES)):
        return f"It is a {path.rpartition('.')[2].lower()} document, and no file from zviz."
    if path.lower().endswith(_OTHER_ARCHIVES):
        return "It is an archive, but no zip. Unpack it first."
    return ""
