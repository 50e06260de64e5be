"""Curves and regions to draw. Each has two rows, x and y, in which NaN separates the pieces."""

import math
from collections.abc import Iterable

import numpy as np

from zviz.core.checks import Floats
from zviz.core.plane.conditionals import symmetrized_reaches
from zviz.core.plane.fibers import Fibers
from zviz.kit.views.plane import DROPS, TURN

_FINE_ENOUGH = 0.07  # between the points of an outline, in the plane's units
_GAP = np.full((2, 1), np.nan)


def fiber_curves(fibers: Fibers, behaviors: Iterable[float], radius: float) -> Floats:
    """The fibers of these behaviors, as far as `radius` from the origin."""
    with np.errstate(invalid="ignore"):
        ends = [(k, fibers.reach(k, np.array(radius))) for k in map(np.array, behaviors)]
    curves = [np.array(fibers.point(k, end * np.linspace(-1, 1, 61))) for k, end in ends]
    return _joined(sign * curve for curve in curves for sign in fibers.branches)


def symmetrized_regions(fibers: Fibers, densities: Floats) -> list[Floats]:
    """Q★'s region for each of DROPS, from `behavior_densities`."""
    k, log_q, log_p = densities
    finer = np.arange(7 * k.size - 6) / 7
    k, log_ratio = (np.interp(finer, np.arange(k.size), each) for each in (k, log_q - log_p))
    return [_region(fibers, k, each) for each in symmetrized_reaches(fibers, k, log_ratio, DROPS)]


def _region(fibers: Fibers, k: Floats, reach: Floats) -> Floats:
    """The outline of |u| ≤ reach, for each run of neighboring fibers that it meets."""
    inside = np.flatnonzero(np.isfinite(reach))
    breaks = np.diff(inside) > 1
    if len(fibers.branches) > 1:
        breaks |= np.diff(np.sign(k[inside])) != 0
    outlines = []
    across = TURN / math.pi
    for whole in np.split(inside, np.flatnonzero(breaks) + 1):
        # An outline bends most at the ends of its run.
        run = np.unique(whole[((1 + np.sin(TURN / 2)) / 2 * (whole.size - 1)).round().astype(int)])
        first, last = np.full(across.size, run[0]), np.full(across.size, run[-1])
        around = np.concatenate([first, run, last, run[::-1]])
        sides = np.concatenate([across, np.ones(run.size), -across, -np.ones(run.size)])
        outline = np.array(fibers.point(k[around], sides * reach[around]))
        way = np.cumsum(np.hypot(*np.diff(outline, prepend=outline[:, :1])))
        corners = np.cumsum([0, across.size, run.size, across.size])
        spaced = np.unique(way // _FINE_ENOUGH, return_index=True)[1]
        outlines.append(outline[:, np.union1d(spaced, corners)])
    return _joined(sign * outline for outline in outlines for sign in fibers.branches)


def _joined(pieces: Iterable[Floats]) -> Floats:
    return np.hstack([part for piece in pieces for part in (piece, _GAP)])


def thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Fewer points, most of them where the curve bends."""
    bends = np.sqrt(np.abs(y[2:] - 2 * y[1:-1] + y[:-2]) / (y.max() or 1.0))
    ticks = np.floor(np.cumsum(10 * bends + 0.01))
    kept = [0, *np.flatnonzero(ticks[1:] > ticks[:-1]) + 2, -1]
    return x[kept], y[kept]
