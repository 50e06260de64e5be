"""A posterior on a large space, set by a target behavior and two numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats, Indices
from zviz.core.finite.partition import Partition, partition_by
from zviz.core.finite.split import Terms, decompose

# (strength, concentration). Q is linear in each, so these four give every other by blending.
CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))


@dataclass(frozen=True, eq=False)
class Lumped:
    """A few cells that stand for the space. At any blend of the corners, the exact terms are the
    cells' terms plus the same blend of what was `lost`."""

    prior: Floats
    posteriors: list[Floats]
    behaviors: list[int]
    lost: list[Terms]


@dataclass(frozen=True, eq=False)
class Steering:
    target: NDArray[np.bool_]  # the configurations that have the favored behavior
    anchor: int  # the one among them on which Q can concentrate
    prior: Floats
    start: Floats  # Q before it is steered

    def posterior(self, strength: float, concentration: float) -> Floats:
        """Move the share `strength` of all mass to the target fiber, then the share
        `concentration` of that fiber's mass to the anchor."""
        shapes = (each * self.target for each in (self.start, self.prior, 1.0))
        shape = next(each for each in shapes if each.any())
        masses: Floats = (1 - strength) * self.start + strength * (shape / shape.sum())
        moved = concentration * masses[self.target].sum()
        masses[self.target] *= 1 - concentration
        masses[self.anchor] += moved
        return masses

    @property
    def kinds(self) -> Indices:
        """0 for the anchor, 1 for the rest of the target, 2 for all else. Q scales each whole."""
        kinds = np.where(self.target, 1, 2)
        kinds[self.anchor] = 0
        return kinds

    def lumped(self, partition: Partition, exact: Sequence[Terms]) -> Lumped:
        """Lump the space into a few cells, given the `exact` terms at the corners.

        The target must be a fiber, or else P and the start must be even.

        Each kind within a fiber is one cell, and fibers that hold the same share of the target are
        one behavior. Steering scales each cell whole, and so the divergence inside it.
        """
        shares = partition.add_up(self.target.astype(float)) / partition.sizes
        shares[partition.fiber_of[self.anchor]] = -1
        behavior_of = np.unique(shares, return_inverse=True)[1][partition.fiber_of]
        cells = partition_by(3 * behavior_of + self.kinds)
        prior, behaviors = cells.masses(self.prior), behavior_of[cells.firsts].tolist()
        posteriors = [cells.masses(self.posterior(*corner)) for corner in CORNERS]
        rough = (decompose(posterior=q, prior=prior, behaviors=behaviors) for q in posteriors)
        lost = [
            Terms(*(_lost(getattr(whole, t), getattr(part, t)) for t in Terms.__match_args__))
            for whole, part in zip(exact, rough, strict=True)
        ]
        return Lumped(prior, posteriors, behaviors, lost)


def _lost(whole: float | None, part: float | None) -> float:
    return 0.0 if whole is None or part is None or math.isinf(part) else max(0.0, whole - part)
