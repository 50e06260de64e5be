"""Which hidden units Q tells apart. The groups are for the eye: no certificate uses them."""

from dataclasses import dataclass

import numpy as np

from zviz.core.checks import Floats, Indices
from zviz.core.network.posterior import Posterior, unit_blocks
from zviz.core.symmetry.term import unit_overlaps

GROUPED_FROM = 0.3


@dataclass(frozen=True, eq=False)
class Units:
    """The hidden units, group by group, with the largest KL first."""

    numbers: Indices  # each unit's place in the network
    kls: Floats
    overlaps: Floats
    group_sizes: list[int]


def grouped_units(posterior: Posterior) -> Units:
    """Group the units, so that any two of a group overlap by `GROUPED_FROM` or more."""
    kls = unit_blocks(posterior.kl_by_weight, posterior.width).sum(axis=1)
    overlaps = unit_overlaps(**posterior.units, sign_flips=True)
    groups: list[list[int]] = []
    # Cheapest first, so that the idle units gather before a working one can split them.
    for unit in np.argsort(kls).tolist():
        home = next((each for each in groups if overlaps[unit, each].min() >= GROUPED_FROM), None)
        if home is None:
            groups.append([unit])
        else:
            home.insert(0, unit)
    groups.sort(key=lambda group: -kls[group[0]])
    order = np.concatenate(groups)
    return Units(order, kls[order], overlaps[np.ix_(order, order)], list(map(len, groups)))
