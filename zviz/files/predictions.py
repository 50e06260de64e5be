"""A table with a row for each example, a label column, and each model's predictions in a column."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from secrets import token_hex
from typing import NamedTuple

import numpy as np

from zviz.core.bounds.models import Answers, Models
from zviz.core.bounds.problem import Problem
from zviz.files.grid import Extent
from zviz.files.labelled import LABEL_NAMES, is_row_heading
from zviz.files.numbers import is_missing
from zviz.files.table import read_table
from zviz.text import first_few, parse_number, quoted

MAX_ROWS = 2_000
MAX_MODELS = 999

TEMPLATE = """label,tree,forest,pruned tree,always cat
cat,cat,cat,cat,cat
dog,dog,dog,dog,cat
dog,cat,dog,cat,cat
cat,cat,cat,cat,cat
dog,dog,cat,dog,cat
cat,dog,cat,dog,cat
"""

_EXTENT = Extent(
    MAX_ROWS,
    MAX_MODELS + 1,
    f"The table has too many rows: this page takes up to {MAX_ROWS:,}.",
    f"The table has too many columns: this page takes {MAX_MODELS + 1:,}, which is a label and "
    f"{MAX_MODELS} models.",
)
_LABEL_NAMES = LABEL_NAMES | {"actual", "gold", "groundtruth", "labels", "true", "truelabel"}
_LABEL_NAMES |= {"trueclass", "truth", "ytest", "ytrue"}
_TRUTH_VALUES = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}
_NAMED_IN_A_NOTE = 3
_NO_MODELS = "The table needs a label column, and a column of predictions for each model."


class Seen(NamedTuple):
    """A value, as it is first written in its column."""

    meaning: float | str
    text: str
    row: int

    @property
    def is_fraction(self) -> bool:
        return isinstance(self.meaning, float) and not self.meaning.is_integer()


@dataclass(frozen=True, eq=False)
class ClassColumn:
    name: str
    values: tuple[Seen, ...]  # the three most common at most, which are enough to name any fault
    is_first: Answers  # for each row, whether it holds the first of them
    gap: str  # names a cell without a value, if it has one

    def is_remarks(self, *classes: Seen) -> bool:
        """Free text. Two words that fill the column are rather a model with other spellings."""
        known = {each.meaning for each in classes}
        words = all(
            isinstance(each.meaning, str) and each.meaning not in known for each in self.values
        )
        return words and bool(self.values) and (len(self.values) > 2 or bool(self.gap))

    def fault(self, value: Seen, cause: str) -> ValueError:
        place = f"Row {value.row}, column {quoted(self.name)}"
        return ValueError(f"{place}: {quoted(value.text)} {cause}")


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    problem: Problem
    label: str
    models: tuple[str, ...]
    notes: tuple[str, ...]
    _name: str = field(default_factory=token_hex)

    def __repr__(self) -> str:
        """Results are stored under this, so no two tables share one."""
        return self._name


@dataclass(frozen=True, eq=False)
class PredictionTable:
    """Any of its columns can be the label. No two have the same name."""

    columns: tuple[ClassColumn, ...]
    notes: tuple[str, ...]

    @property
    def named_label(self) -> int | None:
        """The column whose heading says that it is the label. One of two classes comes first."""
        keys = ("".join(filter(str.isalnum, each.name.casefold())) for each in self.columns)
        named = (index for index, key in enumerate(keys) if key in _LABEL_NAMES)
        return min(named, key=lambda index: len(self.columns[index].values) != 2, default=None)

    def predictions(self, label: int) -> Predictions:
        truth, others = self.columns[label], [*self.columns[:label], *self.columns[label + 1 :]]
        first, second = _two_classes(truth)
        remarks = [column for column in others if column.is_remarks(first, second)]
        models = [column for column in others if column not in remarks]
        if not models:
            raise ValueError(_NO_MODELS)
        answers = np.array([_answers(column, first, second) for column in models])
        problem = Problem(Models.listed(answers), truth.is_first == _is_one(first, first, second))
        notes = *_left_out(remarks, "holding other text"), *_spelling_notes(models, first, second)
        return Predictions(problem, truth.name, tuple(each.name for each in models), notes)


def read_predictions(data: bytes | str) -> PredictionTable:
    table = read_table(data, extent=_EXTENT)
    if len(table) > MAX_ROWS:
        raise ValueError(_EXTENT.too_long)
    cells = zip_longest(table.header, *(cells for _, cells in table.rows), fillvalue="")
    columns, left_out, rows, taken = [], [], table.row_numbers, set()
    for number, (heading, *texts) in enumerate(cells, 1):
        name = " ".join(heading.split())[:60] or f"column {number}"
        while name in taken:
            name = f"{name} (column {number})"
        taken.add(name)
        if not heading and not any(texts):
            continue
        column = _column(name, texts, rows)
        if _names_the_rows(heading, column, texts):
            left_out.append(column)
        else:
            columns.append(column)
    if len(columns) < 2:
        raise ValueError(_NO_MODELS)
    return PredictionTable(
        tuple(columns), (*table.notes, *_left_out(left_out, "only naming the rows"))
    )


def _left_out(columns: Sequence[ClassColumn], reason: str) -> list[str]:
    names = first_few([quoted(column.name, 20) for column in columns], _NAMED_IN_A_NOTE)
    return [f"Left out, as {reason}: {names}."] if columns else []


def _meaning(text: str) -> float | str:
    """Cat and cat are one class, and so are 1, 1.0 and yes."""
    plain = unicodedata.normalize("NFKC", " ".join(text.casefold().split()))
    try:
        return parse_number(plain)
    except ValueError:
        return _TRUTH_VALUES.get(plain, plain)


def _column(name: str, texts: Sequence[str], rows: Sequence[int]) -> ClassColumn:
    values: dict[float | str, Seen] = {}
    is_first, gap = {}, ""
    for text, _ in Counter(texts).most_common():
        meaning, row = _meaning(text), rows[texts.index(text)]
        if is_missing(text) and text != "-":  # which may be the class opposite to +
            cause = f"{quoted(text)} stands for a missing value" if text else "the cell is empty"
            gap = (
                gap or f"Row {row}, column {quoted(name)}: {cause}. Fill it in, or delete the row."
            )
        else:
            values.setdefault(meaning, Seen(meaning, text[:60], row))
        is_first[text] = meaning == next(iter(values), None)
        if len(values) == 3:
            return ClassColumn(name, tuple(values.values()), np.zeros(0, np.bool_), gap)
    flags = np.fromiter(map(is_first.__getitem__, texts), np.bool_, len(texts))
    return ClassColumn(name, tuple(values.values()), flags, gap)


def _names_the_rows(heading: str, column: ClassColumn, texts: Sequence[str]) -> bool:
    distinct = len(set(texts)) == len(texts)
    if is_row_heading(heading):
        return distinct or len(column.values) > 2
    scores = any(value.is_fraction for value in column.values)
    return distinct and len(texts) > 3 and len(column.values) > 2 and not scores


def _two_classes(column: ClassColumn) -> tuple[Seen, Seen]:
    if column.gap:
        raise ValueError(column.gap)
    advice = "Correct the table, or choose another label column."
    if len(column.values) == 1:
        raise ValueError(
            f"Column {quoted(column.name)} holds a single class, {quoted(column.values[0].text)}, "
            f"and a label needs two. {advice}"
        )
    first, second, *more = column.values
    if more:
        pair = f"{quoted(first.text)} and {quoted(second.text)}"
        raise column.fault(
            more[0], f"is a third value beside {pair}, and a label has two. {advice}"
        )
    return first, second


def _is_one(value: Seen, first: Seen, second: Seen) -> bool:
    """The later class in sorted order counts as 1, so that the order of rows does not matter."""
    return str(value.meaning) == max(str(first.meaning), str(second.meaning))


def _answers(column: ClassColumn, first: Seen, second: Seen) -> Answers:
    if column.gap:
        raise ValueError(column.gap)
    pair = f"{quoted(first.text)} or {quoted(second.text)}"
    for value in column.values:
        if value.meaning not in (first.meaning, second.meaning):
            cause = (
                "looks like a probability or a score" if value.is_fraction else "is a third value"
            )
            raise column.fault(
                value,
                f"{cause}. A prediction is one of the label's classes, {pair}. Correct it, or "
                "delete the column if it is no model.",
            )
    answers: Answers = column.is_first == _is_one(column.values[0], first, second)
    return answers


def _spelling_notes(columns: Sequence[ClassColumn], *classes: Seen) -> tuple[str, ...]:
    """Where a word was taken for a number, or for another word."""
    readings = {
        value.text.casefold(): f"{quoted(value.text)} was read as {quoted(each.text)}."
        for column in columns
        for value in column.values
        for each in classes
        if value.meaning == each.meaning
        and len(spellings := {value.text.casefold(), each.text.casefold()}) == 2
        and spellings & _TRUTH_VALUES.keys()
    }
    return tuple(sorted(readings.values()))
