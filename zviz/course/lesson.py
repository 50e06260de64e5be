"""A lesson: steps that each pair some words with a link. And the file that holds one."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

from zviz.course.address import Address, address_of
from zviz.fields import Settings, checked_prose, custom, prose
from zviz.files.document import read_document, read_json
from zviz.files.encoding import decoded
from zviz.files.link import MAX_LINK_LENGTH
from zviz.text import quoted

PAGE = "lessons"  # that its links are made for
FORMAT = "zviz-lesson"
VERSION = 1
MAX_STEPS = 60
MAX_TITLE = 120
MAX_TEXT = 2_000
MAX_FILE_BYTES = 2 << 20

_MAX_OPTIONS = 4
_LENGTHS = {"title": MAX_TITLE, "text": MAX_TEXT, "question": MAX_TEXT, "answer": MAX_TEXT}


def _read_options(value: Any, name: str) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or len(value) > _MAX_OPTIONS:
        raise ValueError(f"{name} takes a list of up to {_MAX_OPTIONS} answers.")
    return tuple(checked_prose(each, f"{name}, each,", MAX_TITLE) for each in value)


def _read_place(value: Any, name: str) -> int:
    if type(value) is not int or not 0 <= value < _MAX_OPTIONS:
        raise ValueError(f"{name} must count one of the options, from 0.")
    return value


@dataclass(frozen=True)
class Step(Settings):
    title: str = prose("", MAX_TITLE)
    text: str = prose("", MAX_TEXT)
    link: str = prose("", MAX_LINK_LENGTH)
    question: str = prose("", MAX_TEXT)
    answer: str = prose("", MAX_TEXT)
    options: tuple[str, ...] = custom((), _read_options)  # guesses to offer
    right: int = custom(0, _read_place)
    answer_link: str = prose("", MAX_LINK_LENGTH)  # the picture that shows the answer
    moral: str = prose("", MAX_TEXT)  # in place of the answer, on a board that was moved
    lasting: str = prose("", MAX_TEXT)  # what of the text still holds on a board that was moved
    unread: str = prose("", 200)  # why a file's step could not be read

    @property
    def asks(self) -> bool:
        return bool(self.question.strip() and self.answer.strip())

    def address(self, *, answered: bool = False) -> Address:
        return self._addresses[answered]

    @cached_property
    def _addresses(self) -> tuple[Address, Address]:
        asked = address_of(self.link)
        return asked, address_of(self.answer_link) if self.answer_link else asked

    @cached_property
    def fault(self) -> str:
        try:
            self.address()
        except ValueError as error:
            return self.unread or str(error)
        return self.unread

    def to_json(self) -> dict[str, Any]:
        """What most steps lack is left out."""
        always = ("title", "text", "link", *["right"] * bool(self.options))
        return {key: each for key, each in super().to_json().items() if each or key in always}

    @classmethod
    def from_json(cls, data: object) -> Self:
        """Never raises: a bad step keeps its place, and what can be read of it."""
        if not isinstance(data, Mapping):
            return cls(unread="It is not an object with a title, a text and a link.")
        step = cls()
        for name in (each.name for each in fields(cls) if data.get(each.name) is not None):
            value = data[name]
            if isinstance(value, str) and len(value) > (limit := _LENGTHS.get(name, len(value))):
                cut = f"Its {quoted(name)} was cut at {limit:,} characters. Shorten it."
                step, value = replace(step, unread=cut), value[:limit]
            try:
                step = replace(step, **{name: value})
            except ValueError as error:
                step = replace(step, unread=re.sub("^The setting", "Its", str(error)))
        if step.options and data.get("right") is None:
            step = replace(step, options=(), unread="It has “options”, but no “right” one.")
        return step.with_bare_link()

    def retyped(self, part: str, value: Any) -> Self:
        """What went with the old link, question or answer goes with it."""
        stale = {"link": ("answer_link", "moral"), "question": ("moral",), "answer": ("moral",)}
        stale["text"] = ("lasting",)
        cleared: dict[str, Any] = dict.fromkeys(("unread", *stale.get(part, ())), "")
        return replace(self, **cleared, **{part: value}).with_bare_link()

    def with_bare_link(self) -> Self:
        with suppress(ValueError):
            return replace(self, link=str(self.address()))
        return self


def _read_steps(value: Any, name: str) -> tuple[Step, ...]:
    if not isinstance(value, list | tuple):
        raise ValueError("A lesson needs a list of steps.")
    if len(value) > MAX_STEPS:
        raise ValueError(f"A lesson has up to {MAX_STEPS} steps, and this would have {len(value)}.")
    return tuple(each if isinstance(each, Step) else Step.from_json(each) for each in value)


@dataclass(frozen=True)
class Lesson(Settings):
    """Also the settings of the Lessons page, so its link is that page's."""

    title: str = prose("My lesson", MAX_TITLE)
    steps: tuple[Step, ...] = custom((), _read_steps)

    largest_field = MAX_FILE_BYTES
    has_long_links = True

    def without_picture(self, number: int, cause: str) -> str:
        title = self.steps[number].title
        return f"Step {number + 1}{f', {quoted(title)},' if title else ''} has no picture. {cause}"

    @property
    def faults(self) -> list[str]:
        numbered = enumerate(self.steps)
        return [self.without_picture(at, step.fault) for at, step in numbered if step.fault]

    def to_document(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, **self.to_json()}

    def to_file(self) -> bytes:
        return json.dumps(self.to_document(), ensure_ascii=False, indent=1).encode()

    @classmethod
    def from_document(cls, given: object) -> "Lesson":
        document = read_document(given, FORMAT, VERSION, "lesson")
        title = document.get("title")
        return cls(cls.title if title is None else title, document.get("steps", ()))

    @classmethod
    def from_file(cls, data: bytes) -> "Lesson":
        if len(data) > MAX_FILE_BYTES:
            raise ValueError(f"A lesson's file holds up to {MAX_FILE_BYTES >> 20} MB.")
        if not (lesson := cls.from_document(read_json(decoded(data)[0]))).steps:
            raise ValueError("This lesson has no steps.")
        return lesson
