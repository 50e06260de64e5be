"""What a reader made of a table: each column's role, the rows left out, and what it must ask."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from zviz.files.table import Omitted, Sample
from zviz.text import first_few, quoted

T = TypeVar("T")

# What a person has said, such as {"column 3": "prior", "subtotals": "drop"}.
Said = Mapping[str, str]

UNUSED = "unused"
ASKED = ""  # the role of a column while a question about it is open
CHOICES = {"subtotals": ("drop", "keep"), "case": ("merge", "distinguish")}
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
    """There is a `result` only if no question is open and there is no `problem`."""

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
        """For a caller that cannot ask."""
        for question in open_among(self.questions, self.said):
            raise UnansweredError(question)
        if self.result is None:
            raise ValueError(self.problem)
        return self.result

    def with_answers(self, answers: Mapping[str, object], *, afresh: bool = False) -> Said:
        """All that has been said, once these are checked and added."""
        said, columns = (
            {} if afresh else dict(self.said),
            {key_of(at) for at in range(len(self.roles))},
        )
        for key, value in answers.items():
            allowed = self.offered if key in columns else CHOICES.get(key, ())
            is_free = _ROW_CHOICES.fullmatch(key) and len(str(value)) < 10 and len(said) < 2_000
            if not isinstance(value, str) or not (value in allowed or is_free):
                raise ValueError(f"In this table, {quoted(key)} cannot be {quoted(value)}.")
            said = {k: v for k, v in said.items() if v != value or v not in _SINGLE_ROLES}
            said[key] = value
        return said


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
    """One for all the columns that are in doubt for the same cause."""
    questions, one = [], f"{'an' if role[0] in 'aeiou' else 'a'} {role}"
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


def correct_or_leave_out(faults: Mapping[int, str], names: Sequence[str]) -> list[Question]:
    if not faults:
        return []
    text = f"{next(iter(faults.values()))} Correct the table, or leave this column out."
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
