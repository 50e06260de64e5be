"""An exercise that a lecturer has set on her own board. It holds no solution and no key."""

import hashlib
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from zviz.course.exercise import UNSTORED, Exercise
from zviz.course.goals import NUMBERS, RELATIONS, Condition, Goal, number_of, same_cuts, same_widths
from zviz.fields import checked_prose, in_range, whole
from zviz.space.scenario import BOARD_CONFIGURATIONS, MAX_LABEL_LENGTH, Scenario
from zviz.text import fixed, probability, quoted, significant

IDS = range(1000, 10**9)  # our own exercises have the numbers below
MAX_CONDITIONS = 3
MAX_ANSWER_LENGTH = 80
LEAST_TOLERANCE = 0.0001
# What a student may change, as the form names it and as the task says it.
CHANGES = {
    "posterior": ("The posterior", "Change Q with its handles"),
    "cuts": ("Only the posterior's cuts", "Move Q's cuts with the orange handles"),
    "widths": ("Only the posterior's widths", "Move Q's widths with the blue handles"),
    "prior": ("The prior", "Change the prior P with its handles"),
    "behaviors": ("The behavior map", "Drag configurations into other bags"),
}
OF_A_FIBER = {"mass": "the probability that Q gives to", "within": "the KL inside the fiber of"}

_UNCROWDED = 12  # configurations. A larger board offers its handles one column at a time
_LARGEST_VALUE = 1000
_UNMOVED = 1e-6  # the handles round what they leave alone


