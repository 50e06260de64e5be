"""The two bounds on one posterior, with the steps that lead to them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from zviz.core.bounds.pac_bayes import (
    kl_budget,
    pac_bayes_bound,
    required_budget,
    square_root_bound,
)
from zviz.core.checks import Floats


@dataclass(frozen=True)
class Certificate:
    """Both bounds on one posterior. Divergences are in nats, and `total` may be ∞."""

    empirical_risk: float
    total: float
    selection: float
    n: int
    delta: float
    square_root: bool = False

    @cached_property
    def classical(self) -> float:
        return self._bound(self.total)

    @cached_property
    def behavior_level(self) -> float:
        return self._bound(self.selection)

    @cached_property
    def confidence_cost(self) -> float:
        """log(2√n/δ), which even a posterior equal to the prior pays."""
        return self.n * kl_budget(kl=0.0, n=self.n, delta=self.delta)

    def inversion(self, ceiling: float) -> tuple[Floats, Floats]:
        """True risks from the empirical risk upward, and the surprise n·kl at each, in nats."""
        risk, end = self.empirical_risk, self._bound(ceiling)
        risks = np.unique([*np.linspace(risk, end, 41), self.behavior_level, self.classical])
        risks = risks[risks <= end]
        costs = self.n * required_budget(risk, risks, square_root=self.square_root)
        # At a risk of 1 the cost is infinite, and could not be drawn.
        return risks, np.minimum(costs, 2 * ceiling)

    def _bound(self, kl: float) -> float:
        bound = square_root_bound if self.square_root else pac_bayes_bound
        return bound(empirical_risk=self.empirical_risk, kl=kl, n=self.n, delta=self.delta)
