"""A lesson: steps that each pair some words with a scene. And the file that holds one."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, Final, Literal, Self

from zviz.course.address import Address, address_of
from zviz.course.live import numbers_in
from zviz.course.task import Task
from zviz.fields import Settings, checked_prose, custom, flag, prose
from zviz.files.document import read_document, read_json
from zviz.files.encoding import decoded
from zviz.files.link import MAX_LINK_LENGTH
from zviz.text import quoted

PAGE = "lessons"  # that its links are made for
FORMAT = "zviz-lesson"
VERSION = 4
MAX_STEPS = 60
MAX_TITLE = 120
MAX_TEXT = 2_000
MAX_REPLY = 500
MAX_OPTIONS = 4
MAX_PAUSES = 10  # on one screen, whose words are typeset again for each
MAX_FILE_BYTES = 2 << 20
SHOWN = ("controls", "pictures", "numbers")

FEW: Final = "few"

# The parts that a scene shows. None stands for all, and FEW for as many as fit a phone.
Names = tuple[str, ...] | Literal["few"] | None

_LENGTHS = {"title": MAX_TITLE, "text": MAX_TEXT, "question": MAX_TEXT, "answer": MAX_TEXT}
_LONGEST_FAULT = 300
_FIRST_GUESS: int | None = 0
_NEXT_PRESS = re.compile(r"^ *--- *$", re.MULTILINE)
_PAUSE = re.compile(r"^ *\\pause *$", re.MULTILINE)
_MARKUP = re.compile(
    r"[$*_]|\\([(\[]|begin|if|else|pause)|https://|^ *(--- *$|([-•]|\d+[.)]) )", re.MULTILINE
)
_TITLE_MARKUP = re.compile(r"\$.*\$|\\([$*_(\[]|begin)", re.DOTALL)


def _texts(most: int, length: int, what: str) -> Callable[[Any, str], tuple[str, ...]]:
    def read(value: Any, name: str) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or len(value) > most:
            raise ValueError(f"{name} takes a list of up to {most} {what}.")
        return tuple(checked_prose(each, f"{name}, each,", length) for each in value)

    return read


def _names() -> Names:
    read = _texts(12, 40, "names")
    return custom(None, lambda value, name: value if value in (None, FEW) else read(value, name))


def _read_place(value: Any, name: str) -> int | None:
    return value if type(value) is int and 0 <= value < MAX_OPTIONS else None


def _read_task(value: Any, name: str) -> Task | None:
    try:
        return None if value is None else Task.from_json(value)
    except ValueError as error:
        raise ValueError(f"Its exercise cannot be set. {error}"[:_LONGEST_FAULT]) from None


@dataclass(frozen=True)
class Step(Settings):
    title: str = prose("", MAX_TITLE)
    text: str = prose("", MAX_TEXT)
    link: str = prose("", MAX_LINK_LENGTH)
    question: str = prose("", MAX_TEXT)
    answer: str = prose("", MAX_TEXT)
    options: tuple[str, ...] = custom((), _texts(MAX_OPTIONS, MAX_TITLE, "answers"))  # guesses
    right: int | None = custom(_FIRST_GUESS, _read_place)  # none, where a file names no guess
    replies: tuple[str, ...] = custom((), _texts(MAX_OPTIONS, MAX_REPLY, "texts"))  # to each guess
    controls: Names = _names()
    pictures: Names = _names()
    numbers: Names = _names()
    # Where one of these is left out, the answer keeps the question's.
    answer_link: str = prose("", MAX_LINK_LENGTH)
    answer_controls: Names = _names()
    answer_pictures: Names = _names()
    answer_numbers: Names = _names()
    task: Task | None = custom(None, _read_task)  # an exercise, whose board replaces the links'
    moral: str = prose("", MAX_TEXT)  # from version 1: it follows the answer on a moved board
    plain: bool = flag(False)  # from version 1: its words have no markup
    unread: str = prose("", _LONGEST_FAULT)  # why a file's step could not be read

    @property
    def asks(self) -> bool:
        return bool(self.question.strip() and self.answer.strip())

    @property
    def offered_guesses(self) -> tuple[str, ...]:
        return self.options if any(self.options) and not self.unseen else ()

    @cached_property
    def parts(self) -> list[str]:
        """The step's text, as it stands after each press. A --- replaces it, and a \\pause adds."""
        if self.plain:
            return [self.text.strip()]
        screens = _NEXT_PRESS.split(self.text)
        added = (filter(str.strip, _PAUSE.split(each, MAX_PAUSES)) for each in screens)
        parts = (part.strip() for pieces in added for part in accumulate(pieces))
        return list(parts) or [""]

    def quoted_numbers(self, *, answered: bool = False) -> tuple[str, ...]:
        """The names of the scene's numbers that its words show or compare."""
        said = self.answer if answered else self.text
        return () if self.plain else numbers_in(said, self.question)

    @property
    def has_markup_in_title(self) -> bool:
        return bool(_TITLE_MARKUP.search(self.title))

    def address(self, *, answered: bool = False) -> Address | None:
        if self.fault or self.task or not self.link.strip():
            return None
        of_question, of_answer = self._addresses
        return of_answer if answered else of_question

    def named(self, *, answered: bool = False) -> dict[str, Names]:
        """The names of the controls, pictures and numbers that the step's scene shows."""
        later = {kind: getattr(self, f"answer_{kind}") if answered else None for kind in SHOWN}
        return {kind: getattr(self, kind) if later[kind] is None else later[kind] for kind in SHOWN}

    def names_nothing(self, *, answered: bool = False) -> bool:
        return all(names in (None, FEW) for names in self.named(answered=answered).values())

    @cached_property
    def _addresses(self) -> tuple[Address, Address]:
        asked = address_of(self.link)
        return asked, address_of(self.answer_link) if self.answer_link.strip() else asked

    @cached_property
    def fault(self) -> str:
        try:
            if self.link.strip():
                _ = self._addresses
        except ValueError as error:
            return self.unread or str(error)
        return self.unread

    @property
    def unseen(self) -> str:
        """A remark on words of the step that no one will see, and why, or "" if there are none."""
        has_question = bool(self.question.strip())
        if self.answer.strip() and not has_question:
            return "has an answer but no question, so the answer is never shown."
        if any(self.options) and not self.asks:
            lacked = "an answer" if has_question else "a question and an answer"
            return f"has guesses, which are offered only once it has {lacked}."
        if any(self.options) and self.right is None:
            return (
                "has guesses but no “right” one, so they are not offered. That field counts "
                "the right guess, from 0."
            )
        if any(self.options) and not "".join(self.options[self.right :][:1]).strip():
            return "marks an empty guess as the right one, so its guesses are not offered."
        return ""

    def to_json(self) -> dict[str, Any]:
        """The step as JSON, without most of the fields that are empty."""
        always = ["title", "text", "link", *(["right"] if self.options else [])]
        always += [name for name, each in vars(self).items() if each == () and name.endswith(SHOWN)]
        always += ["plain"] if self._has_markup else []
        return {key: each for key, each in super().to_json().items() if each or key in always}

    @property
    def _has_markup(self) -> bool:
        words = (self.text, self.question, self.answer, self.moral, *self.options, *self.replies)
        return self.has_markup_in_title or any(map(_MARKUP.search, words))

    @classmethod
    def from_json(cls, data: object, *, plain: bool = True) -> Self:
        """Read a step. This never raises: a bad step keeps its place, and what can be read of it.

        A link has no version of its steps, so one that does not say is `plain`, as it was released.
        """
        if not isinstance(data, Mapping):
            return cls(unread="It is not an object with a title, a text and a link.")
        step = cls(plain=plain)
        for name in (each.name for each in fields(cls) if data.get(each.name) is not None):
            value = data[name]
            if isinstance(value, str) and len(value) > (limit := _LENGTHS.get(name, len(value))):
                cut = f"Its {quoted(name)} was cut at {limit:,} characters. Shorten it."
                step, value = replace(step, unread=cut), value[:limit]
            try:
                step = replace(step, **{name: value})
            except ValueError as error:
                step = replace(step, unread=re.sub("^The setting", "Its", str(error)))
        # Earlier releases saved a “right” that they could not read as 0, beside their complaint.
        if step.options and (data.get("right") is None or step.unread.startswith("Its “right”")):
            step = replace(step, right=None)
        return replace(
            step,
            right=step.right if step.options else step.right or 0,
            plain=step.plain and step._has_markup,
        ).with_bare_links()

    def with_bare_links(self) -> Self:
        links: dict[str, Any] = {}
        for name in ("link", "answer_link"):
            with suppress(ValueError):
                links[name] = str(address_of(getattr(self, name)))
        return replace(self, **links)


