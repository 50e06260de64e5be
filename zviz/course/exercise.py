"""What an exercise is, and how an answer to it is judged."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final, Literal

from zviz.course.answers import NumberRead, formula_in, number_in, plain_letters
from zviz.course.goals import Goal, near
from zviz.space.scenario import Scenario
from zviz.text import fixed, significant

IMPOSSIBLE = "impossible"
MASS_TOLERANCE = 0.01
NATS_TOLERANCE = 0.005
# Those of homework. A name picks one by its place, and stored work names it, so they never change.
SEEDS = range(1001, 1201)
UNSTORED: Final = True  # in place of a solution that there is, but that no one has kept


@dataclass(frozen=True)
class Exercise:
    title: str
    task: str
    hint: str
    explanation: str
    start: Scenario
    # A board, a number to type, a behavior formula to type, or None for impossible.
    solution: Scenario | float | str | Literal[True] | None
    goals: Sequence[Goal] = ()
    tolerance: str = f"Each part of the KL may be off by {NATS_TOLERANCE}."
    on_check: str = ""  # what Check adds, where there is one
    edits: str = "posterior"  # or "prior" or "behaviors": the rest must stay as it is
    veiled: tuple[str, ...] = ()
    number_tolerance: float = NATS_TOLERANCE
    under_formula: Callable[[str], Scenario] | None = None  # the board under a typed map

    @property
    def statement(self) -> str:
        return f"{self.task} {self.tolerance}".strip()

    @property
    def wants_number(self) -> bool:
        return isinstance(self.solution, float)

    @property
    def wants_typing(self) -> bool:
        return isinstance(self.solution, float | str)

    @property
    def has_sliders(self) -> bool:
        """Whether the board can be dragged. If not, P and Q are givens, and must stay on show."""
        return not self.wants_typing and self.edits != "behaviors"

    @property
    def key(self) -> str:
        """The right answer to an exercise whose answer is typed."""
        return fixed(self.solution, 4) if isinstance(self.solution, float) else str(self.solution)

    def shown(self, board: Scenario, typed: str) -> Scenario:
        """The board to show for an answer. A typed answer gets the task's own, not a link's."""
        if self.under_formula:
            with suppress(ValueError):
                return self.under_formula(formula_in(typed))
        return self.start if self.wants_typing else board

    def stated(self, board: Scenario, typed: str) -> str:
        """The answer in words, or nothing if the board is the answer.

        A claim that it is impossible comes with the starting board. Released work may hold one
        beside a right board, which counted then, and so still does.
        """
        overtaken = isinstance(self.solution, Scenario) and self.objection(board, "") is None
        return "" if overtaken else typed

    def objection(self, board: Scenario, typed: str) -> str | None:
        """Why this answer is wrong, or None if it is right."""
        if _is_claim(typed) and self.stated(board, typed):
            return None if self.solution is None else "It can be done."
        if isinstance(self.solution, float):
            return self._number_objection(typed, self.solution)
        if self.under_formula:
            try:
                return self._missed_goal(self.under_formula(formula_in(typed)))
            except ValueError as mistake:
                return str(mistake) if typed.strip() else "Type a formula first."
        if len(board) != len(self.start):
            return "This board belongs to another exercise. Press Reset."
        for part in {"posterior", "prior"} - {self.edits}:
            if not near(getattr(board, part), getattr(self.start, part), 1e-9):
                return f"The {part} must stay as it was. Undo or Reset brings it back."
        if self.edits != "behaviors" and board.behaviors != self.start.behaviors:
            return "The behaviors must stay as they were."
        return self._missed_goal(board)

    def value_in(self, typed: str) -> float | None:
        """The number that a typed answer counts as, if it is one."""
        with suppress(ValueError):
            return self._reading_of(typed).value if self.wants_number else None
        return None

    def read_as(self, typed: str) -> str:
        """A sentence on how a typed answer was read, or on why it could not be."""
        if not self.wants_typing or not typed.strip() or _is_claim(typed):
            return ""
        try:
            if self.under_formula:
                self.under_formula(formula := formula_in(typed))
                return f"This is read as the formula {formula}."
            text, value = self._reading_of(typed)
        except ValueError as error:
            return f"This cannot be read yet. {_explained(error)}"
        if re.fullmatch(r"[+-]?[0-9.]+", text):
            return f"This is read as {significant(value, 12)}."
        return f"This is read as {text}, which is {significant(value, 5)}."

    def doubt_about(self, typed: str) -> str:
        """Why a person should look at a typed answer that was not found to be right."""
        if not self.wants_typing or not typed.strip() or _is_claim(typed):
            return ""
        try:
            if not self.under_formula:
                return self._number_doubt(typed)
            self.under_formula(formula := formula_in(typed))
        except ValueError:
            return "It could not be read."
        is_a_condition = re.search("[=∧∨]", formula) and " if " not in formula
        return "It was read as a condition, which is true or false." if is_a_condition else ""

    def _number_doubt(self, typed: str) -> str:
        number = number_in(typed)
        right = next(filter(self._is_right, number.earlier), None)
        return f"An earlier part of it, {right.text}, is right." if right else number.doubt

    def _is_right(self, number: NumberRead) -> bool:
        assert isinstance(self.solution, float)
        return near([number.value], [self.solution], self.number_tolerance)

    def _reading_of(self, typed: str) -> NumberRead:
        """The number that was typed. Of several readings, the right one counts if there is one."""
        readings = number_in(typed).readings
        return next(filter(self._is_right, readings), readings[0])

    def _number_objection(self, typed: str, solution: float) -> str | None:
        try:
            value = self._reading_of(typed).value
        except ValueError as error:
            return _explained(error)
        if near([value], [solution], self.number_tolerance):
            return None
        if near([-value], [solution], self.number_tolerance):
            return "Mind the sign."
        return f"That is too {'high' if value > solution else 'low'}."

    def _missed_goal(self, board: Scenario) -> str | None:
        return next(filter(None, (goal(board) for goal in self.goals)), None)


def _is_claim(typed: str) -> bool:
    return plain_letters(typed).casefold().rstrip(".!").removeprefix("it is ") == IMPOSSIBLE


def _explained(error: ValueError) -> str:
    if "logarithm of 0" in str(error):
        return f"{error} A term 0·ln 0 counts as 0, so leave it out."
    if re.search("“bits?”", str(error)):
        return "Answers are in nats, and not in bits. Multiply by ln 2."
    return str(error)
