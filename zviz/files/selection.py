"""What a network trains on, out of a table: a label, two of its classes, inputs and rows."""

from dataclasses import dataclass, field, replace
from secrets import token_hex
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from zviz.core.network.data import Examples
from zviz.files import reading
from zviz.files.bookkeeping import as_giveaway
from zviz.files.labelled import MIN_ROWS, Classes, Column, LabelledTable
from zviz.files.reading import ASKED, UNUSED, Question, Reading, Said
from zviz.files.sample import SHOWN_ROWS, Omitted, row_list
from zviz.files.summaries import summary_question
from zviz.text import first_few, quoted

THE_REST = -1  # in place of a second class
_ROLES = {"label": "Label", "input": "Input", UNUSED: "Not used"}

Rows = NDArray[np.bool_]


@dataclass(frozen=True, eq=False, repr=False)
class LabelledData:
    examples: Examples
    input_names: tuple[str, ...]
    class_names: tuple[str, str]  # for the labels −1 and +1
    _name: str = field(default_factory=token_hex)

    def __repr__(self) -> str:
        """A name that no other table has, as results are stored under it."""
        return self._name


@dataclass(frozen=True)
class Selection:
    table: LabelledTable
    label: int
    classes: Classes
    inputs: tuple[int, ...]
    first: int = 0
    second: int = THE_REST

    @property
    def of_other_classes(self) -> Rows:
        members = self.classes.members
        others = ~np.isin(members, (-1, self.first, self.second))
        return others & (self.second != THE_REST)

    @property
    def incomplete(self) -> Rows:
        """The rows that would be used, if they had a label and a value for every input."""
        has_gap: Rows = np.logical_or.reduce(list(self._gaps().values()))
        return has_gap & ~self.of_other_classes

    def _gaps(self) -> dict[int, Rows]:
        columns = {at: self.table.columns[at].numbers for at in self.inputs}
        gaps = {at: np.isnan(each) for at, each in columns.items() if not isinstance(each, str)}
        return {self.label: self.classes.members < 0, **gaps}

    def omitted(self, *, with_incomplete: bool) -> tuple[Omitted, ...]:
        others = self.of_other_classes
        names = [quoted(self.classes.names[at]) for at in np.unique(self.classes.members[others])]
        return (
            *self._omitting(others, f"of another class ({first_few(names, 4)})"),
            *self._omitting(self.incomplete & with_incomplete, "incomplete"),
        )

    def _omitting(self, rows: Rows, reason: str) -> tuple[Omitted, ...]:
        columns, numbers = self.table.columns, self.table.row_numbers
        shown = [
            (numbers[at], [each.text_at(at) for each in columns if place < SHOWN_ROWS])
            for place, at in enumerate(np.flatnonzero(rows).tolist())
        ]
        return Omitted.of(reason, shown)

    def labelled(self) -> LabelledData:
        classes, kept = self.classes, ~(self.incomplete | self.of_other_classes)
        chosen = [self.table.columns[at] for at in self.inputs]
        is_first = classes.members[kept] == self.first
        if len(is_first) < MIN_ROWS:
            raise ValueError(f"Only {len(is_first)} rows are left. This page needs {MIN_ROWS}.")
        if is_first.all() or not is_first.any():
            raise ValueError("The rows that are left hold a single class, and training needs two.")
        features = np.column_stack([column.numbers for column in chosen])[kept]
        first = classes.names[self.first]
        second = f"not {first}" if self.second == THE_REST else classes.names[self.second]
        examples = Examples(features, np.where(is_first, -1.0, 1.0))
        return LabelledData(examples, tuple(column.name for column in chosen), (first, second))

    def about_gaps(self) -> list[Question]:
        gaps, incomplete = self._gaps(), self.incomplete
        names = [quoted(self.table.columns[at].name) for at in gaps if gaps[at][incomplete].any()]
        rows = [self.table.row_numbers[at] for at in np.flatnonzero(incomplete)]
        text = (
            f"A value is missing in {row_list(rows)}, under {first_few(names, 4)}. Leave out the "
            "incomplete rows, or correct the table."
        )
        label = f"Leave out {len(rows):,} incomplete row{'s' if len(rows) > 1 else ''}"
        return [Question(text, [(label, {"incomplete": "drop"})])] if rows else []

    def about_classes(self) -> list[Question]:
        """Two menus that pick the classes, if there are more. Picking the other's swaps them."""
        sized = enumerate(zip(self.classes.names, self.classes.sizes, strict=True))
        names = {at: f"{name} ({size:,})" for at, (name, size) in sized}
        rivals = {THE_REST: "all the rest"} | {k: v for k, v in names.items() if k != self.first}

        def says(first: int, second: int) -> Said:
            pair = _pair_name(self.classes, first, self.first if first == second else second)
            return {_classes_key(self.label): pair}

        firsts = [(name, says(at, self.second)) for at, name in names.items()]
        seconds = [(name, says(self.first, at)) for at, name in rivals.items()]
        against = Question("Against", seconds, list(rivals).index(self.second))
        return [Question("Class", firsts, self.first), against] if len(names) > 2 else []


