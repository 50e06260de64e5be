"""How much two hidden units' Gaussians overlap, one unit at a time, so that memory stays small."""

from collections.abc import Iterator

import numpy as np

from zviz.core.checks import Floats

_BLOCK = 1 << 15  # weights at a time, so that the temporaries stay in the processor's cache


def overlap_rows(centers: Floats, widths: Floats, signs: tuple[int, ...]) -> Iterator[Floats]:
    """For each unit, its Bhattacharyya coefficients with all units, summed over the `signs`."""
    centers = np.ascontiguousarray(centers)
    if (widths == widths[0]).all():
        return _of_equal_widths(centers, widths[0], signs)
    return _of_any_widths(centers, np.ascontiguousarray(widths), signs)


def _of_equal_widths(centers: Floats, width: Floats, signs: tuple[int, ...]) -> Iterator[Floats]:
    from scipy.spatial.distance import cdist

    for center in centers:
        gaps = cdist(np.outer(signs, center), centers, "sqeuclidean", w=0.5 / width**2)
        yield np.exp(-gaps / 4).sum(axis=0)


def _of_any_widths(centers: Floats, widths: Floats, signs: tuple[int, ...]) -> Iterator[Floats]:
    variances, step = widths**2, max(1, _BLOCK // centers.shape[1])

    def overlaps(unit: int, others: slice) -> Floats:
        precision = 1 / (variances[others] + variances[unit])
        # No factor is above 1, so the product can only vanish, and then the overlap is nothing.
        shape = np.sqrt((widths[others] * (2 * widths[unit]) * precision).prod(axis=1))
        offsets = (centers[others] - sign * centers[unit] for sign in signs)
        gaps = [np.einsum("ij,ij,ij->i", each, each, precision) for each in offsets]
        found: Floats = shape * np.exp(np.divide(gaps, -4)).sum(axis=0)
        return found

    for unit in range(len(centers)):
        blocks = (slice(start, start + step) for start in range(0, len(centers), step))
        yield np.concatenate([overlaps(unit, block) for block in blocks])
