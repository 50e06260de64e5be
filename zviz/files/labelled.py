"""A table of examples, with each column read both as numbers and as classes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats
from zviz.files.grid import Extent
from zviz.files.numbers import is_missing, looks_like_a_number
from zviz.files.table import Table, read_table
from zviz.text import quoted

MIN_ROWS, MAX_ROWS = 25, 10_000
MAX_COLUMNS = 64
MAX_CLASSES = 30

LABEL_NAMES = {"class", "diagnosis", "label", "outcome", "target", "y"}

_ROW_HEADING = re.compile(r"(?i:|#|index|row(names?)?|unnamed: 0|(.*[ ._-])?id)|.*[a-z]I[dD]")
_STRAY_SHARE = 0.05  # of the rows, in classes beyond two, that still passes for typing mistakes
_EXTENT = Extent(
    MAX_ROWS,
    MAX_COLUMNS,
    f"The table has too many rows: this page takes up to {MAX_ROWS:,}.",
    f"The table has too many columns: this page takes up to {MAX_COLUMNS}, with the label.",
)


@dataclass(frozen=True, eq=False)
class Classes:
    names: tuple[str, ...]  # in sorted order, so that the order of rows does not matter
    members: NDArray[np.int_]  # each row's class, or −1 where it has none

    @property
    def sizes(self) -> list[int]:
        return [int(np.sum(self.members == each)) for each in range(len(self.names))]

    @property
    def main_pair(self) -> tuple[int, int] | None:
        """The two classes, if any others are as rare as typing mistakes."""
        sizes = self.sizes
        *strays, second, first = sorted(range(len(sizes)), key=sizes.__getitem__)
        stray_rows = sum(sizes[each] for each in strays)
        is_pair = stray_rows <= _STRAY_SHARE * sum(sizes) and 2 * stray_rows < sizes[second]
        return (min(first, second), max(first, second)) if is_pair else None


@dataclass(frozen=True, eq=False)
class Column:
    """The cells are not kept. Where a way of reading them failed, a string says why."""

    name: str
    numbers: Floats | str  # NaN where a value is missing
    classes: Classes | str
    unfit: str  # why it is no input by default, if it is not


@dataclass(frozen=True, eq=False)
class LabelledTable:
    columns: tuple[Column, ...]
    row_numbers: list[int]
    notes: tuple[str, ...]

    @property
    def likely_labels(self) -> list[int]:
        """The columns with the best claim to be the label. Among several, the visitor chooses."""
        kinds = {at: each.classes for at, each in enumerate(self.columns)}
        possible = {at: each for at, each in kinds.items() if isinstance(each, Classes)}
        paired = {at for at, each in possible.items() if each.main_pair}
        headings = {at: self.columns[at].name.casefold() for at in possible}
        named = {at for at in possible if headings[at] in {*LABEL_NAMES, "species", "variety"}}
        # With more than two values, "class" may be a ticket's and "y" a coordinate.
        surely_named = {at for at in named if headings[at] not in ("class", "y")}
        worded = {at for at in possible if isinstance(self.columns[at].numbers, str)}
        return sorted(named & paired or paired | surely_named or named or worded or possible)


def is_row_heading(heading: str) -> bool:
    return bool(_ROW_HEADING.fullmatch(heading[:60]))


def read_labelled(data: bytes | str) -> LabelledTable:
    table = read_table(data, extent=_EXTENT)
    if len(table) > MAX_ROWS:
        raise ValueError(_EXTENT.too_long)
    if len(table) < MIN_ROWS:
        raise ValueError(f"The table has too few rows: {len(table)}. This page needs {MIN_ROWS}.")
    used = [at for at, heading in enumerate(table.header) if heading or any(table.texts(at))]
    if len(used) < 2:
        raise ValueError("The table has one column. It needs a label, and at least one input.")
    columns = tuple(_column(table, at) for at in used)
    return LabelledTable(columns, table.row_numbers, table.notes)


def _column(table: Table, index: int) -> Column:
    name = " ".join(table.header[index][:60].split()) or f"column {index + 1}"
    texts = table.texts(index)
    present = [at for at, text in enumerate(texts) if not is_missing(text)]
    numbers = _numbers(table, index, present)
    unfit = _why_no_input(table.header[index], [texts[at] for at in present], numbers, len(table))
    return Column(name, numbers, _classes(table, index, name), unfit)


def _numbers(table: Table, index: int, present: list[int]) -> Floats | str:
    numbers = np.full(len(table), np.nan)
    try:
        numbers[present] = table.only(present).numbers(index)
    except ValueError as error:
        return str(error)
    return numbers


def _why_no_input(heading: str, filled: Sequence[str], numbers: Floats | str, rows: int) -> str:
    if 2 * len(filled) < rows:
        return "is mostly empty" if filled else "is empty"
    if isinstance(numbers, str):
        words = len(filled) - sum(map(looks_like_a_number, filled))
        return "holds text" if words > max(2, _STRAY_SHARE * len(filled)) else ""
    values = numbers[~np.isnan(numbers)]
    if np.any(values % 1):
        return ""
    # In a table sorted by class, a row's number gives the answer away.
    if np.all(values[1:] > values[:-1]) or np.all(values[1:] < values[:-1]):
        return f"{'rises' if values[1] > values[0] else 'falls'} on every row, like a row number"
    # A patient's number may come on several rows, but a blank heading tells nothing by itself.
    is_name = is_row_heading(heading) and (heading or len(np.unique(values)) == len(values))
    return "only names the rows" if is_name else ""


def _classes(table: Table, index: int, name: str) -> Classes | str:
    texts = table.texts(index)
    minus = "-" if "+" in texts else None
    present = [at for at, text in enumerate(texts) if text == minus or not is_missing(text)]
    if not present:
        return f"Column {quoted(name)} is empty."
    given = table.only(present)
    if (count := len(set(given.texts(index)))) > 10 * MAX_CLASSES:
        return _too_many_classes(name, count)
    # Yes and yes are one class, and so are 1 and 1.0.
    spellings = given.labels(index)
    keys: list[Any] = [text.casefold() for text in spellings]
    with suppress(ValueError):
        keys = given.numbers(index).tolist()
    spelled = dict(zip(keys[::-1], spellings[::-1], strict=True))
    if len(spelled) == 1:
        return f"Column {quoted(name)} holds a single class, {quoted(spellings[0])}, and needs two."
    if len(spelled) > min(MAX_CLASSES, len(present) // 2):
        return _too_many_classes(name, len(spelled))
    order = {key: number for number, key in enumerate(sorted(set(keys)))}
    members = np.full(len(table), -1)
    members[present] = [order[key] for key in keys]
    return Classes(tuple(spelled[key][:40] for key in order), members)


def _too_many_classes(name: str, count: int) -> str:
    return f"Column {quoted(name)} holds {count:,} different values, too many for a label."