def _classes_key(label: int) -> str:
    return f"classes of {reading.key_of(label)}"


def _pair_name(classes: Classes, *pair: int) -> str:
    """Name a pair by its classes' names, as unticking a class's only row renumbers the others."""

    def tag(at: int) -> str:
        *before, name = (each.casefold() for each in classes.names[: at + 1])
        return f"{crc32(name.encode(), before.count(name)):08x}"

    return " ".join("rest" if at == THE_REST else tag(at) for at in pair)


def selection_reading(table: LabelledTable, said: Said) -> Reading[LabelledData]:
    """Read a table for training: by default its two main classes, or the first against the rest."""
    given, names = reading.roles_in(said), table.sample.names
    roles = [given.get(at, ASKED) for at in range(len(names))]
    found = Reading[LabelledData](
        sample=table.sample,
        offered=_ROLES,
        roles=roles,
        said=said,
        omitted=table.omitted,
        notes=table.notes,
    )
    if table.summaries:
        return replace(found, questions=summary_question(table.summaries, "example"))
    likely = [roles.index("label")] if "label" in roles else table.likely_labels(but=given)
    if not likely:
        unread = (each.classes for each in table.columns if each.classes is each.numbers)
        cause = "No column holds a few classes, so none can be the label. Add one to the table."
        return replace(found, problem=str(next(unread, cause)))
    if len(likely) > 1:
        for at in (at for at, role in enumerate(roles) if role == ASKED and at not in likely):
            roles[at] = UNUSED if table.columns[at].unfit else "input"
        text = "Which column is the label, which the network should learn to predict?"
        return replace(found, questions=[reading.which_column(text, "label", names, likely)])
    label, questions = likely[0], []
    roles[label] = "label"
    if variants := table.columns[label].case_variants:
        questions.append(reading.case_question(variants, names[label], "class"))
        table = table.with_cases_apart(label) if said.get("case") == "distinguish" else table
    if isinstance(classes := table.columns[label].classes, str):
        problem = f"{classes} Correct the table, or choose another label column."
        return replace(found, questions=questions, problem=problem)

    for column, role in zip(table.columns, roles, strict=True):
        if column.about_decimals and (role == "input" or (role == ASKED and not column.unfit)):
            questions.append(column.about_decimals)
            if column.about_decimals.chosen(said) is None:
                return replace(found, questions=questions)
            break

    notes, faults, doubts = list(found.notes), {}, {}
    for at, column in enumerate(table.columns):
        if roles[at] == ASKED and column.unfit:
            roles[at] = UNUSED
            notes.append(f"{quoted(column.name, 20)} is not used, as it {column.unfit}.")
        elif roles[at] in (ASKED, "input") and isinstance(column.numbers, str):
            faults[at] = column.numbers
        elif roles[at] == ASKED and (doubt := _giveaway(column, classes) or column.doubt):
            doubts[at] = doubt
        elif roles[at] in (ASKED, "input"):
            roles[at] = "input"
            if column.is_text and isinstance(column.classes, Classes):
                zero, one = (quoted(each, 20) for each in column.classes.names)
                notes.append(f"In {quoted(column.name, 20)}, {zero} is read as 0 and {one} as 1.")
    questions += reading.correct_or_leave_out(faults, names)
    questions += reading.whether_used(doubts, names, "input")
    found = replace(found, questions=questions, notes=notes)
    if reading.open_among(questions, said):
        return found
    if not (inputs := tuple(at for at, role in enumerate(roles) if role == "input")):
        problem = "The network needs a column of numbers as input, besides the label."
        return replace(found, problem=problem)
    return _with_rows(found, Selection(table, label, classes, inputs, *classes.main_pair or ()))


def _with_rows(found: Reading[LabelledData], chosen: Selection) -> Reading[LabelledData]:
    count = len(chosen.classes.names)
    possible = [(a, b) for a in range(count) for b in range(THE_REST, count) if a != b]
    pairs = {_pair_name(chosen.classes, *each): each for each in possible}
    pairs |= {f"{a} {b}": (a, b) for a, b in possible}  # as earlier releases stored it
    if pair := pairs.get(found.said.get(_classes_key(chosen.label), "")):
        chosen = replace(chosen, first=pair[0], second=pair[1])
    omitted = chosen.omitted(with_incomplete=found.said.get("incomplete") == "drop")
    found = replace(
        found,
        questions=[*found.questions, *chosen.about_classes(), *chosen.about_gaps()],
        omitted=[*found.omitted, *omitted],
        sample=replace(found.sample, count=found.sample.count - sum(e.count for e in omitted)),
    )
    if reading.open_among(found.questions, found.said):
        return found
    try:
        return replace(found, result=chosen.labelled())
    except ValueError as error:
        return replace(found, problem=str(error))


def _giveaway(column: Column, classes: Classes) -> str:
    numbers = np.asarray(column.numbers, np.float64)
    known = ~np.isnan(numbers) & (classes.members >= 0)
    return as_giveaway(numbers[known], classes.members[known]) if known.any() else ""
