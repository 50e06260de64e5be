"""The Bounds page's settings."""

import math
from dataclasses import dataclass, replace
from typing import Any

from zviz.core.bounds.learners import LEARNERS
from zviz.core.bounds.problem import TARGETS
from zviz.fields import (
    Settings,
    choice,
    custom,
    flag,
    in_range,
    integer,
    number,
    optional,
    view_key,
)
from zviz.files.predictions import MAX_ROWS, Predictions
from zviz.space.presets import H1
from zviz.space.rule import Rule
from zviz.space.rule_problem import MAX_INPUTS

MAX_DRAWS = 1000
MAX_FLIPS = 25
MAX_NATS = 10**9
MAX_POINTS = 1000
MAX_RULES = 10_000
MAX_SEED = 999_999
EXAMPLE_RULES = ("thresholds", "interval", "stump", "idle")  # those that are learning problems


def _nats_or_infinite(value: Any, name: str) -> float | None:
    return None if value is None else in_range(value, name, 0, MAX_NATS)


def _read_table(value: Any, name: str) -> Predictions | None:
    if value is not None and not isinstance(value, Predictions):
        raise ValueError("A link never holds a table.")
    return value


def _require_part(part: float, total: float, name: str) -> None:
    # The boxes show six digits, and a number that is copied from one to the other must pass.
    if part > total * (1 + 5e-6):
        raise ValueError(
            f"{name} is a part of the KL, so it cannot be {part:.6g} when the KL is {total:.6g}. "
            "Change the other number first."
        )


@dataclass(frozen=True)
class BoundsSettings(Settings):
    view: str = view_key("certificate")

    # "rule" is the perceptrons until there is a rule, so that a link needs to hold only that.
    source: str = choice("rule", ("perceptrons", *EXAMPLE_RULES, "rule", "table"))
    rule: Rule | None = optional(Rule)
    table: Predictions | None = custom(None, _read_table)  # added by own_problem.py for each run

    inputs: int = integer(4, 2, 4)
    max_weight: int = integer(3, 1, 3)
    target: str = choice("or", TARGETS)
    noise: float = number(0.1, 0, 0.5)
    n: int = integer(100, 1, 10**9)
    seed: int = integer(19, 0, MAX_SEED)

    learner: str = choice("point", LEARNERS)
    blur: float = number(0.5, 0.1, 10)
    inverse_temperature: float = number(50.0, 0.1, 10_000)
    delta: float = number(0.05, 1e-9, 0.99)
    square_root: bool = flag(False)
    draws: int = integer(MAX_DRAWS, 1, MAX_DRAWS)

    # The opening view has a problem of its own. Its first sample is clearly lucky.
    priced: bool = flag(False)
    line_n: int = integer(10, 1, MAX_POINTS)
    line_seed: int = integer(524, 0, MAX_SEED)
    rule_count: int = integer(10, 1, MAX_RULES)

    # Cheats and merging only show on small samples, so those views keep sizes of their own.
    cheat: str = choice("map", ("map", "prior"))
    classifiers: str = choice("coins", ("coins", "perceptrons"))
    coins: int = integer(1000, 1, 3000)
    cheat_n: int = integer(100, 1, 10**6)
    cheat_noise: float = number(0.3, 0, 0.5)
    merge_n: int = integer(10, 1, 10**6)
    merge_distance: int = integer(3, 0, max(MAX_INPUTS, MAX_ROWS))

    flips: int = choice(9, range(1, MAX_FLIPS + 1, 2))  # odd, so that one side has the majority
    heads_chance: float = number(0.6, 0.1, 0.9)
    note_chance: float = number(0.5, 0, 1)

    # The calculator keeps the two terms, since ∞ − ∞ would lose the first. None stands for ∞.
    risk: float = number(0.1, 0, 1)
    selection: float = number(H1.split.selection, 0, MAX_NATS)
    realization: float | None = custom(H1.split.realization, _nats_or_infinite)

    @property
    def chosen_source(self) -> str:
        return "perceptrons" if self.source == "rule" and self.rule is None else self.source

    @property
    def poses_a_problem(self) -> bool:
        return self.view not in ("why", "break", "calculator", "information")

    @property
    def link_caveat(self) -> str | None:
        own = self.source == "table" and self.poses_a_problem
        return "This link holds the settings and the seed, but not your table." if own else None

    @property
    def total(self) -> float:
        """The calculator's KL(Q‖P)."""
        return math.inf if self.realization is None else self.selection + self.realization

    def with_total(self, total: float) -> "BoundsSettings":
        """Set the calculator's total. A finite Z stays, and otherwise the selection term."""
        if self.realization is None:
            _require_part(self.selection, total, "KL + Z")
            return replace(self, realization=max(total - self.selection, 0))
        _require_part(self.realization, total, "−Z")
        realization = min(self.realization, total)
        return replace(self, selection=total - realization, realization=realization)

    def with_z(self, z: float) -> "BoundsSettings":
        """Set the calculator's Z. A finite total stays."""
        if self.realization is None:
            return replace(self, realization=0.0 - z)
        _require_part(-z, self.total, "−Z")
        realization = min(0.0 - z, self.total)
        return replace(self, selection=self.total - realization, realization=realization)
