"""A table with a row for each example, a label column, and each model's predictions in a column."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from secrets import token_hex
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zviz.core.bounds.models import Answers, Models
from zviz.core.bounds.problem import Problem
from zviz.files import reading
from zviz.files.bookkeeping import as_held_out, as_part, as_weight_or_fold, is_row_heading
from zviz.files.grid import UNCALCULATED, Extent
from zviz.files.labelled import is_label_heading
from zviz.files.numbers import is_missing
from zviz.files.reading import ASKED, UNUSED, Question, Reading, Said
from zviz.files.sample import Omitted, Sample
from zviz.files.table import Table, read_table
from zviz.text import parse_number, quoted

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
_ROLES = {"label": "Label", "model": "Model", UNUSED: "Not used"}
_TRUTH_VALUES = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}
_MOST_SPELLINGS = 12
_NO_MODELS = "The table needs a label column, and a column of predictions for each model."
_GOOD_FIT = 0.8  # a column that agrees with the label so often is no fold

Meaning = float | str


class Seen(NamedTuple):
    """A value, as it is first written in its column."""

    meaning: Meaning
    text: str
    row: int

    @property
    def is_fraction(self) -> bool:
        return isinstance(self.meaning, float) and not self.meaning.is_integer()


@dataclass(frozen=True, eq=False)
class ClassColumn:
    name: str
    spellings: tuple[Seen, ...]  # the most common first. So many are enough to name any fault
    codes: NDArray[np.int8]  # each row's spelling
    fault: str  # names a cell that no role can use, if there is one
    names_rows: bool

    @property
    def values(self) -> list[Seen]:
        firsts: dict[Meaning, Seen] = {}
        for each in self.spellings:
            firsts.setdefault(each.meaning, each)
        return list(firsts.values())

    @property
    def case_variants(self) -> list[str]:
        words = (each.text for each in self.spellings if isinstance(each.meaning, str))
        return reading.differing_in_case(words)

    def with_cases_apart(self) -> "ClassColumn":
        apart = (
            s._replace(meaning=s.text) if type(s.meaning) is str else s for s in self.spellings
        )
        return replace(self, spellings=tuple(apart))

    def is_remarks(self, *classes: Seen) -> bool:
        """Whether the column is free text. Two words that fill it are taken for a model's."""
        known, values = {each.meaning for each in classes}, self.values
        words = all(isinstance(each.meaning, str) and each.meaning not in known for each in values)
        if any(each.text == UNCALCULATED for each in values):
            return False
        return words and bool(values) and (len(values) > 2 or bool(self.fault))

    def error(self, value: Seen, cause: str) -> ValueError:
        place = f"Row {value.row}, column {quoted(self.name)}"
        return ValueError(f"{place}: {quoted(value.text)} {cause}")


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    problem: Problem
    label: str
    models: tuple[str, ...]
    _name: str = field(default_factory=token_hex)

    def __repr__(self) -> str:
        """A name that no other table has, as results are stored under it."""
        return self._name


@dataclass(frozen=True, eq=False)
class PredictionTable:
    columns: tuple[ClassColumn, ...]
    sample: Sample
    omitted: tuple[Omitted, ...]
    notes: tuple[str, ...]

    def reading(self, said: Said) -> Reading[Predictions]:
        given = reading.roles_in(said)
        roles = [
            given.get(at, UNUSED if each.names_rows else ASKED)
            for at, each in enumerate(self.columns)
        ]
        found = Reading[Predictions](
            sample=self.sample,
            offered=_ROLES,
            roles=roles,
            said=said,
            omitted=self.omitted,
            notes=self.notes,
        )
        if "label" not in roles:
            free = [at for at, role in enumerate(roles) if role == ASKED]
            named = [at for at in free if is_label_heading(self.columns[at].name)]
            paired = [at for at in free if len(self.columns[at].values) == 2]
            likely = [at for at in named if at in paired] or named
            if len(likely) != 1:
                text = "Which column holds the true classes, which the models try to predict?"
                asked = reading.which_column(text, "label", self.sample.names, likely or paired)
                return replace(found, questions=[asked])
            roles[likely[0]] = "label"
        return self._under_label(found, roles)

    def _under_label(self, found: Reading[Predictions], roles: list[str]) -> Reading[Predictions]:
        columns, label, names = self.columns, roles.index("label"), self.sample.names
        questions: list[Question] = []
        if variants := columns[label].case_variants:
            is_lone = len(columns[label].values) == 1  # so only B and b apart are two classes
            if not is_lone:
                questions.append(reading.case_question(variants, names[label], "class"))
            if is_lone or found.said.get("case") == "distinguish":
                columns = tuple(each.with_cases_apart() for each in columns)
        try:
            classes = _two_classes(columns[label])
        except ValueError as error:
            return replace(found, questions=questions, problem=str(error))
        truth, answers, faults, doubts = _answers(columns[label], classes), {}, {}, {}
        for at, column in enumerate(columns):
            is_open = roles[at] == ASKED
            if roles[at] in ("label", UNUSED) or (is_open and column.is_remarks(*classes)):
                roles[at] = roles[at] or UNUSED
                continue
            try:
                answers[at] = _answers(column, classes)
            except ValueError as error:
                faults[at] = str(error)
                continue
            if is_open and (cause := _as_bookkeeping(column, answers[at], truth)):
                doubts[at] = cause
            else:
                roles[at] = "model"
        questions += reading.correct_or_leave_out(faults, names)
        questions += reading.whether_used(doubts, names, "model")
        notes = [*found.notes, *_spelling_notes([columns[at] for at in answers], classes)]
        found = replace(found, questions=questions, notes=notes)
        if reading.open_among(questions, found.said) or not answers:
            return replace(found, problem="" if answers or faults else _NO_MODELS)
        problem = Problem(Models.listed(np.array([*answers.values()])), truth)
        models = tuple(names[at] for at in answers)
        return replace(found, result=Predictions(problem, names[label], models))


