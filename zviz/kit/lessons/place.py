"""A place in a lesson, as an address says it: ?lesson=course&stop=3&answer=shown."""

import re
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

import streamlit as st

from zviz.course.address import Address
from zviz.course.lesson import PAGE, Lesson, Names, Step
from zviz.course.ours import OURS, PAPER_KEY
from zviz.course.paper_steps import stop_of
from zviz.files import link
from zviz.kit.page.address import Arrival, Query
from zviz.kit.store import parcels
from zviz.text import quoted

ANSWERS = ("", "shown", "0", "1", "2", "3")  # not yet, without a guess, or after this guess

_MAX_REFERENCE_LENGTH = link.MAX_TOKEN_LENGTH // 2  # the rest is for changes to a picture


def reference_to(lesson: Lesson) -> str:
    return parcels.encoded(PAGE, lesson, _MAX_REFERENCE_LENGTH)


def _lesson_at(reference: str) -> tuple[str, Lesson]:
    """The reference that we would write for a lesson, and the lesson. Older ones may be longer."""
    if reference in OURS:
        return reference, OURS[reference]
    if not reference[:1].isdigit():
        raise ValueError(f"There is no lesson {quoted(reference)}. If it is yours, open its file.")
    known: dict[str, tuple[str, Lesson]] = st.session_state.get("lesson-on-show", {})
    if reference not in known:
        lesson = parcels.decoded(reference, PAGE, Lesson)
        ours = reference if len(reference) <= _MAX_REFERENCE_LENGTH else reference_to(lesson)
        known = st.session_state["lesson-on-show"] = dict.fromkeys(
            (reference, ours), (ours, lesson)
        )
    return known[reference]


@dataclass(frozen=True)
class Place:
    reference: str
    lesson: Lesson
    number: int  # of the step, from 0
    answer: str = ""

    @classmethod
    def in_query(cls, query: Mapping[str, str]) -> "Place | None":
        if "lesson" not in query:
            return None
        (reference, lesson), stop = _lesson_at(query["lesson"]), query.get("stop", "1")
        if reference == PAPER_KEY and not stop.isdecimal():
            stop = str(stop_of(stop))
        if not re.fullmatch("[0-9]{1,3}", stop) or not 1 <= int(stop) <= len(lesson.steps):
            raise ValueError(f"This lesson has {len(lesson.steps)} stops, and no {quoted(stop)}.")
        answer = query.get("answer", "") if lesson.steps[int(stop) - 1].asks else ""
        return cls(reference, lesson, int(stop) - 1, answer if answer in ANSWERS else "shown")

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]

    @property
    def address(self) -> Address | None:
        """The address of the step's picture, if it has one."""
        return self.step.address(answered=bool(self.answer))

    @property
    def named(self) -> dict[str, Names]:
        return self.step.named(answered=bool(self.answer))

    @property
    def query(self) -> dict[str, str]:
        answer = {"answer": self.answer} if self.answer else {}
        return {"lesson": self.reference, "stop": str(self.number + 1), **answer}

    @property
    def max_token_length(self) -> int:
        """How many characters this place leaves in an address for the picture's token."""
        return link.MAX_TOKEN_LENGTH - len(urlencode(self.query))

    @property
    def epoch(self) -> str:
        """A name for the picture on show, which changes when another takes its place."""
        turned = self.address != self.step.address()
        return f"{zlib.crc32(self.reference.encode())}-{self.number}-{turned}"


def picture_query(arrival: Callable[[Query], Arrival], query: Mapping[str, str]) -> dict[str, str]:
    """The query of a step's picture. An older link names a place, and gets that place's picture."""
    if link.PARAMETER in query and parcels.names_in(query[link.PARAMETER]):
        raise ValueError("Its space is too large for a link.")
    arrived = arrival(dict(query)).query
    place = None if link.PARAMETER in arrived else Place.in_query(arrived)
    return dict(place.address.query if place and place.address else arrived)
