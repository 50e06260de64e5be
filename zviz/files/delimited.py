"""A table written as text, with some separator between its cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, takewhile

from zviz.files.grid import (
    MAX_CELL_LENGTH,
    TOP_ROWS,
    Extent,
    Gate,
    Grid,
    LimitError,
    Row,
    trimmed,
    usual_width,
)

_SEPARATORS = "\t;|, "
_SAMPLED_LENGTH = 200_000
_MAX_ROW_LENGTH = 1_000_000
_ARFF = re.compile(r"(?im)^@relation\b.*\s+(?:^%.*\s+)*^@attribute\b")
_ORANGE_TYPES = {"c", "d", "s", "t", "continuous", "discrete", "string", "time"}
_ORANGE_ROLES = {"", "class", "meta", "ignore", "weight"}


def text_grid(text: str, fitness: Callable[[Grid], tuple[int, int]], extent: Extent) -> Grid:
    """Read with the separator whose top rows have the greatest `fitness`."""
    top = text[:_SAMPLED_LENGTH]
    best = max((_sample(top, each) for each in _SEPARATORS), key=fitness)
    _refuse_other_texts(top, best)
    separator = best.separator
    if separator == " " and top == text and (tabbed := _printed_frame(text)):
        text, separator = tabbed, "\t"
    data = text.encode()
    # Counted before it is kept, as rows take many times the memory of their text.
    gate = Gate(extent)
    for _, record in _records(data, separator, extent):
        gate.trimmed(record)
    grid, gate = Grid(separator=best.separator), Gate(extent)
    for number, record in _records(data, separator, extent):
        if cells := gate.trimmed(record):
            grid.rows.append((number, cells))
            if len(grid.rows) <= TOP_ROWS:
                grid.written_widths[number] = len(cells if separator == " " else record)
    if '"' in text:
        _refuse_swallowed_rows(grid.rows, separator)
    grid.starts_with_quotes = all(
        line.startswith('"') for line in top.splitlines()[:TOP_ROWS] if line
    )
    _uncomment_header(grid)
    return grid


def _uncomment_header(grid: Grid) -> None:
    """Remove the "# " that numpy.savetxt puts before its header."""
    top = grid.rows[:TOP_ROWS]
    comments = list(takewhile(lambda row: row[1][0].startswith("#"), top))
    width = max((grid.written_widths[number] for number, _ in top[len(comments) :]), default=0)
    if not comments or not width:
        return
    *above, (number, cells) = comments
    if cells[0] == "#" and grid.written_widths[number] == width + 1:
        del cells[0]
        grid.written_widths[number] = width
    elif cells[0].startswith("# ") and len(cells) == width:
        cells[0] = cells[0][2:]
    elif grid.separator == " " and len(cells) != width:
        above = comments
    for _, cells in above if grid.separator == " " else []:
        cells[:] = [" ".join(cells)]


def _sample(text: str, separator: str) -> Grid:
    grid = Grid(separator=separator)
    rows = ((number, trimmed(record)) for number, record in _records(text.encode(), separator))
    with suppress(ValueError):  # reading the whole text says what is wrong
        grid.rows.extend(islice((row for row in rows if row[1]), TOP_ROWS))
    return grid


def _records(data: bytes, separator: str, extent: Extent | None = None) -> Iterator[Row]:
    stream = io.TextIOWrapper(io.BytesIO(data), "utf-8")
    number, length, line_count = 1, 0, 0

    def lines() -> Iterator[str]:
        nonlocal length, line_count
        while line := stream.readline(_MAX_ROW_LENGTH + 1):
            length, line_count = length + len(line), line_count + 1
            if length > _MAX_ROW_LENGTH:
                if extent and separator != " " and line.count(separator) > extent.columns:
                    raise LimitError(extent.too_wide)
                raise LimitError(
                    f"Row {number} is too long: the limit is {MAX_CELL_LENGTH:,} characters in a "
                    f"cell, and {_MAX_ROW_LENGTH:,} in a row."
                )
            yield line

    try:
        for record in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            yield number, record
            number, length, line_count = number + 1, 0, 0
    except csv.Error:
        cause = "a quotation mark that never closes, or " if line_count > 1 else ""
        raise LimitError(
            f"Row {number} has {cause}a cell that is too long: the limit is "
            f"{MAX_CELL_LENGTH:,} characters."
        ) from None


def _refuse_swallowed_rows(rows: list[Row], separator: str) -> None:
    """Raise a ValueError if a stray quotation mark has put whole rows inside one cell."""
    enough = max(2, usual_width(rows)[0] - 2)
    for number, cells in rows:
        later_lines = (line for cell in cells if "\n" in cell for line in cell.split("\n")[1:])
        if any(line.count(separator) >= enough for line in later_lines):
            raise ValueError(f"Row {number} has a quotation mark that never closes.")


def _printed_frame(text: str) -> str:
    """Turn a printed DataFrame, whose cells are two or more spaces apart, into TSV, or else ""."""
    header, *lines = text.splitlines() or [""]
    headings, rows = header.split(), [re.split("  +", line.strip()) for line in lines]
    if {len(cells) for cells in rows if len(cells) > 1} != {len(headings) + 1}:
        return ""
    return "\n".join(map("\t".join, [headings, *rows]))


def _refuse_other_texts(text: str, sample: Grid) -> None:
    if _ARFF.search(text):
        raise ValueError("This is an ARFF file, from Weka. Save it as CSV there, and open that.")
    rows = dict(sample.rows[:3])
    types = [cell for cell in rows.get(2, []) if " " not in cell]  # or a list of a column's values
    if len(types) > 1 and set(types) <= _ORANGE_TYPES and set(rows.get(3, [])) <= _ORANGE_ROLES:
        raise ValueError(
            "This is a .tab file from Orange, whose rows 2 and 3 describe the columns. Delete "
            "those two rows, or save it as CSV without type annotations."
        )
