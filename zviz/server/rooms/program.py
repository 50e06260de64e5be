"""A lesson as phones get it: scene by scene, and each question without its answer."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import urlencode

from zviz import work
from zviz.course.address import Address
from zviz.course.lesson import PAGE, Lesson
from zviz.course.ours import OURS
from zviz.course.task import Task
from zviz.files import link
from zviz.kit.lessons.scenes import outline_of
from zviz.kit.lessons.whole import scenes_for_a_room
from zviz.kit.page.messages import Scene
from zviz.kit.page.topic import Topics
from zviz.kit.store import parcels
from zviz.server.rooms import limits
from zviz.server.rooms.messages import Opening
from zviz.server.sending import Compressed

_UNANSWERED = {"answer": [], "moral": [], "replies": [], "right": -1}
_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False)
_SMALL_FRAMES_BYTES = 8 << 10  # compressed
_ROUND_BYTES = 100 * limits.PHONES
_CONFIGURATION_BYTES = 64 * limits.PHONES


def as_json(value: object) -> bytes:
    return _ENCODER.encode(value).encode()


@dataclass(frozen=True)
class Showing:
    scene: bytes
    frames: list[str]  # the keys of those that it needs
    configurations: int  # on its board, if it has one
    task: Task | None

    @classmethod
    def of(cls, scene: Scene, task: Task | None) -> Self:
        last: Any = scene["pictures"][-1] if scene["pictures"] else {"kind": ""}
        names = last["payload"]["view"]["behaviors"] if last["kind"] == "board" else ()
        key = last["kind"] in ("grid", "overview") and last["payload"].get("key")
        return cls(as_json(scene), [key] if key else [], len(task.board if task else names), task)


@dataclass(frozen=True)
class ProgramStep:
    asked: Showing
    answered: Showing | None
    parts: int
    guesses: frozenset[int]


@dataclass(frozen=True)
class Program:
    lesson: str  # as an address names it
    links: dict[str, str]  # from the app's root, by what they open
    outline: bytes
    steps: list[ProgramStep]
    frames: dict[str, Compressed]

    def frames_after(self, number: int) -> list[str]:
        """What to fetch ahead: the next step's, and all small ones over the same connection."""
        return [
            key
            for distance, step in enumerate(self.steps[number + 1 :])
            for key in step.asked.frames
            if distance == 0 or len(self.frames[key]) <= _SMALL_FRAMES_BYTES
        ]

    @property
    def weight(self) -> int:
        """The program's size in bytes, with those that a full room can add to it."""
        showings = [each for s in self.steps for each in (s.asked, s.answered) if each]
        return (
            sum(len(each.scene) for each in showings)
            + sum(map(len, self.links.values()))
            + sum(map(len, self.frames.values()))
            + 2 * _ROUND_BYTES * sum(bool(step.guesses) for step in self.steps)
            + _CONFIGURATION_BYTES * max(each.configurations for each in showings)
        )


def program_of(opening: Opening, topics: Topics, listener: work.Listener) -> Program:
    reference = opening["lesson"]
    lesson = OURS.get(reference) or parcels.decoded_with(
        opening["parcels"], reference, PAGE, Lesson
    )
    if not lesson.steps:
        raise ValueError("This lesson has no steps.")
    steps: list[ProgramStep] = []
    frames: dict[str, Compressed] = {}
    made = scenes_for_a_room(lesson, topics, listener, limits.ROOM_BYTES)
    for step, (scene, packed, _) in zip(lesson.steps, made, strict=True):
        asked = scene.copy()
        asked.update(
            {"words": {**scene["words"], **_UNANSWERED}, "pictures": scene["pictures"][:1]}
        )
        guesses = frozenset(at for at, each in enumerate(step.offered_guesses) if each.strip())
        answered = Showing.of(scene, step.task) if step.asks else None
        steps.append(ProgramStep(Showing.of(asked, step.task), answered, len(step.parts), guesses))
        frames |= {key: Compressed(text.encode(), "text/plain") for key, text in packed.items()}
    # The reference of a lesson that is not ours holds its answers.
    outline = outline_of(reference if reference in OURS else "", lesson)
    return Program(reference, _links_of(opening, lesson), as_json(outline), steps, frames)


def _links_of(opening: Opening, lesson: Lesson) -> dict[str, str]:
    """The link to the lesson, and to the first of its exercises. Ours all lead to the same."""
    reference, is_ours = opening["lesson"], opening["lesson"] in OURS
    names = [] if is_ours else parcels.names_in(reference)
    carried = {name: opening["parcels"].get(name, "") for name in names}
    links = {}
    with suppress(link.TooLargeForLinkError):
        links["lesson"] = f"?{urlencode({'lesson': reference})}{link.fragment(carried)}"
    addresses = [step.address() for step in lesson.steps]
    addresses += [Address("exercises", {})] * is_ours
    for address in addresses:
        if address and address.page == "exercises":
            return {**links, "exercises": str(address).removeprefix("/")}
    return links
