"""The zip of XML files that an xlsx workbook is, read as a stream and within limits."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from xml.parsers import expat

from zviz import work
from zviz.files.grid import MAX_CELL_LENGTH, LimitError

MAX_UNPACKED_BYTES = 64 << 20

DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError, RuntimeError)

Attributes = dict[str, str]

_MAX_TAGS = 5_000_000  # reading costs by the tag: a filled cell has four
_MAX_PARTS = 2_000
_MAX_DEPTH = 64
_MAX_NAMES = 2_000
_CHUNK = 256 << 10
_SMALLER = "The same table saved as CSV is much smaller."
_VALUE_ENDS = re.compile(rb"[^>]</(?:\w+:)?[vt]>")


def is_zip(data: bytes | str) -> bool:
    return isinstance(data, bytes) and data.startswith(b"PK\x03\x04")


def unpacked_size(data: bytes | str) -> int:
    """What reading will cost. A file that is refused unread costs nothing."""
    try:
        return Package(data).size if isinstance(data, bytes) and is_zip(data) else len(data)
    except (*DAMAGE, ValueError):
        return 0


class Package:
    def __init__(self, data: bytes) -> None:
        # Counted in the bytes, as opening the archive already costs memory for each part.
        if data.count(b"PK\x01\x02") > _MAX_PARTS:
            raise LimitError(f"The workbook has over {_MAX_PARTS:,} parts. {_SMALLER}")
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        parts = self._archive.infolist()
        if any(
            each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in parts
        ):
            raise zipfile.BadZipFile
        # zipfile never inflates past these sizes, so a false one gains nothing.
        self.size = sum(each.file_size for each in parts)
        if self.size > MAX_UNPACKED_BYTES:
            raise LimitError(
                f"The workbook is too large: unpacked, the limit is {MAX_UNPACKED_BYTES >> 20} MB. "
                + _SMALLER
            )
        self._tags_left = _MAX_TAGS
        self._parts = {_part_name(each.filename): each for each in parts}

    def _chunks(self, part: str) -> Iterator[bytes]:
        with self._archive.open(self._parts[_part_name(part)]) as file:
            while chunk := file.read(_CHUNK):
                work.report()
                yield chunk

    def admit(self, part: str) -> None:
        """Count a part's tags against the limit, before it is parsed at 100 times the cost."""
        self._tags_left -= sum(chunk.count(b"<") for chunk in self._chunks(part))
        if self._tags_left < 0:
            raise LimitError(
                "The workbook is too large: the limit is about a million cells, with the empty "
                f"ones that are formatted. {_SMALLER}"
            )

    def has_more_rows_than(self, limit: int, part: str) -> bool:
        """Rows that hold a value, counted without parsing. A few may be missed."""
        count = 0
        for chunk in self._chunks(part):
            count += sum(map(bool, map(_VALUE_ENDS.search, chunk.split(b"row>")[1:])))
            if count > limit:
                return True
        return False

    def walk(
        self,
        part: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str, list[str]], None] = lambda tag, pieces: None,
    ) -> None:
        """Parse a part, and report each tag without its prefix. `end` gets the element's text."""
        pieces: list[str] = []
        depth = fed = 0

        def started(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            pieces.clear()
            start(tag.rpartition(":")[2], attributes)

        def ended(tag: str) -> None:
            nonlocal depth
            depth -= 1
            end(tag.rpartition(":")[2], pieces)

        def refuse_entities(*_: object) -> None:
            raise expat.ExpatError

        names: dict[str, str] = {}
        parser = expat.ParserCreate(intern=names)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = started, ended
        parser.CharacterDataHandler = pieces.append
        parser.StartDoctypeDeclHandler = refuse_entities
        for chunk in self._chunks(part):
            parser.Parse(chunk)
            fed += len(chunk)
            check_length(sum(map(len, pieces)))
            # No spreadsheet writes any of these, and each would make the parser grow or crawl.
            endless_tag = fed - parser.CurrentByteIndex > 4 * _CHUNK
            if depth > _MAX_DEPTH or len(names) > _MAX_NAMES or endless_tag:
                raise expat.ExpatError
        parser.Parse(b"", True)

    def elements(self, part: str, *tags: str) -> list[tuple[str, Attributes]]:
        """The elements with these tags, in a part that only lists things such as sheets."""
        found = []

        def start(tag: str, attributes: Attributes) -> None:
            if tag in tags:
                found.append((tag, attributes))
                if len(found) > 140_000:  # a workbook has 65,490 styles at most, listed twice
                    raise expat.ExpatError

        self.admit(part)
        self.walk(part, start)
        return found

    def related(self, part: str) -> dict[str, str]:
        """The parts that one refers to, by their id and by their kind."""
        folder, name = posixpath.split(part)
        links = self.elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
        return {
            key: posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/")
            for _, link in links
            for key in (link["Id"], posixpath.basename(link["Type"]))
        }


def _part_name(name: str) -> str:
    """Normalize a part's name: the format ignores case, and some programs write backslashes."""
    return name.replace("\\", "/").lstrip("/").lower()


def check_length(characters: int) -> None:
    if characters > MAX_CELL_LENGTH:
        raise LimitError(f"A cell is too long: the limit is {MAX_CELL_LENGTH:,} characters.")
