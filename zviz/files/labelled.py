"""A table of examples: columns of numbers, and a column that holds one of two classes."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_hex
from typing import NamedTuple

import numpy as np

from zviz.core.checks import Floats
from zviz.core.network.data import Examples
from zviz.files.table import Table, read_table
from zviz.text import quoted

MIN_ROWS, MAX_ROWS = 25, 10_000
MAX_COLUMNS = 64

MISSING = {"", "?", "-", "na", "n/a", "#n/a", "nan", "null"}
LABEL_NAMES = {"class", "diagnosis", "label", "outcome", "target", "y"}
ROW_NAMES = {"", "id", "index", "row", "unnamed: 0"}
_LIKE_A_NUMBER = re.compile(r"\W*\d[\d\s.,'’]*(e[+−-]?\d+)?\W*", re.IGNORECASE)


class Classes(NamedTuple):
    names: tuple[str, str]
    labels: Floats  # −1 for the first name, +1 for the second


@dataclass(frozen=True, eq=False, repr=False)
class LabelledData:
    examples: Examples
    input_names: tuple[str, ...]
    class_names: tuple[str, str]
    _name: str = field(default_factory=token_hex)

    def __repr__(self) -> str:
        """Results are stored under this, so no two tables share one."""
        return self._name


@dataclass(frozen=True, eq=False)
class Column:
    """Read both ways, so that the cells need not be kept. A string says why a way failed."""

    name: str
    numbers: Floats | str
    classes: Classes | str
    unfit: str  # why it is no input by default, if it is not


@dataclass(frozen=True, eq=False)
class LabelledTable:
    columns: tuple[Column, ...]
    notes: tuple[str, ...]

    @property
    def likely_label(self) -> int:
        def likelihood(index: int) -> tuple[bool, bool, int]:
            column = self.columns[index]
            named = column.name.casefold() in LABEL_NAMES
            two_classes = isinstance(column.classes, Classes)
            # A column called y that is full of numbers is a coordinate.
            return named and (two_classes or len(column.name) > 1), two_classes, index

        return max(range(len(self.columns)), key=likelihood)

    def likely_inputs(self, label: int) -> list[int]:
        return [i for i, column in enumerate(self.columns) if i != label and not column.unfit]

    def labelled(self, label: int, inputs: Sequence[int]) -> LabelledData:
        classes = self.columns[label].classes
        if isinstance(classes, str):
            raise ValueError(f"{classes} Correct the table, or choose another label column.")
        chosen = [self.columns[index] for index in inputs if index != label]
        if not chosen:
            raise ValueError("The network needs a column of numbers as input, besides the label.")
        for column in chosen:
            if isinstance(column.numbers, str):
                raise ValueError(f"{column.numbers} Correct it, or take it out of the inputs.")
        features = np.column_stack([column.numbers for column in chosen])
        names = tuple(column.name for column in chosen)
        return LabelledData(Examples(features, classes.labels), names, classes.names)


def read_labelled(data: bytes | str) -> LabelledTable:
    table = read_table(data)
    if not MIN_ROWS <= len(table) <= MAX_ROWS:
        raise ValueError(
            f"The table has too {'few' if len(table) < MIN_ROWS else 'many'} rows: {len(table):,}. "
            f"This page takes from {MIN_ROWS} to {MAX_ROWS:,}."
        )
    if not 2 <= len(table.header) <= MAX_COLUMNS:
        raise ValueError(
            f"This page takes from 2 to {MAX_COLUMNS} columns, one of them the label, and the "
            f"table has {len(table.header):,}."
        )
    notes = table.notes
    if _mostly_numbers(table.header):
        notes += ("The first row was taken as the header, although it holds numbers.",)
    return LabelledTable(tuple(_column(table, i) for i in range(len(table.header))), notes)


def _column(table: Table, index: int) -> Column:
    name = table.header[index][:60] or f"column {index + 1}"
    try:
        numbers: Floats | str = table.numbers(index)
    except ValueError as error:
        numbers = str(error)
    filled = [text for text in table.texts(index) if text.casefold() not in MISSING]
    unfit = ""
    if not filled:
        unfit = "is empty"
    elif isinstance(numbers, str) and not _mostly_numbers(filled):
        unfit = "holds text"
    elif table.header[index].casefold() in ROW_NAMES and len(set(filled)) == len(filled):
        # In a table sorted by class, the row's number gives the answer away.
        unfit = "only names the rows"
    return Column(name, numbers, _classes(table, index, name), unfit)


def _mostly_numbers(texts: Sequence[str]) -> bool:
    return 2 * sum(bool(_LIKE_A_NUMBER.fullmatch(text[:40])) for text in texts) >= len(texts)


def _classes(table: Table, index: int, name: str) -> Classes | str:
    texts = table.labels(index)
    # Yes and yes are one class, and so are 1 and 1.0.
    keys = [text.casefold() for text in texts]
    for position, key in enumerate(keys):
        if key in MISSING:
            return str(table.error(position, index, "the label is missing."))
    if len(set(keys)) <= 8:
        with suppress(ValueError):
            keys = list(map(repr, (table.numbers(index) + 0.0).tolist()))
    counts, spelled = Counter(keys), dict(zip(keys[::-1], texts[::-1], strict=True))
    if len(counts) == 1:
        return f"Column {quoted(name)} holds a single class, {quoted(texts[0])}, and needs two."
    if len(counts) > 2:
        third = counts.most_common(3)[2][0]
        return (
            f"Column {quoted(name)} holds {len(counts):,} different values, and a label needs two. "
            f"A third is {quoted(spelled[third])}, in row {table.row_numbers[keys.index(third)]}."
        )
    first, second = sorted(counts)
    labels = np.array([1.0 if key == second else -1.0 for key in keys])
    return Classes((spelled[first][:40], spelled[second][:40]), labels)
