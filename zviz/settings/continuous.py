"""The Continuous page's settings, and the posterior that they describe."""

import math
from dataclasses import dataclass

import numpy as np

from zviz.core.checks import Floats
from zviz.core.fibers import MAPS, Fibers, unit
from zviz.core.normal import Normal
from zviz.settings.fields import Settings, choice, integer, number

# How far `along` = 1 slides each point: 2 in a and in b, a factor of 2.5, or half a turn.
FULL_SLIDE = {"sum": 2.0, "product": math.log(2.5), "radius": math.pi}

# The product's fiber at 0 is two crossing lines, and the radius's is a point.
_NEAREST_TO_ZERO = {"sum": 0.0, "product": 0.01, "radius": 0.05}


@dataclass(frozen=True)
class ContinuousSettings(Settings):
    view: str = choice("move", ("move", "gradient", "flatness", "volume"))
    map: str = choice("product", MAPS)
    # Q as it is placed. It then moves `across` the fibers, and after that `along` them.
    a: float = number(1.3, -3, 3)
    b: float = number(1.2, -3, 3)
    length: float = number(0.4, 0.1, 2)
    width: float = number(0.25, 0.1, 2)
    tilt: int = integer(0, -90, 90)
    across: float = number(0.0, -1.2, 1.2)
    along: float = number(0.0, -1, 1)
    # The chosen fiber, in Q's standard deviations from the one through its center.
    fiber: float = number(0.0, -2, 2)
    experiment: str = choice("squeeze", ("squeeze", "rescale"))
    squeeze: float = number(0.5, 0.1, 2)
    rescale: float = number(2.0, 0.4, 2.5)

    @property
    def fibers(self) -> Fibers:
        return MAPS[self.map]

    @property
    def slide(self) -> float:
        return self.along * FULL_SLIDE[self.map]

    @property
    def unslid(self) -> Normal:
        center = np.array([self.a, self.b]) + self.across * self._crossing
        return Normal.tilted(center, (self.length, self.width), self.tilt)

    @property
    def posterior(self) -> Normal:
        return self.fibers.slide(self.unslid, self.slide)

    @property
    def chosen_behavior(self) -> float:
        start = self.unslid
        step = self.fiber * np.linalg.norm(self._crossing @ start.factor) * self._crossing
        k = float(self.fibers.behavior(*(start.mean + step)))
        return math.copysign(max(abs(k), _NEAREST_TO_ZERO[self.map]), k)

    @property
    def _crossing(self) -> Floats:
        """The direction across the fibers. At the origin, where there may be none, the diagonal."""
        gradient = self.fibers.gradient(np.array([self.a, self.b]))
        return unit(gradient if gradient.any() else np.ones(2))
