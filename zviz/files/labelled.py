"""A table of examples, with each column read both as numbers and as classes."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats
from zviz.files.bookkeeping import as_numbering, as_part, as_weight_or_fold, is_row_heading
from zviz.files.grid import Extent, Row
from zviz.files.named_totals import TOTAL
from zviz.files.numbers import is_missing, looks_like_a_number
from zviz.files.reading import Question, Said, as_said, decimal_question, differing_in_case, listed
from zviz.files.sample import Omitted, Sample
from zviz.files.summaries import names_a_statistic, summaries_at_an_end
from zviz.files.table import Table, read_table
from zviz.text import quoted, significant

MIN_ROWS, MAX_ROWS = 25, 10_000
MAX_COLUMNS = 64
MAX_CLASSES = 30

_LABEL_HEADING = re.compile(
    "(true|actual|gold)?(class|diagnosis|labels?|outcome|target|y)(true|test)?"
    "|actual|gold|(ground)?truth|true|species|variety"
)
_FEW_CLASSES = 5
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
    """A column read as numbers and as classes. Where either failed, a string says why."""

    name: str
    numbers: Floats | str  # NaN where a value is missing
    classes: Classes | str
    unfit: str = ""  # why it is no input by default, if it is not
    doubt: str = ""  # why it may be none, whichever column is the label
    is_text: bool = False  # a text of two values has the numbers 0 and 1
    case_variants: tuple[str, ...] = ()
    cases_apart: Classes | str = ""
    about_decimals: Question | None = None

    def text_at(self, row: int) -> str:
        if isinstance(self.classes, Classes):
            return (*self.classes.names, "")[int(self.classes.members[row])]
        if isinstance(self.numbers, str):
            return "…"
        return "" if np.isnan(self.numbers[row]) else significant(self.numbers[row], 6)


@dataclass(frozen=True, eq=False)
class LabelledTable:
    columns: tuple[Column, ...]
    row_numbers: list[int]
    sample: Sample
    omitted: tuple[Omitted, ...]
    notes: tuple[str, ...]
    summaries: list[Row]  # that nobody has ticked or unticked

    def likely_labels(self, but: Collection[int] = ()) -> list[int]:
        """The columns with the best claim to be the label. Among several, the visitor chooses."""
        kinds = {at: each.classes for at, each in enumerate(self.columns) if at not in but}
        possible = {at: each for at, each in kinds.items() if isinstance(each, Classes)}
        paired = {at for at, each in possible.items() if each.main_pair}
        named = {at for at in possible if is_label_heading(self.columns[at].name)}
        if named:  # beside which a column that is nearly constant has no claim
            paired -= {at for at in paired - named if _is_lopsided(possible[at])}
        worded = {at for at in possible if self.columns[at].is_text}
        few = {at for at, each in possible.items() if len(each.names) <= _FEW_CLASSES}
        # With many values, "y" is a coordinate. With no name to go by, a label often comes last.
        rivals = {at for at in named if at in few or self.columns[at].name.casefold() != "y"}
        if (last := len(self.columns) - 1) not in paired and paired:
            rivals |= few & (worded | {last})
        return sorted(named & paired or paired | rivals or named or worded or possible)

    def with_cases_apart(self, index: int) -> "LabelledTable":
        columns = list(self.columns)
        columns[index] = replace(columns[index], classes=columns[index].cases_apart)
        return replace(self, columns=tuple(columns))


def _is_lopsided(classes: Classes) -> bool:
    return max(classes.sizes) > (1 - _STRAY_SHARE) * sum(classes.sizes)


def is_label_heading(heading: str) -> bool:
    return bool(_LABEL_HEADING.fullmatch("".join(filter(str.isalnum, heading.casefold()))))


def labelled_rows(data: bytes | str) -> Table:
    return read_table(data, extent=_EXTENT)


def read_labelled(data: bytes | str, said: Said | None = None) -> LabelledTable:
    table = as_said(labelled_rows(data), said or {})
    if len(table) > MAX_ROWS:
        raise ValueError(_EXTENT.too_long)
    if len(table) < MIN_ROWS:
        raise ValueError(f"The table has too few rows: {len(table)}. This page needs {MIN_ROWS}.")
    if sum(any(table.texts(at)) for at in range(len(table.header))) < 2:
        raise ValueError("The table has one column. It needs a label, and at least one input.")
    sample = table.sample
    columns = tuple(_column(table, at, name) for at, name in enumerate(sample.names))
    found = _summaries(table, [each.numbers for each in columns if not each.is_text])
    if len(table) < len(table.all_rows):  # an average still counts the rows that were unticked
        whole = replace(table, rows=table.all_rows)
        filled = (_filled(whole.texts(at)) for at in range(len(columns)))
        found |= _summaries(whole, [_numbers(whole, *each) for each in enumerate(filled)])
    summaries = table.unconfirmed(found)
    return LabelledTable(columns, table.row_numbers, sample, table.omitted, table.notes, summaries)


def _summaries(table: Table, columns: Sequence[Floats | str]) -> set[int]:
    usable = [each for each in columns if not isinstance(each, str) and _is_a_measure(each)]
    if not usable:
        return set()

    def is_named(at: int) -> bool:
        cells = table.rows[at][1]
        return any(names_a_statistic(cell) or TOTAL.search(cell) for cell in cells)

    def may_be(at: int) -> bool:
        return len(usable) > 1 or is_named(at)  # one number may be the mean by chance

    return table.numbers_of(summaries_at_an_end(np.array(usable), is_named, may_be))


def _is_a_measure(values: Floats) -> bool:
    """Whether a column may be an input: it has few gaps, and is no numbering of the rows."""
    is_filled = 2 * np.isnan(values).sum() < values.size
    return bool(is_filled and np.nanmax(abs(values)) < 1e100 and (np.diff(values) != 1).any())


def _filled(texts: Sequence[str]) -> list[int]:
    return [at for at, text in enumerate(texts) if not is_missing(text)]


def _column(table: Table, index: int, name: str) -> Column:
    if fault := table.uncalculated(index):
        return Column(name, fault, fault)
    texts, heading = table.texts(index), table.header[index]
    present = _filled(texts)
    numbers, classes = _numbers(table, index, present), _classes(table, index, name, str.casefold)
    unfit = _why_no_input(heading, [texts[at] for at in present], numbers, len(table))
    column = Column(name, numbers, classes, unfit, is_text=isinstance(numbers, str))
    column = replace(column, about_decimals=decimal_question(table, index))
    if column.is_text:
        column = _with_words(column, table, index)
    if column.unfit or column.doubt or isinstance(column.numbers, str):
        return column
    values = column.numbers[~np.isnan(column.numbers)]
    if (numbering := as_numbering(values)) and is_row_heading(heading):
        return replace(column, unfit=numbering)
    doubt = as_part(heading) if column.is_text else numbering or as_weight_or_fold(heading, values)
    return replace(column, doubt=doubt)


def _with_words(column: Column, table: Table, index: int) -> Column:
    """Note a column's words that differ only in case, and make two words an input."""
    words = (text for text in table.labels(index) if not is_missing(text))
    if variants := tuple(differing_in_case(words)):
        apart = _classes(table, index, column.name, str)
        if isinstance(column.classes, str):  # B and b, which are two classes or none
            column = replace(column, classes=apart)
        else:
            column = replace(column, case_variants=variants, cases_apart=apart)
    classes = column.classes
    if isinstance(classes, str) or len(classes.names) != 2:
        return column
    has_gaps = (classes.members < 0).any()
    numbers = np.where(classes.members < 0, np.nan, classes.members)
    unfit = "holds two words, and has gaps" if has_gaps else ""
    doubt = f"has two values only if {listed(variants)} are one" if column.case_variants else ""
    return replace(column, numbers=numbers, unfit=unfit, doubt=doubt)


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


def _classes(
    table: Table, index: int, name: str, spelled_as: Callable[[str], str]
) -> Classes | str:
    texts = table.texts(index)
    minus = "-" if "+" in texts else None
    present = [at for at, text in enumerate(texts) if text == minus or not is_missing(text)]
    if not present:
        return f"Column {quoted(name)} is empty."
    given = table.only(present)
    if (count := len(set(given.texts(index)))) > 10 * MAX_CLASSES:
        return _too_many_classes(name, count)
    # 1 and 1.0 are one class.
    spellings = given.labels(index)
    keys: list[Any] = list(map(spelled_as, spellings))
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
    names = (spelled[key][:40] for key in order)
    return Classes(tuple(map(_without_padding, names)), members)


def _without_padding(name: str) -> str:
    """Shorten a name such as 1.000000000000000000e+00, which numpy.savetxt writes, to 1."""
    return f"{float(name):g}" if re.fullmatch(r"-?[0-9]\.0{6,}e\+00", name) else name


def _too_many_classes(name: str, count: int) -> str:
    return f"Column {quoted(name)} holds {count:,} different values, too many for a label."