def prediction_rows(data: bytes | str) -> Table:
    return read_table(data, extent=_EXTENT)


def read_predictions(data: bytes | str, said: Said | None = None) -> PredictionTable:
    table = reading.as_said(prediction_rows(data), said or {})
    if len(table) > MAX_ROWS:
        raise ValueError(_EXTENT.too_long)
    sample = table.sample
    columns = tuple(_column(table, at, name) for at, name in enumerate(sample.names))
    if sum(not each.names_rows for each in columns) < 2:
        raise ValueError(_NO_MODELS)
    return PredictionTable(columns, sample, table.omitted, table.notes)


def _meaning(text: str) -> Meaning:
    """The class that a text means: Cat and cat are one, and so are 1, 1.0 and yes."""
    plain = unicodedata.normalize("NFKC", " ".join(text.casefold().split()))
    try:
        return parse_number(plain)
    except ValueError:
        return _TRUTH_VALUES.get(plain, plain)


def _column(table: Table, index: int, name: str) -> ClassColumn:
    texts, spellings, fault = table.texts(index), list[Seen](), table.uncalculated(index)
    counts, code = Counter(texts), {}
    for text, _ in counts.most_common(_MOST_SPELLINGS):
        row = table.rows[texts.index(text)][0]
        if is_missing(text) and text != "-":  # which may be the class opposite to +
            cause = f"{quoted(text)} stands for a missing value" if text else "the cell is empty"
            fault = fault or f"Row {row}, column {quoted(name)}: {cause}."
        else:
            code[text] = len(spellings)
            spellings.append(Seen(_meaning(text), text[:60], row))
    meanings = {each.meaning for each in spellings}
    if len(counts) > _MOST_SPELLINGS and len(meanings) < 3:
        fault = fault or f"Column {quoted(name)} has {len(counts):,} different spellings."
    codes = np.array([code.get(text, 0) for text in texts], np.int8)
    distinct, heading = len(counts) == len(texts), table.header[index]
    if is_row_heading(heading):
        names_rows = distinct or len(meanings) > 2 or not (heading or spellings)
    else:
        scores = any(each.is_fraction for each in spellings)
        names_rows = distinct and len(texts) > 3 and len(meanings) > 2 and not scores
    return ClassColumn(name, tuple(spellings), codes, fault, names_rows)


def _two_classes(column: ClassColumn) -> list[Seen]:
    """A label's two classes, sorted, so that the order of the rows does not matter."""
    advice = "Correct the table, untick that row, or choose another label column."
    values = column.values
    if column.fault:
        raise ValueError(f"{column.fault} {advice}")
    if len(values) < 2:
        raise ValueError(
            f"Column {quoted(column.name)} holds a single class, {quoted(values[0].text)}, and a "
            "label needs two. Correct the table, or choose another label column."
        )
    if len(values) > 2:
        pair = reading.listed(each.text for each in values[:2])
        cause = f"is a third value beside {pair}, and a label has two. {advice}"
        raise column.error(values[2], cause)
    return sorted(values, key=lambda each: str(each.meaning))


def _class_numbers(column: ClassColumn, classes: Sequence[Seen]) -> dict[Meaning, int]:
    """Number the values of a column as 0 and 1. Both −1 and 0 may stand for no."""
    numbers = {each.meaning: number for number, each in enumerate(classes)}
    own = {each.meaning for each in column.spellings}
    if numbers.keys() in ({0, 1}, {-1, 1}) and not {-1, 0} <= own:
        return {-1: 0, 0: 0, 1: 1}
    return numbers


def _answers(column: ClassColumn, classes: Sequence[Seen]) -> Answers:
    if column.fault:
        raise ValueError(column.fault)
    numbers = _class_numbers(column, classes)
    for value in column.spellings:
        if value.meaning not in numbers:
            pair = " or ".join(quoted(each.text) for each in classes)
            cause = (
                "looks like a probability or a score" if value.is_fraction else "is a third value"
            )
            raise column.error(value, f"{cause}, and a prediction is {pair}.")
    says_one = np.array([numbers[each.meaning] for each in column.spellings], np.bool_)
    return says_one[column.codes]


def _as_bookkeeping(column: ClassColumn, answers: Answers, truth: Answers) -> str:
    are_numbers = all(re.fullmatch(r"[-+−0-9.,eE]*[0-9]", each.text) for each in column.spellings)
    if not are_numbers or (
        0 < answers.sum() < answers.size and (answers == truth).mean() >= _GOOD_FIT
    ):
        return ""
    values = answers.astype(np.float64)
    if not answers.any():  # no weight is 0 in every row
        return as_part(column.name)
    return as_weight_or_fold(column.name, values) or as_held_out(values)


def _spelling_notes(columns: Sequence[ClassColumn], classes: Sequence[Seen]) -> list[str]:
    """A note for each word that was taken for a number or another word, or number for another."""
    readings = {}
    for column in columns:
        numbers = _class_numbers(column, classes)
        for value in column.spellings:
            read_as = classes[numbers[value.meaning]]
            spellings = {value.text.casefold(), read_as.text.casefold()}
            is_word = len(spellings) == 2 and spellings & _TRUTH_VALUES.keys()
            if is_word or value.meaning != read_as.meaning:
                note = f"{quoted(value.text)} was read as {quoted(read_as.text)}."
                readings[value.text.casefold()] = note
    return sorted(readings.values())
