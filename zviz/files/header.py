"""Which row of a grid is the header, if any, and which columns it names."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from zviz.files.grid import TOP_ROWS, Grid, Row, usual_width
from zviz.files.numbers import is_missing, looks_like_a_number, mostly_numbers

HeaderScore = Callable[[Sequence[str]], int]  # how many of the expected names a row holds

HEADER_WITHIN = 50

_FEW_VALUES = 10
_WHOLE = re.compile("[0-9]+")


class Header(NamedTuple):
    names: list[str]
    start: int  # the position of the first row below it
    note: str = ""


def find_header(grid: Grid, score: HeaderScore | None) -> Header:
    rows = grid.rows
    top = [cells for _, cells in rows[:HEADER_WITHIN]]
    scores = list(map(score, top)) if score else [0]
    if max(scores) > 1:
        return _header_at(grid, scores.index(max(scores)))
    width = usual_width(rows)[0]
    start = next((at for at, cells in enumerate(top) if len(cells) >= width), 0)
    if max(scores) or not _is_data(rows, start):
        return _header_at(grid, start)
    # A header may leave a heading out, and the first rows may end in an empty cell.
    while start and _is_data(rows, start - 1):
        start -= 1
    if start and 2 * sum(map(bool, top[start - 1])) > width:
        return _header_at(grid, start - 1)
    note = f"Row {rows[start][0]} reads like data, so the table was taken to have no header."
    return Header([""] * width, start, note)


def _header_at(grid: Grid, position: int) -> Header:
    number, names = grid.rows[position]
    note = ""
    if mostly_numbers(names):
        note = f"Row {number} was taken as the header, although it holds numbers."
    return Header(names, position + 1, note)


def _is_data(rows: list[Row], position: int) -> bool:
    """Whether a row's cells are of the kind that their columns hold further down."""
    cells = rows[position][1]
    numbering = [cell for cell in cells if cell]
    if len(numbering) > 2 and numbering == list(map(str, range(len(numbering)))):
        return False  # pandas heads an array's columns 0, 1, 2
    below = (each for _, each in rows[position + 1 : position + TOP_ROWS])
    fits = []
    for cell, *column in zip_longest(cells, *below, fillvalue=""):
        values = [text.casefold() for text in column if not is_missing(text)]
        if is_missing(cell) or not values:
            continue
        if mostly_numbers(values):
            fits.append(looks_like_a_number(cell))
        elif len(set(values)) <= _FEW_VALUES:
            fits.append(cell.casefold() in values)
    return bool(fits) and all(fits)


def starts_with_row_names(rows: list[Row], headings: int, grid: Grid) -> bool:
    """Whether each row starts with a name that has no heading, as R and pandas write it."""
    if any(len(cells) != headings + 1 for _, cells in rows):
        return False
    names = [cells[0] for _, cells in rows]
    if len(set(names)) < len(names):
        return False
    if all(map(_WHOLE.fullmatch, names)):
        # Rows that were sorted or picked keep their numbers, and R quotes those.
        counts = set(names) in (set(_counting(0, len(rows))), set(_counting(1, len(rows))))
        return grid.separator != "," or grid.starts_with_quotes or counts
    # One cell too many may also be a number that was split at its decimal comma.
    split = grid.separator == "," and all(_has_two_whole_in_a_row(cells) for _, cells in rows)
    return not split and not mostly_numbers(names[:TOP_ROWS])


def _counting(first: int, count: int) -> list[str]:
    return list(map(str, range(first, first + count)))


def _has_two_whole_in_a_row(cells: list[str]) -> bool:
    whole = [bool(_WHOLE.fullmatch(cell)) for cell in cells]
    return any(a and b for a, b in pairwise(whole))
