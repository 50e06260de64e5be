"""A place in a lesson, as an address says it: ?lesson=course&stop=3&answer=shown."""

import hashlib
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from zviz import work
from zviz.course.address import Address
from zviz.course.lesson import Lesson, Step
from zviz.course.ours import OURS, our_lesson
from zviz.files import link
from zviz.text import quoted

ANSWERS = ("", "shown", "0", "1", "2", "3")  # not yet, without a guess, or after this guess
SHELVED = "shelved-"

# Parsed lessons, and those too long for a link, which so outlast a reload.
_SHELF = work.Store(16 << 20)


def reference_to(lesson: Lesson) -> str:
    """The lesson's link, or else a name for it that lasts as long as this server keeps it."""
    try:
        return link.encode("lessons", lesson)
    except link.TooLargeForLinkError:
        reference = SHELVED + hashlib.blake2b(lesson.to_file(), digest_size=16).hexdigest()
        _SHELF.get(reference, lambda: lesson, _size)
        return reference


def lesson_at(reference: str) -> Lesson:
    def read() -> Lesson:
        if reference.startswith(SHELVED):
            raise ValueError(
                "This lesson was too long for a link, and the server no longer holds it. Open its "
                "file on the Lessons page."
            )
        if not reference[:1].isdigit():
            raise ValueError(f"There is no lesson {quoted(reference)}.")
        return link.decode(reference, "lessons", Lesson)

    return our_lesson(reference) if reference in OURS else _SHELF.get(reference, read, _size)


def _size(lesson: Lesson) -> int:
    return 10_000 + 4 * len(lesson.to_file()) + 2_000 * len(lesson.steps)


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
        lesson, stop = lesson_at(query["lesson"]), query.get("stop", "1")
        if not re.fullmatch("[0-9]{1,3}", stop) or not 1 <= int(stop) <= len(lesson.steps):
            raise ValueError(f"This lesson has {len(lesson.steps)} stops, and no {quoted(stop)}.")
        answer = query.get("answer", "") if lesson.steps[int(stop) - 1].asks else ""
        return cls(query["lesson"], lesson, int(stop) - 1, answer if answer in ANSWERS else "shown")

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]

    @property
    def address(self) -> Address:
        """A step without a picture has its words shown on the Lessons page."""
        if self.step.fault:
            return Address("lessons", {})
        return self.step.address(answered=bool(self.answer))

    @property
    def query(self) -> dict[str, str]:
        answer = {"answer": self.answer} if self.answer else {}
        return {"lesson": self.reference, "stop": str(self.number + 1), **answer}

    @property
    def epoch(self) -> str:
        """It changes with the picture."""
        turned = bool(self.answer and self.step.answer_link)
        return f"{zlib.crc32(self.reference.encode())}-{self.number}-{turned}"