def _read_steps(value: Any, name: str, *, plain: bool = True) -> tuple[Step, ...]:
    if not isinstance(value, list | tuple):
        raise ValueError("A lesson needs a list of steps.")
    if len(value) > MAX_STEPS:
        raise ValueError(f"A lesson has up to {MAX_STEPS} steps, and this would have {len(value)}.")
    return tuple(s if isinstance(s, Step) else Step.from_json(s, plain=plain) for s in value)


def _read_id(value: Any, name: str) -> str:
    if not isinstance(value, str) or not re.fullmatch("[0-9A-Za-z_-]{0,40}", value):
        raise ValueError("A lesson's “id” takes up to 40 letters, digits, hyphens and underscores.")
    return value


@dataclass(frozen=True)
class Lesson(Settings):
    """A title and its steps. They are also settings of the Lessons page, so a link holds them."""

    title: str = prose("My lesson", MAX_TITLE)
    steps: tuple[Step, ...] = custom((), _read_steps)
    # It outlasts every edit, so that a corrected homework page finds its students' answers.
    id: str = custom("", _read_id)

    largest_field = MAX_FILE_BYTES
    has_long_links = True

    def about(self, number: int, predicate: str) -> str:
        title = self.steps[number].title
        return f"Step {number + 1}{f', {quoted(title)},' if title else ''} {predicate}"

    @property
    def tasks(self) -> dict[int, tuple[Step, Task]]:
        """The lecturer's own exercises by id, each with the first step that sets it."""
        found: dict[int, tuple[Step, Task]] = {}
        for number, step in enumerate(self.steps):
            if step.task and found.setdefault(step.task.id, (step, step.task))[1] != step.task:
                raise ValueError(self.about(number, "has the “id” of another exercise. Remove it."))
        return found

    def clashes_of(self, number: int) -> list[str]:
        """How a step's exercise clashes with others. Each completes a sentence on “This step”."""
        if not (task := self.steps[number].task):
            return []
        others = [(at + 1, s.task) for at, s in enumerate(self.steps) if s.task and at != number]
        shown = [at for at, other in others if other.gives_away(task)][:1]
        twins = [at for at, other in others if other.id == task.id and at <= number][:1]
        return [
            *(f"asks for a number that step {at} shows. Set it on another board." for at in shown),
            *(
                f"repeats step {at}'s exercise, so the two share an answer and a mark."
                for at in twins
            ),
        ]

    def to_document(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, **self.to_json()}

    def to_file(self) -> bytes:
        return json.dumps(self.to_document(), ensure_ascii=False, indent=1).encode()

    @classmethod
    def from_document(cls, given: object) -> "Lesson":
        document = read_document(given, FORMAT, VERSION, "lesson")
        title = document.get("title")
        steps = _read_steps(document.get("steps", ()), "", plain=document["version"] < 2)
        return cls(cls.title if title is None else title, steps, document.get("id") or "")

    @classmethod
    def from_file(cls, data: bytes) -> "Lesson":
        if len(data) > MAX_FILE_BYTES:
            raise ValueError(f"A lesson's file holds up to {MAX_FILE_BYTES >> 20} MB.")
        if not (lesson := cls.from_document(read_json(decoded(data)[0]))).steps:
            raise ValueError("This lesson has no steps.")
        return lesson

    @classmethod
    def from_path(cls, name: str) -> "Lesson":
        with open(name, "rb") as source:
            return cls.from_file(source.read(MAX_FILE_BYTES + 1))
