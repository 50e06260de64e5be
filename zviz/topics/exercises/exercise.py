"""What an exercise is, and how an answer to it is judged."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from zviz.core.rules.behaviors import values_of
from zviz.core.rules.lattice import Lattice
from zviz.core.rules.mistakes import Typed
from zviz.core.rules.parser import parse
from zviz.space.scenario import Scenario
from zviz.text import parse_number

IMPOSSIBLE = "impossible"
MASS_TOLERANCE = 0.01
NATS_TOLERANCE = 0.005

# As in "Z ≈ −0.84 nats". In a downloaded page, nothing tells a student to leave it out.
_AROUND_A_NUMBER = re.compile(r"^(?:[^\W\d]|\s)*[=≈~]|(?<![a-z])nats?\.?\s*$", re.IGNORECASE)
_POINTS = str.maketrans("．٫－", "..-")

# A goal takes the board and returns what is still wrong with it, or None.
Goal = Callable[[Scenario], str | None]


@dataclass(frozen=True)
class Exercise:
    title: str
    task: str
    hint: str
    explanation: str
    start: Scenario
    # A board, a number to type, a behavior formula to type, or None for impossible.
    solution: Scenario | float | str | None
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
        """Otherwise P and Q are the givens, and must stay on the screen."""
        return not self.wants_typing and self.edits != "behaviors"

    def shown(self, board: Scenario, typed: str) -> Scenario:
        """Where the answer is typed, the picture is the task's own, whatever a link holds."""
        if self.under_formula:
            with suppress(ValueError):
                return self.under_formula(typed)
        return self.start if self.wants_typing else board

    def stated(self, board: Scenario, typed: str) -> str:
        """The answer in words, or nothing if the board is the answer."""
        overtaken = isinstance(self.solution, Scenario) and self.objection(board, "") is None
        return "" if overtaken else typed

    def objection(self, board: Scenario, typed: str) -> str | None:
        """Why this is not an answer, or None if it is one."""
        if typed.strip().casefold() == IMPOSSIBLE and self.stated(board, typed):
            return None if self.solution is None else "It can be done."
        if isinstance(self.solution, float):
            return _number_objection(typed, self.solution, self.number_tolerance)
        if self.under_formula:
            try:
                return self._missed_goal(self.under_formula(typed))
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

    def cannot_read(self, typed: str) -> bool:
        read = _value_of if self.wants_number else self.under_formula
        try:
            if read and typed.strip().casefold() not in ("", IMPOSSIBLE):
                read(typed)
        except ValueError:
            return True
        return False

    def _missed_goal(self, board: Scenario) -> str | None:
        return next(filter(None, (goal(board) for goal in self.goals)), None)


def requires(condition: Callable[[Scenario], bool], objection: str) -> Goal:
    return lambda board: None if condition(board) else objection


def near(these: Sequence[float], those: Sequence[float], tolerance: float) -> bool:
    pairs = zip(these, those, strict=True)
    return all(math.isclose(a, b, abs_tol=tolerance + 1e-12, rel_tol=0) for a, b in pairs)


def _value_of(typed: str) -> float:
    """A number, with a decimal comma too, or a formula such as ln(0.43)."""
    digits = (str(unicodedata.decimal(letter, letter)) for letter in typed)  # of any script
    typed = _AROUND_A_NUMBER.sub("", "".join(digits).translate(_POINTS)).strip()
    with suppress(ValueError):
        return parse_number(typed)
    return float(values_of(parse(Typed("answer", typed), {}), Lattice({}))[0])


def _number_objection(typed: str, solution: float, tolerance: float) -> str | None:
    if not typed.strip():
        return "Type a number first."
    try:
        value = _value_of(typed)
    except ValueError as error:
        hint = " A term 0·ln 0 counts as 0, so leave it out." * ("logarithm of 0" in str(error))
        return f"{error}{hint}"
    if near([value], [solution], tolerance):
        return None
    if near([-value], [solution], tolerance):
        return "Mind the sign."
    return f"That is too {'high' if value > solution else 'low'}."
