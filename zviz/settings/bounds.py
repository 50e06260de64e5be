"""The Bounds page's settings."""

import math
from dataclasses import dataclass, replace
from typing import Any

from zviz.core.learners import LEARNERS, Learner
from zviz.core.problem import TARGETS, Problem
from zviz.core.split import expected_risk
from zviz.presets import H1
from zviz.scenario import Scenario
from zviz.settings.fields import Settings, choice, custom, flag, in_range, integer, number
from zviz.text import quoted

VIEWS = ("certificate", "coverage", "break", "merge", "best", "calculator")
MAX_DRAWS = 1000
MAX_NATS = 10**9
MAX_SEED = 999_999


def _nats_or_infinite(value: Any, name: str) -> float | None:
    return None if value is None else in_range(value, name, 0, MAX_NATS)


def _require_part(part: float, total: float, name: str) -> None:
    # The boxes show six digits, and a number that is copied from one to the other must pass.
    if part > total * (1 + 5e-6):
        raise ValueError(
            f"{name} is a part of the KL, so it cannot be {part:.6g} when the KL is {total:.6g}. "
            "Change the other number first."
        )


@dataclass(frozen=True)
class BoundsSettings(Settings):
    view: str = choice("certificate", VIEWS)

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

    # Cheats and merging only show on small samples, so those views keep sizes of their own.
    cheat: str = choice("map", ("map", "prior"))
    classifiers: str = choice("coins", ("coins", "perceptrons"))
    coins: int = integer(1000, 1, 3000)
    cheat_n: int = integer(100, 1, 10**6)
    cheat_noise: float = number(0.3, 0, 0.5)
    merge_n: int = integer(10, 1, 10**6)
    merge_distance: int = integer(3, 0, 16)

    # The calculator keeps the two terms, since ∞ − ∞ would lose the first. None stands for ∞.
    risk: float = number(0.1, 0, 1)
    selection: float = number(H1.split.selection, 0, MAX_NATS)
    realization: float | None = custom(H1.split.realization, _nats_or_infinite)

    @property
    def problem(self) -> Problem:
        return Problem(self.inputs, self.max_weight, self.target, self.noise)

    @property
    def chosen_learner(self) -> Learner:
        return Learner(self.learner, self.blur, self.inverse_temperature)

    @property
    def total(self) -> float:
        """The calculator's KL(Q‖P)."""
        return math.inf if self.realization is None else self.selection + self.realization

    def with_total(self, total: float) -> "BoundsSettings":
        """A finite Z stays, and otherwise the selection term."""
        if self.realization is None:
            _require_part(self.selection, total, "KL + Z")
            return replace(self, realization=max(total - self.selection, 0))
        _require_part(self.realization, total, "−Z")
        realization = min(self.realization, total)
        return replace(self, selection=total - realization, realization=realization)

    def with_z(self, z: float) -> "BoundsSettings":
        """A finite total stays."""
        if self.realization is None:
            return replace(self, realization=0.0 - z)
        _require_part(-z, self.total, "−Z")
        realization = min(0.0 - z, self.total)
        return replace(self, selection=self.total - realization, realization=realization)


def for_scenario(scenario: Scenario) -> BoundsSettings:
    """The calculator on a scenario's two terms, with its risks read as empirical risks."""
    split, risks = scenario.split, dict(scenario.risks)
    if split.realization is None:
        raise ValueError(
            "Q uses a behavior that P rules out, so Z is undefined and no bound helps."
        )
    risk = expected_risk(split, risks)
    if risk is None:
        masses = zip(scenario.fiber_labels, split.q.masses, strict=True)
        label = next(label for label, mass in masses if mass > 0 and label not in risks)
        raise ValueError(f"A bound needs a risk for behavior {quoted(label)}, which Q uses.")
    return BoundsSettings(
        view="calculator",
        risk=min(risk, 1),
        selection=split.selection,
        realization=split.realization if math.isfinite(split.realization) else None,
    )
