"""The sheets of an xlsx workbook, as a spreadsheet shows them.

The libraries either build every cell before a limit can refuse it, or drop the formats, formulas
and hidden rows that change what a table says. docs/performance.md compares them.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from zviz.files.cell_formats import Format, number_format, plain
from zviz.files.grid import (
    MAX_BYTES,
    MAX_ROWS,
    SPARE_ROWS,
    UNCALCULATED,
    Extent,
    Gate,
    Grid,
    LimitError,
    Merged,
)
from zviz.files.package import DAMAGE, Attributes, Package, check_length
from zviz.text import first_few, quoted

_MAX_SHEETS = 10
_LAST_COLUMN = 16_384
_YES = ("1", "true")
_RANGE = re.compile(r"([A-Z]+)([0-9]+):[A-Z]+([0-9]+)")
_NONSENSE = (LookupError, ValueError, ArithmeticError)


@dataclass
class _Book:
    strings: list[str]
    formats: list[Format]
    recalculates: bool  # asks to be calculated when it is opened, as a script's workbook does
    characters_left: int = MAX_BYTES  # a long text that many cells share is small in the file


def workbook_grids(data: bytes, extent: Extent) -> Iterator[Grid]:
    """The visible sheets, read one at a time, and the active one first."""
    if b"opendocument.spreadsheet" in data[:200]:
        raise ValueError("This is an OpenDocument (.ods) file. Save it as xlsx or CSV.")
    try:
        yield from _grids(Package(data), extent)
    except LimitError:
        raise
    except (*DAMAGE, *_NONSENSE):
        raise ValueError(
            "This is not a readable xlsx workbook. Save it again, or as CSV."
        ) from None


def _grids(package: Package, extent: Extent) -> Iterator[Grid]:
    main = package.related("")["officeDocument"]
    parts = package.related(main)
    listing = package.elements(main, "sheet", "workbookView", "workbookPr", "calcPr")
    sheets = [attributes for tag, attributes in listing if tag == "sheet"]
    options = {key: value for _, attributes in listing for key, value in attributes.items()}
    active = int(options.get("activeTab", 0))
    book = None
    for _, sheet in sorted(enumerate(sheets), key=lambda each: each[0] != active)[:_MAX_SHEETS]:
        if sheet.get("state", "visible") != "visible":
            continue
        part = parts[next(value for key, value in sheet.items() if key.endswith(":id"))]
        if package.has_more_rows_than(extent.rows + SPARE_ROWS, part):
            raise LimitError(extent.too_long)
        package.admit(part)
        book = book or _Book(
            _strings(package, parts.get("sharedStrings")),
            _formats(package, parts.get("styles"), from_1904=options.get("date1904") in _YES),
            options.get("fullCalcOnLoad") in _YES,
        )
        reader = _SheetReader(book, extent)
        package.walk(part, reader.start, reader.end)
        yield reader.finished(sheet["name"])


def _strings(package: Package, part: str | None) -> list[str]:
    strings: list[str] = []
    text, is_sound = "", False

    def start(tag: str, _: Attributes) -> None:
        nonlocal text, is_sound
        if tag == "si":
            text, is_sound = "", False
        elif tag == "rPh":  # how the text before it is pronounced
            is_sound = True

    def end(tag: str, pieces: list[str]) -> None:
        nonlocal text
        if tag == "t" and not is_sound:
            text += "".join(pieces)
            check_length(len(text))
        elif tag == "si":
            strings.append(text.replace("_x000D_", ""))

    if part:
        package.admit(part)
        package.walk(part, start, end)
    return strings


def _formats(package: Package, part: str | None, *, from_1904: bool) -> list[Format]:
    listing = package.elements(part, "numFmt", "cellXfs", "xf") if part else []
    codes: dict[str, str] = {}
    styles: list[str] = []
    for tag, attributes in listing:
        if tag == "numFmt":
            codes.setdefault(attributes["numFmtId"], attributes["formatCode"])
        elif tag == "cellXfs":  # those before it are the named styles
            styles = []
        else:
            styles.append(attributes.get("numFmtId", "0"))
    formats = {
        each: number_format(int(each), codes.get(each), from_1904=from_1904) for each in set(styles)
    }
    return [formats[each] for each in styles]


@lru_cache(_LAST_COLUMN)
def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[:-5:-1]))


class _SheetReader:
    def __init__(self, book: _Book, extent: Extent) -> None:
        self._book, self._extent, self._gate, self._grid = book, extent, Gate(extent), Grid()
        self._row = self._column = self._cells_in_row = 0
        self._record: list[str] = []
        self._cell: Attributes = {}
        self._value, self._is_formula, self._is_hidden = "", False, False
        self._is_inline = False
        self._hidden_rows: list[int] = []
        self._hidden_columns: set[int] = set()
        # Programs that cannot calculate leave a formula's value out, or write 0 for every one.
        self._zeros: list[tuple[int, int]] | None = [] if book.recalculates else None
        self._merges_left = 4 * MAX_ROWS

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self._cell, self._value, self._is_formula = attributes, "", False
            self._is_inline = False
            self._cells_in_row += 1
            if self._cells_in_row > _LAST_COLUMN:
                raise LimitError(self._extent.too_wide)
        elif tag == "row":
            self._row = int(attributes.get("r") or self._row + 1)
            self._record, self._column, self._cells_in_row = [], 0, 0
            self._is_hidden = attributes.get("hidden") in _YES
        elif tag == "is":  # some programs write the same text as a value before it
            self._value, self._is_inline = "", True
        elif tag == "f":
            self._is_formula = True
        elif tag == "mergeCell":
            self._fill_down(attributes["ref"])
        elif tag == "col" and attributes.get("hidden") in _YES:
            self._hidden_columns.add(int(attributes["min"]))

    def end(self, tag: str, pieces: list[str]) -> None:
        if tag == "t" or (tag == "v" and not self._is_inline):
            self._value += "".join(pieces)
            check_length(len(self._value))
        elif tag == "c":
            self._end_cell()
        elif tag == "row" and (cells := self._gate.trimmed(self._record)):
            self._grid.rows.append((self._row, cells))
            self._record = []
            if self._is_hidden:
                self._hidden_rows.append(self._row)

    def _end_cell(self) -> None:
        place, kind = self._cell.get("r"), self._cell.get("t") or "n"
        self._column = _column_number(place.rstrip("0123456789")) if place else self._column + 1
        text = self._value and self._shown(kind)
        if self._is_formula and kind != "str":
            text = text or UNCALCULATED
            if self._zeros is not None and self._value == "0":
                self._zeros.append((len(self._grid.rows), self._column - 1))
            elif self._value:
                self._zeros = None
        if not text:
            return
        self._book.characters_left -= len(text)
        if self._book.characters_left < 0:
            raise LimitError(f"The table is too large: the limit is {MAX_BYTES >> 20} MB of text.")
        if self._column > self._extent.columns:
            raise LimitError(self._extent.too_wide)
        if (gap := self._column - 1 - len(self._record)) > 0:
            self._record += [""] * gap
        self._record.append(text)

    def _shown(self, kind: str) -> str:
        if kind == "n":
            formats, style = self._book.formats, int(self._cell.get("s") or 0)
            return (formats[style] if style < len(formats) else plain)(self._value)
        if kind == "s":
            return self._book.strings[int(self._value)]
        return str(self._value == "1") if kind == "b" else self._value

    def _fill_down(self, reference: str) -> None:
        """Copy a cell that is merged over several rows into each of them."""
        if not (ends := _RANGE.fullmatch(reference)):
            return
        rows, column = self._grid.rows, _column_number(ends[1]) - 1
        first, last = (bisect_left(rows, (number,)) for number in (int(ends[2]), int(ends[3]) + 1))
        if last - first < 2 or rows[first][0] != int(ends[2]) or column >= len(rows[first][1]):
            return
        text = Merged(rows[first][1][column])
        for _, cells in rows[first + 1 : last] if text else []:
            gap = max(0, column + 1 - len(cells))
            self._merges_left -= 1 + gap + len(text) // 32
            if self._merges_left < 0:
                raise LimitError("The sheet has too many merged cells. Save it without them.")
            cells += [""] * gap
            cells[column] = text

    def finished(self, name: str) -> Grid:
        grid = self._grid
        for row, column in self._zeros or ():
            grid.rows[row][1][column] = UNCALCULATED
        grid.notes.append(f"It is the sheet {quoted(name)}.")
        if self._hidden_rows:
            grid.notes.append(f"Hidden rows were read too: {first_few(self._hidden_rows)}.")
        width = max((len(cells) for _, cells in grid.rows), default=0)
        if any(column <= width for column in self._hidden_columns):
            grid.notes.append("Hidden columns were read too.")
        return grid
