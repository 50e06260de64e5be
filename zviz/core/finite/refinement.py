"""The split under two behavior maps, one of which refines the other."""

from dataclasses import dataclass

import numpy as np

from zviz.core.checks import Floats
from zviz.core.finite.partition import Partition
from zviz.core.finite.split import Decomposition, split_over


@dataclass(frozen=True)
class ThreeParts:
    """total = selection(coarse) + KL(Q★_fine ‖ Q★_coarse) + realization(fine)."""

    selection: float
    between: float
    realization: float


def refines(fine: Partition, coarse: Partition) -> bool:
    """Whether every fiber of `fine` lies inside one fiber of `coarse`."""
    parent = np.empty(len(fine.labels), np.intp)
    parent[fine.fiber_of] = coarse.fiber_of
    return bool((parent[fine.fiber_of] == coarse.fiber_of).all())


def three_parts(*, fine: Decomposition, coarse: Decomposition, prior: Floats) -> ThreeParts | None:
    """Split the total in three. None where the maps are not nested, or a term is undefined."""
    if fine.symmetrized is None or not refines(fine.partition, coarse.partition):
        return None
    between = split_over(coarse.partition, posterior=fine.symmetrized, prior=prior).realization
    if between is None or fine.realization is None:
        return None
    return ThreeParts(coarse.selection, between, fine.realization)
