"""Rows of trimmed text, and the limits on their size. Every kind of table file becomes these."""

from collections import Counter
from dataclasses import dataclass, field

from zviz import work
from zviz.core.finite.spaces import MAX_CONFIGURATIONS

MAX_BYTES = 20 << 20
MAX_ROWS = MAX_CONFIGURATIONS
MAX_COLUMNS = 1_000
MAX_CELL_LENGTH = 131_072  # the csv module's own limit
TOP_ROWS = 100  # enough to tell a table's shape
SPARE_ROWS = 200  # for a title, the header and totals
UNCALCULATED = "=…"  # stands in a cell whose formula has no value

_MAX_CELLS = 4_000_000
_MAX_LINES = 1_100_000  # empty ones too; a spreadsheet has just over a million
_INVISIBLE = " \t\r\n\xa0\u2009\u200b\u202f\u3000\ufeff\x1a"

Row = tuple[int, list[str]]  # its number in the file, and its cells up to the last filled one


class LimitError(ValueError):
    pass


class Merged(str):
    """The text of a merged cell, in a row below its first."""


@dataclass(frozen=True)
class Extent:
    """Where reading stops, and what is then said."""

    rows: int = MAX_ROWS
    columns: int = MAX_COLUMNS
    too_long: str = f"The table is too long: the limit is {MAX_ROWS:,} rows."
    too_wide: str = f"The table is too wide: the limit is {MAX_COLUMNS:,} columns."


ANY_EXTENT = Extent()


@dataclass
class Grid:
    rows: list[Row] = field(default_factory=list)
    separator: str = ""  # none in a workbook
    starts_with_quotes: bool = False  # on each of the top lines
    notes: list[str] = field(default_factory=list)
    # For the top rows of a text: how many cells each has, with the blank ones at its end.
    written_widths: dict[int, int] = field(default_factory=dict)


class Gate:
    """Trims each row that passes, and refuses the first that is past a limit."""

    def __init__(self, extent: Extent) -> None:
        self._extent = extent
        self._lines = self._rows = self._cells = 0

    def trimmed(self, record: list[str]) -> list[str]:
        self._lines += 1
        self._cells += len(record)
        if not self._lines % 4096:
            work.report()
        if self._lines > _MAX_LINES or self._rows > self._extent.rows + SPARE_ROWS:
            raise LimitError(self._extent.too_long)
        if self._cells > _MAX_CELLS:
            raise LimitError(f"The table is too large: the limit is {_MAX_CELLS:,} cells.")
        cells = trimmed(record)
        if len(cells) > self._extent.columns:
            raise LimitError(self._extent.too_wide)
        self._rows += bool(cells)
        return cells


def trimmed(record: list[str]) -> list[str]:
    cells = [cell.strip(_INVISIBLE) for cell in record]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise LimitError(f"The file is too large: the limit is {limit >> 20} MB.")


def usual_width(rows: list[Row]) -> tuple[int, int]:
    """The most common number of cells in top rows that have several, and how many have it."""
    widths = Counter(len(cells) for _, cells in rows[:TOP_ROWS] if len(cells) > 1)
    return max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
