"""A Gaussian posterior that is placed on the plane, then moved across the fibers and along them."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from zviz.core.checks import Floats
from zviz.core.finite.split import Terms
from zviz.core.plane import landscape
from zviz.core.plane.fibers import MAPS, Fibers, unit
from zviz.core.plane.gaussian import split_on_plane
from zviz.core.plane.normal import STANDARD, Normal

FULL_RESCALING = 2.5
# How far `along` = 1 slides each point: 2 in a and in b, by that factor, or half a turn.
_FULL_SLIDE = {"sum": 2.0, "product": math.log(FULL_RESCALING), "radius": math.pi}
# The product's fiber at 0 is two crossing lines, and the radius's is a point.
_NEAREST_TO_ZERO = {"sum": 0.0, "product": 0.01, "radius": 0.05}


@dataclass(frozen=True)
class Placement:
    """Where a Gaussian Q was placed, and how far it was moved. The prior is the standard normal."""

    map: str
    center: tuple[float, float]
    stds: tuple[float, float]
    tilt: float = 0
    across: float = 0
    along: float = 0

    @property
    def fibers(self) -> Fibers:
        return MAPS[self.map]

    @property
    def slide(self) -> float:
        return self.along * _FULL_SLIDE[self.map]

    @cached_property
    def unslid(self) -> "Placement":
        return _kept(self.map, self.center, self.stds, self.tilt, self.across)

    @cached_property
    def placed(self) -> "Placement":
        return _kept(self.map, self.center, self.stds, self.tilt)

    @cached_property
    def posterior(self) -> Normal:
        if self.along:
            return self.fibers.slide(self.unslid.posterior, self.slide)
        center = np.array(self.center) + self.across * self.placed._crossing
        return Normal.tilted(center, self.stds, self.tilt)

    @cached_property
    def settled(self) -> "Placement":
        """The same Q, placed where both moves have brought it."""
        (a, b), stds, tilt = self.posterior.mean.tolist(), self.stds, self.tilt
        if self.along and self.map != "sum":
            factor = self.posterior.factor
            axes, sizes, _ = np.linalg.svd(factor)
            # Its axis is the one nearest to where the old axis went. A round Q keeps that one.
            first = int(np.abs(factor[:, 0] @ axes).argmax())
            x, y = factor[:, 0] if math.isclose(*sizes) else axes[:, first]
            stds = float(sizes[first]), float(sizes[1 - first])
            tilt = math.remainder(math.degrees(math.atan2(y, x)), 180)
        return Placement(self.map, (a, b), stds, tilt)

    @cached_property
    def terms(self) -> Terms:
        """Q's three terms. Sliding keeps selection, so all that it adds is realization."""
        start = _integrated(self.unslid)[0]
        if not self.along:
            return start
        total = self.posterior.kl_to_standard
        return Terms(total, start.selection, max(0, (start.realization or 0) + total - start.total))

    @property
    def risk(self) -> float:
        return _integrated(self.unslid)[1]

    def behavior_at(self, scores: float) -> float:
        """The behavior of the fiber that is `scores` standard deviations from Q's center."""
        start, way = self.unslid.posterior, self.placed._crossing
        step = scores * math.hypot(*(way @ start.factor)) * way
        k = float(self.fibers.behavior(*(start.mean + step)))
        return math.copysign(max(abs(k), _NEAREST_TO_ZERO[self.map]), k)

    @cached_property
    def _crossing(self) -> Floats:
        """The direction across the fibers. At the origin, where there may be none, the diagonal."""
        gradient = self.fibers.gradient(np.array(self.center))
        return unit(gradient if gradient.any() else np.ones(2))


_kept = lru_cache(maxsize=1024)(Placement)  # with what each has worked out


@lru_cache(maxsize=4096)
def _integrated(placement: Placement) -> tuple[Terms, float]:
    posterior = placement.posterior
    terms = split_on_plane(posterior, STANDARD, placement.map)
    return terms, landscape.risk(placement.fibers, posterior)
