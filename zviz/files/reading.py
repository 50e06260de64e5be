"""What a reader made of a table: each column's role, the rows left out, and what it must ask."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from zviz.files.numbers import DECIMAL_MARKS, both_readings
from zviz.files.sample import Omitted, Sample, row_list
from zviz.files.table import Table
from zviz.text import first_few, quoted

T = TypeVar("T")

# What a person has said, such as {"column 3": "prior", "row 7": "drop", "case": "merge"}.
Said = Mapping[str, str]

UNUSED = "unused"
ASKED = ""  # the role of a column while a question about it is open
_TICKS = ("drop", "keep")
CHOICES = {
    "subtotals": _TICKS,
    "missing": _TICKS,
    "case": ("merge", "distinguish"),
    "decimal": tuple(DECIMAL_MARKS),
}
MAX_TICKS = 1_000
_MAX_ANSWERS = 4_000
_ROW = re.compile("row ([1-9][0-9]{0,6})")
_ROW_CHOICES = re.compile("incomplete|classes of column [0-9]{1,4}")  # their readers check them

_SINGLE_ROLES = {"label", "behavior", "prior", "posterior", "configuration", "risk"}
_TRUTHS = ("yes", "no", "true", "false")
_MOST_OPTIONS = 8  # the menus reach any other column


@dataclass(frozen=True)
class Question:
    text: str
    options: Sequence[tuple[str, Said]]  # the words of each, and what it says
    default: int | None = None  # with one it is never open, and is shown as a menu

    def chosen(self, said: Said) -> int | None:
        matches = (at for at, (_, says) in enumerate(self.options) if says.items() <= said.items())
        return next(matches, self.default)


class UnansweredError(ValueError):
    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


@dataclass(frozen=True, eq=False, kw_only=True)
class Reading(Generic[T]):
    """What was made of a table. It has a `result` only with no open question and no `problem`."""

    sample: Sample
    offered: Mapping[str, str]  # the name of each role
    roles: Sequence[str]
    said: Said
    questions: Sequence[Question] = ()
    omitted: Sequence[Omitted] = ()
    notes: Sequence[str] = ()
    problem: str = ""
    result: T | None = None

    def required(self) -> T:
        """The result, for a caller that cannot ask. An open question or a problem is raised."""
        for question in open_among(self.questions, self.said):
            raise UnansweredError(question)
        if self.result is None:
            raise ValueError(self.problem)
        return self.result

    def with_answers(self, answers: Mapping[str, object], *, afresh: bool = False) -> Said:
        """Check these answers, and return them with all earlier ones, unless `afresh`."""
        said, columns = (
            {} if afresh else dict(self.said),
            {key_of(at) for at in range(len(self.roles))},
        )
        rows = set(filter(_ROW.fullmatch, answers))
        if rows and len(rows.union(filter(_ROW.fullmatch, said))) > MAX_TICKS:
            raise ValueError(
                f"Up to {MAX_TICKS:,} rows can be ticked or unticked. To leave out more, delete "
                "them from the file."
            )
        for key, value in answers.items():
            choices = _TICKS if _ROW.fullmatch(key) else CHOICES.get(key, ())
            allowed = self.offered if key in columns else choices
            is_free = (
                _ROW_CHOICES.fullmatch(key) and len(str(value)) < 20 and len(said) < _MAX_ANSWERS
            )
            if not isinstance(value, str) or not (value in allowed or is_free):
                raise ValueError(f"In this table, {quoted(key)} cannot be {quoted(value)}.")
            if value in _SINGLE_ROLES:
                said = {k: v for k, v in said.items() if v != value}
            said[key] = value
        return said


def ticking(tick: str, numbers: Iterable[int]) -> Said:
    return {f"row {number}": tick for number in numbers}


def rows_in(said: Said, tick: str) -> frozenset[int]:
    matches = (_ROW.fullmatch(key) for key, value in said.items() if value == tick)
    return frozenset(int(match[1]) for match in matches if match)


def about_cells(said: Said) -> Said:
    """The answers that `as_said` heeds. No other changes what a column holds."""
    return {key: value for key, value in said.items() if key == "decimal" or _ROW.fullmatch(key)}


def as_said(table: Table, said: Said) -> Table:
    table = replace(table, ticked=rows_in(said, "keep"), decimal=said.get("decimal", ""))
    return table.without(rows_in(said, "drop"), "you asked")


def open_among(questions: Iterable[Question], said: Said) -> list[Question]:
    return [each for each in questions if each.chosen(said) is None]


def key_of(column: int) -> str:
    return f"column {column + 1}"


def giving(role: str, *columns: int) -> Said:
    return dict.fromkeys(map(key_of, columns), role)


def roles_in(said: Said) -> dict[int, str]:
    columns = ((re.fullmatch("column ([0-9]+)", key), role) for key, role in said.items())
    return {int(match[1]) - 1: role for match, role in columns if match}


def listed(names: Iterable[str], most: int = 4) -> str:
    *others, last = texts = [quoted(name, 24) for name in names]
    if len(texts) > most:
        return first_few(texts, most)
    return f"{', '.join(others)} and {last}" if others else last


def which_column(text: str, role: str, names: Sequence[str], among: Sequence[int]) -> Question:
    return Question(text, [(names[at], giving(role, at)) for at in among[:_MOST_OPTIONS]])


def whether_used(causes: Mapping[int, str], names: Sequence[str], role: str) -> list[Question]:
    """Ask whether doubtful columns have the `role`, with one question for each cause."""
    questions, one = [], _one(role)
    for cause in dict.fromkeys(causes.values()):
        columns = [at for at in causes if causes[at] == cause]
        named = listed(names[at] for at in columns)
        text, it, use = f"The column {named} {cause}. Is it {one}?", "it", one
        if len(columns) > 1:
            text = f"Each of the columns {named} {cause}. Are they {role}s?"
            it, use = "them", f"{role}s"
        options = [
            (f"No, leave {it} out", giving(UNUSED, *columns)),
            (f"Yes, use {it} as {use}", giving(role, *columns)),
        ]
        questions.append(Question(text, options))
    return questions


def yes_or_no_about(
    numbers: Sequence[int],
    words: Iterable[str],
    seen: tuple[str, str],
    noun: str,
    no: Said,
    yes: Said,
) -> Question:
    """Ask whether rows are data. `seen` says what is odd about one of them, and about several."""
    shown = [*dict.fromkeys(quoted(word, 24) for word in words if word)]
    rows = row_list(numbers).capitalize() + (f" ({first_few(shown, 4)})" if shown else "")
    if len(numbers) > 1:
        text, it = f"{rows} {seen[1]}. Are they {noun}s?", "them"
    else:
        text, it = f"{rows} {seen[0]}. Is it {_one(noun)}?", "it"
    return Question(text, [(f"No, leave {it} out", no), (f"Yes, keep {it}", yes)])


def _one(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def decimal_question(table: Table, column: int) -> Question | None:
    if (position := table.first_ambiguous(column)) is None:
        return None
    text = table.texts(column)[position]
    (as_count, count), (as_fraction, fraction) = both_readings(text).items()
    cause = f"{quoted(text)} may mean {count} or {fraction}. Which is it?"
    options = [
        (f"{count}: the {as_fraction} separates thousands", {"decimal": as_count}),
        (f"{fraction}: it is a decimal {as_fraction}", {"decimal": as_fraction}),
    ]
    return Question(str(table.error(position, column, cause)), options)


def correct_or_leave_out(faults: Mapping[int, str], names: Sequence[str]) -> list[Question]:
    if not faults:
        return []
    text = next(iter(faults.values()))
    text += " Correct the table, untick that row, or leave this column out."
    if more := len(faults) - 1:
        text += f" {more:,} more column{'s have' if more > 1 else ' has'} such a value too."
    label = f"Leave out {listed(names[at] for at in faults)}"
    return [Question(text, [(label, giving(UNUSED, *faults))])]


def differing_in_case(texts: Iterable[str], surely_one: Collection[str] = _TRUTHS) -> list[str]:
    """The first spellings that are one but for their case."""
    spellings: dict[str, list[str]] = {}
    for text in dict.fromkeys(texts):
        spellings.setdefault(text.casefold(), []).append(text)
    several = (each for key, each in spellings.items() if key not in surely_one)
    return next((each for each in several if len(each) > 1), [])


def case_question(spellings: Collection[str], column: str, noun: str) -> Question:
    return Question(
        f"In the column {quoted(column)}, {listed(spellings)} differ only in capital letters. Are "
        f"they the same {noun}?",
        [("Yes, the same", {"case": "merge"}), ("No, different", {"case": "distinguish"})],
    )
