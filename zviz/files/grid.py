"""A file's bytes as rows of trimmed text, within the limits on size."""

import csv
import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any

from zviz.core.finite.spaces import MAX_CONFIGURATIONS

MAX_BYTES = 20 * 1024 * 1024
MAX_ROWS = MAX_CONFIGURATIONS
MAX_COLUMNS = 1_000
SEPARATORS = "\t;|, "

_MAX_CELLS = 4_000_000
_SPARE_ROWS = 200  # for a title, the header and totals
_MAX_LINES = 1_100_000  # empty ones too; a spreadsheet has just over a million
_MAX_SHEETS = 10
_SAMPLE = 100
_INVISIBLE = " \t\r\n\xa0\u2009\u200b\u202f\u3000\ufeff\x1a"
_UNCLOSED = "Row {} has a quotation mark that never closes."

Row = tuple[int, list[str]]  # its number in the file, and its cells up to the last filled one


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    separator: str = ""
    sheet: str = ""


@dataclass(frozen=True)
class Extent:
    """Where reading stops, and what is then said."""

    rows: int = MAX_ROWS
    columns: int = _MAX_CELLS
    too_long: str = f"The table is too long: the limit is {MAX_ROWS:,} rows."
    too_wide: str = ""


ANY_EXTENT = Extent()


def check_size(data: bytes | str) -> None:
    if len(data) > MAX_BYTES:
        raise ValueError(f"The file is too large: the limit is {MAX_BYTES >> 20} MB.")


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("This is an old or password-protected Excel file. Save it as xlsx or CSV.")
    return data.startswith(b"PK\x03\x04")


def decoded(data: bytes | str) -> str:
    from bs4.dammit import UnicodeDammit

    if isinstance(data, bytes):
        data = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in data:
        raise ValueError("This is not a text table. Save it as xlsx, or as CSV in UTF-8.")
    return data.removeprefix("\ufeff")


def text_grid(
    text: str, separator: str, extent: Extent = ANY_EXTENT, *, sample: bool = False
) -> Grid:
    source = io.StringIO(text[:200_000] if sample else text, newline=None)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    try:
        rows.extend(islice(_filled(reader, extent), _SAMPLE if sample else None))
    except csv.Error:
        if not sample:
            number = rows[-1][0] + 1 if rows else 1
            raise ValueError(_UNCLOSED.format(number)) from None
    if not sample and '"' in text:
        _refuse_swallowed_rows(rows, separator)
    return Grid(rows, separator)


def _refuse_swallowed_rows(rows: list[Row], separator: str) -> None:
    """After a stray quotation mark, whole rows end up inside one cell."""
    enough = max(2, usual_width(rows)[0] - 2)
    for number, cells in rows:
        later_lines = (line for cell in cells if "\n" in cell for line in cell.split("\n")[1:])
        if any(line.count(separator) >= enough for line in later_lines):
            raise ValueError(_UNCLOSED.format(number))


def usual_width(rows: list[Row]) -> tuple[int, int]:
    """The most common number of cells in rows that have several, and how many rows have it."""
    widths = Counter(len(cells) for _, cells in rows[:_SAMPLE] if len(cells) > 1)
    return max(widths.items(), key=lambda item: item[::-1], default=(0, 0))


def workbook_grids(data: bytes, extent: Extent) -> Iterator[Grid]:
    """The visible sheets, read one at a time, and the active one first."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never inflates past these sizes, so a false one gains nothing.
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise _LimitError(
                    f"The workbook is too large: unpacked, the limit is {MAX_BYTES >> 20} MB. "
                    "The same table saved as CSV is much smaller."
                )
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
        for sheet in sheets[:_MAX_SHEETS]:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                texts = (list(map(_as_shown, row)) for row in sheet.iter_rows())
                yield Grid(list(_filled(texts, extent)), sheet=sheet.title)
    except _LimitError:
        raise
    except Exception:  # a damaged workbook can fail anywhere in the zip or XML libraries
        raise ValueError(
            "This is not a readable xlsx workbook. Save it again, or as CSV."
        ) from None


def _as_shown(cell: Any) -> str:
    """Two number formats change what a cell says: percentages, and leading zeros."""
    if type(cell.value) in (int, float):
        shape = cell.number_format
        if shape.endswith("%"):
            return f"{Decimal(repr(cell.value)) * 100}%"
        if set(shape) == {"0"} and len(shape) < 40:
            return str(cell.value).zfill(len(shape))
    return "" if cell.value is None else str(cell.value)


class _LimitError(ValueError):
    pass


def _filled(records: Iterable[list[str]], extent: Extent) -> Iterator[Row]:
    kept = cell_count = 0
    for number, record in enumerate(records, 1):
        cell_count += len(record)
        if number > _MAX_LINES or kept > extent.rows + _SPARE_ROWS:
            raise _LimitError(extent.too_long)
        if cell_count > _MAX_CELLS:
            raise _LimitError(f"The table is too large: the limit is {_MAX_CELLS:,} cells.")
        cells = [cell.strip(_INVISIBLE) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > extent.columns:
            raise _LimitError(extent.too_wide)
        if cells:
            kept += 1
            yield number, cells
