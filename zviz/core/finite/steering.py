"""A posterior on a large, uniform space, set by a target behavior and two numbers."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats, Indices
from zviz.core.finite.partition import Partition, partition_by

# (strength, concentration). Q is linear in each, so these four give every other by blending.
CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))


@dataclass(frozen=True, eq=False)
class Steering:
    target: NDArray[np.bool_]  # the configurations that have the favored behavior
    anchor: int  # the one among them on which Q can concentrate

    def posterior(self, strength: float, concentration: float) -> Floats:
        """Move the share `strength` of all mass to the target fiber, then the share
        `concentration` of that fiber's mass to the anchor."""
        size, count = self.target.size, int(self.target.sum())
        fiber_mass = (1 - strength) * count / size + strength
        spread = (1 - concentration) * ((1 - strength) / size + strength / count)
        masses = np.where(self.target, spread, (1 - strength) / size)
        masses[self.anchor] += concentration * fiber_mass
        return masses

    @property
    def kinds(self) -> Indices:
        """0 for the anchor, 1 for the rest of the target, 2 for all else. Q is even on each."""
        kinds = np.where(self.target, 1, 2)
        kinds[self.anchor] = 0
        return kinds

    def lossless_cells(self, partition: Partition) -> tuple[Partition, list[int]]:
        """A few cells, and a behavior for each, on which the three terms come out the same.

        Lumping loses nothing where Q/P is constant. So each kind within a fiber is one cell, and
        fibers that hold the same share of the target are one behavior.
        """
        shares = partition.add_up(self.target.astype(float)) / partition.sizes
        shares[partition.fiber_of[self.anchor]] = -1
        behavior_of = np.unique(shares, return_inverse=True)[1][partition.fiber_of]
        cells = partition_by(3 * behavior_of + self.kinds)
        return cells, behavior_of[cells.firsts].tolist()