@dataclass(frozen=True)
class Task:
    """A goal to reach by a `change` to the board, or else a number to `find`."""

    board: Scenario
    change: str = ""
    conditions: tuple[Condition, ...] = ()
    find: str = ""
    fiber: str = ""
    tolerance: float = 0
    id: int = 0  # by which marking knows it, also in a hand-in where it was edited

    @classmethod
    def from_json(cls, data: object) -> "Task":
        """Read and check a task, or raise a ValueError that says what is wrong with it."""
        task = data if isinstance(data, Task) else cls.drafted(data)
        if task.flaw:
            raise ValueError(task.flaw)
        return task

    @classmethod
    def drafted(cls, data: object) -> Self:
        """Read a task that may still have a `flaw`."""
        if not isinstance(data, Mapping):
            raise ValueError("An exercise needs a board, and a goal or a number to find.")
        if len(board := Scenario.from_json(data.get("board"))) > BOARD_CONFIGURATIONS:
            raise ValueError(
                f"An exercise's board has up to {BOARD_CONFIGURATIONS} configurations."
            )
        if "find" in data:
            find = _one_of(data["find"], [*NUMBERS, *OF_A_FIBER], "number to find")
            fiber = (
                _one_of(data.get("fiber"), board.behaviors, "fiber") if find in OF_A_FIBER else ""
            )
            task = cls(board, find=find, fiber=fiber, tolerance=_tolerance_in(data))
        else:
            listed = data.get("conditions")
            if not isinstance(listed, list) or not 1 <= len(listed) <= MAX_CONDITIONS:
                raise ValueError(f"A goal needs 1 to {MAX_CONDITIONS} conditions.")
            change = _one_of(data.get("change"), [*CHANGES], "part to change")
            task = cls(board, change, tuple(map(_condition_in, listed)))
        given = data["id"] if "id" in data else IDS[int(task.code, 16) % len(IDS)]
        return replace(task, id=whole(given, "An exercise's id", IDS[0], IDS[-1]))

    def to_json(self) -> dict[str, Any]:
        if self.find:
            fiber = {"fiber": self.fiber} if self.fiber else {}
            asked: dict[str, Any] = {"find": self.find, **fiber, "tolerance": self.tolerance}
        else:
            fields = ("number", "relation", "value", "tolerance")
            conditions = [{name: getattr(c, name) for name in fields} for c in self.conditions]
            asked = {"change": self.change, "conditions": conditions}
        return {"id": self.id, **asked, "board": self.board.to_json()}

    @cached_property
    def code(self) -> str:
        """A digest of its id and of all that decides an answer. Rounding leaves it alone."""
        rounded = json.loads(json.dumps(self.to_json()), parse_float=lambda x: f"{float(x):.10g}")
        return hashlib.blake2b(json.dumps(rounded).encode(), digest_size=8).hexdigest()

    @cached_property
    def flaw(self) -> str:
        """Why this cannot be set, or nothing."""
        if self.uses_risk and self.change == "behaviors":
            return "A risk belongs to a behavior, so it cannot be a goal while the map changes."
        risks = dict(self.board.risks)
        if self.uses_risk and (lacking := [k for k in self.board.fiber_labels if k not in risks]):
            return f"The behavior {quoted(lacking[0])} has no risk. Give it one on the board first."
        if self.find and not math.isfinite(self._key):
            return f"On this board, {self.sought} is {fixed(self._key)}, so it cannot be asked for."
        if self.change and self.exercise.objection(self.board, "") is None:
            return "The starting board already meets this goal, so there would be nothing to do."
        return ""

    @property
    def uses_risk(self) -> bool:
        return "risk" in (self.find, *(each.number for each in self.conditions))

    @property
    def sought(self) -> str:
        named = quoted(self.fiber, MAX_LABEL_LENGTH)
        return NUMBERS.get(self.find) or f"{OF_A_FIBER[self.find]} {named}"

    @property
    def _key(self) -> float:
        if self.find in NUMBERS:
            return number_of(self.board, self.find)
        fiber = self.board.split.fibers[self.fiber]
        value = fiber.posterior_mass if self.find == "mass" else fiber.within_kl
        return math.nan if value is None else value

    @property
    def statement(self) -> str:
        if self.find:
            unit = "" if self.find in ("risk", "mass") else ", in nats"
            return f"Work out {self.sought}{unit}, to within {significant(self.tolerance)}."
        aims = _in_words([f"{NUMBERS[each.number]} is {each.aim}" for each in self.conditions])
        risks = [f"{probability(risk)} for {quoted(label)}" for label, risk in self.board.risks]
        given = f" The risks are {_in_words(risks)}." if self.uses_risk else ""
        hides_handles = self.is_crowded and self.change != "behaviors"
        hint = " Tap a column, or point at it, to see its handles." if hides_handles else ""
        return f"{CHANGES[self.change][1]}, so that {aims}.{given}{hint}"

    @property
    def is_crowded(self) -> bool:
        return len(self.board) > _UNCROWDED

    @property
    def shows_its_board(self) -> bool:
        """A picture prints each fiber's mass, and beside a long table it would have no room."""
        return not self.find or not (self.find == "mass" or self.is_crowded)

    def gives_away(self, other: "Task") -> bool:
        """Whether this task's scene shows the number that the other asks for."""
        shown = {"mass"} if self.shows_its_board else set()
        if self.change:
            shown |= {*NUMBERS} if self.uses_risk else {*NUMBERS} - {"risk"}
        return other.find in shown and other.board == self.board

    @cached_property
    def exercise(self) -> Exercise:
        """This task for the judge that our own exercises have."""
        bare = Exercise("", self.statement, "", "", self.board, UNSTORED, tolerance="")
        if self.find:
            return replace(bare, solution=self._key, number_tolerance=self.tolerance)
        keep = {"cuts": same_widths, "widths": same_cuts}.get(self.change)
        kept: list[Goal] = [keep(self.board, _UNMOVED)] if keep else []
        edits = "posterior" if keep else self.change
        return replace(bare, goals=(*kept, *self.conditions), edits=edits)

    def answer_in(self, given: Mapping[str, Any]) -> tuple[Scenario, str]:
        """The board and the text of a student's answer. Names and risks are always the task's."""
        if self.find:
            return self.board, checked_prose(
                given.get("typed") or "", "An answer", MAX_ANSWER_LENGTH
            )
        if (made := given.get("scenario")) is None:
            return self.board, ""
        if not isinstance(made, Mapping):
            raise ValueError("An answer's board is damaged.")
        own = self.board.to_json()
        if self.change == "behaviors":
            own["risks"] = []
        changed = {part: made[part] for part in ("prior", "posterior", "behaviors") if part in made}
        return Scenario.from_json(own | changed), ""

    def verdict_on(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Whether an answer has `solved` the task, and the `text` that tells its student."""
        try:
            board, typed = self.answer_in(given)
        except ValueError as error:
            return {"solved": False, "text": f"This answer cannot be read. {error}"}
        objection = self.exercise.objection(board, typed)
        is_read = self.exercise.value_in(typed) is not None
        reading = f" {self.exercise.read_as(typed)}" if is_read else ""
        verdict = f"Not yet. {objection}" if objection else "✓ Solved."
        return {"solved": objection is None, "text": verdict + reading}


def _in_words(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _one_of(value: object, options: Any, what: str) -> str:
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"An exercise has no {what} {quoted(value)}.")
    return value


def _tolerance_in(data: Mapping[str, Any]) -> float:
    return in_range(data.get("tolerance"), "A tolerance", LEAST_TOLERANCE, 1)


def _condition_in(data: object) -> Condition:
    if not isinstance(data, Mapping):
        raise ValueError("A condition needs a number, a relation, a value and a tolerance.")
    number = _one_of(data.get("number"), NUMBERS, "number")
    most = 1 if number == "risk" else _LARGEST_VALUE
    return Condition(
        number,
        _one_of(data.get("relation"), RELATIONS, "relation"),
        in_range(data.get("value"), f"The value for {NUMBERS[number]}", 0, most),
        _tolerance_in(data),
    )
