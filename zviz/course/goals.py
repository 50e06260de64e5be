"""What an exercise can ask of a board. Ours and a lecturer's are made of the same goals."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from zviz.core.finite.split import expected_risk
from zviz.space.scenario import Scenario
from zviz.text import fixed, listed, significant

NUMBERS = {
    "total": "the whole KL",
    "selection": "behavior selection",
    "realization": "realization",
    "risk": "the risk of Q",
}
RELATIONS = ("at most", "at least", "equal to")

# A goal takes the board and returns what is still wrong with it, or None.
Goal = Callable[[Scenario], str | None]


def number_of(board: Scenario, name: str) -> float:
    """One of the board's `NUMBERS`, or NaN where it is undefined."""
    split = board.split
    value = expected_risk(split, board.fiber_risks) if name == "risk" else getattr(split, name)
    return math.nan if value is None else float(value)


@dataclass(frozen=True)
class Condition:
    """A goal for one of the board's numbers, which may miss its value by the tolerance."""

    number: str
    relation: str
    value: float
    tolerance: float
    objection: str = ""  # in place of the usual words. A {} in it stands for the board's number

    def __call__(self, board: Scenario) -> str | None:
        reached = number_of(board, self.number)
        is_beyond = {"at most": reached < self.value, "at least": reached > self.value}
        if is_beyond.get(self.relation) or near([reached], [self.value], self.tolerance):
            return None
        if self.objection:
            return self.objection.format(fixed(reached))
        name, digits = NUMBERS[self.number], 3
        while digits < 9 and self.tolerance < 0.5 * 10**-digits:  # or the miss might not show
            digits += 1
        return f"{name[0].upper()}{name[1:]} is {fixed(reached, digits)}, and must be {self.aim}."

    @property
    def aim(self) -> str:
        amount = f"{significant(self.value)}{'' if self.number == 'risk' else ' nats'}"
        if self.relation != "equal to":
            return f"{self.relation} {amount}"
        return f"within {significant(self.tolerance)} of {amount}"


def requires(condition: Callable[[Scenario], bool], objection: str) -> Goal:
    return lambda board: None if condition(board) else objection


def same_widths(start: Scenario, tolerance: float) -> Goal:
    widths = start.split.q.masses.tolist()
    return requires(
        lambda board: near(board.split.q.masses.tolist(), widths, tolerance),
        f"The behavior has changed: the widths must stay {listed(widths)}.",
    )


def same_cuts(start: Scenario, tolerance: float) -> Goal:
    """Q keeps its cuts in each fiber that both boards use. An empty fiber had none to keep."""
    before, fiber_of = start.split.q, start.split.partition.fiber_of

    def keeps(board: Scenario) -> bool:
        is_used = ((before.masses > 0) & (board.split.q.masses > 0))[fiber_of]
        return bool(np.all(np.abs(board.split.q.shares - before.shares)[is_used] <= tolerance))

    return requires(keeps, "The cuts must stay as they were. Reset brings them back.")


def near(these: Sequence[float], those: Sequence[float], tolerance: float) -> bool:
    pairs = zip(these, those, strict=True)
    return all(math.isclose(a, b, abs_tol=tolerance + 1e-12, rel_tol=0) for a, b in pairs)
