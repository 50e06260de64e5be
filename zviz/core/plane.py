"""Curves and regions of the plane, for a Gaussian Q under the standard normal prior.

Each is an array of two rows, x and y, in which NaN separates the pieces.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from zviz.core.checks import Floats
from zviz.core.fibers import Fibers
from zviz.core.normal import STANDARD, Normal
from zviz.core.pushforward import behavior_spread, on_fibers

# Regions end where the density falls this far, in log, below its peak: for a Gaussian, at one
# and at two standard deviations.
DROPS = (0.5, 2.0)

_TURN = np.linspace(-math.pi, math.pi, 49)
_GAP = np.full((2, 1), np.nan)


@dataclass(frozen=True, eq=False)
class BehaviorLevel:
    """What does not change when Q slides along the fibers."""

    density: Floats  # of the behavior under Q
    symmetrized: tuple[Floats, ...]  # Q★'s region for each of DROPS


@dataclass(frozen=True, eq=False)
class Conditionals:
    """Densities over u on one fiber, with a curve for each of its branches."""

    posterior: tuple[Floats, ...]
    prior: tuple[Floats, ...]
    kl: float


def ellipses(normal: Normal) -> tuple[Floats, ...]:
    circle = normal.factor @ np.array([np.cos(_TURN), np.sin(_TURN)])
    return tuple(normal.mean[:, None] + math.sqrt(2 * drop) * circle for drop in DROPS)


def fiber_curves(fibers: Fibers, behaviors: Iterable[float], radius: float) -> Floats:
    """The fibers of these behaviors, as far as `radius` from the origin."""
    with np.errstate(invalid="ignore"):
        ends = [(k, fibers.reach(k, np.array(radius))) for k in map(np.array, behaviors)]
    curves = [np.array(fibers.point(k, end * np.linspace(-1, 1, 81))) for k, end in ends]
    return _joined(sign * curve for curve in curves for sign in fibers.branches)


def behavior_level(fibers: Fibers, posterior: Normal) -> BehaviorLevel:
    mean, std = behavior_spread(fibers, posterior)
    low, high = max(fibers.lowest + 1e-9, mean - 5.5 * std), mean + 5.5 * std
    k = np.linspace(low, high, 130)
    if low < 0 < high:
        # A product's density has a spike at 0, and no value there.
        near = std * np.array([1e-5, 1e-3, 0.01, 0.04])
        k = np.sort(np.concatenate([k[np.abs(k) > near[-1]], near, -near]))
    log_q, log_p, _ = on_fibers(fibers, posterior, STANDARD, k)
    density, finer = np.array([k, np.exp(log_q)]), np.arange(7 * k.size - 6) / 7
    k, log_ratio = (np.interp(finer, np.arange(k.size), each) for each in (k, log_q - log_p))
    # Q★ is the prior times π_Q/π_P, so on each fiber its region is a disk about the origin.
    peak = (log_ratio - np.hypot(*fibers.point(k, np.zeros_like(k))) ** 2 / 2).max()
    with np.errstate(invalid="ignore"):
        reaches = [fibers.reach(k, np.sqrt(2 * (log_ratio - peak + drop))) for drop in DROPS]
    regions = tuple(_region(fibers, k, reach) for reach in reaches)
    return BehaviorLevel(density, regions)


def conditionals(fibers: Fibers, posterior: Normal, behavior: float, span: float) -> Conditionals:
    """On the fiber of `behavior`, for u within ±`span`."""
    k, u = np.array([behavior]), np.linspace(-span, span, 1201)
    log_q, log_p, kl = on_fibers(fibers, posterior, STANDARD, k)[:, 0]
    a, b = fibers.point(k, u)

    def curves(normal: Normal, log_mass: float) -> tuple[Floats, ...]:
        logs = np.array([normal.log_density(sign * a, sign * b) for sign in fibers.branches])
        densities = np.exp(logs + fibers.log_jacobian(k) - log_mass)
        return tuple(_thinned(u, each, densities.max()) for each in densities)

    return Conditionals(curves(posterior, log_q), curves(STANDARD, log_p), max(0.0, float(kl)))


def circle_entropies(posterior: Normal, radii: Floats) -> Floats:
    """The entropy of Q(·|r) with respect to arc length, on each circle about the origin."""
    angles = np.linspace(0, 2 * math.pi, 1024, endpoint=False)
    logs = posterior.log_density(np.outer(radii, np.cos(angles)), np.outer(radii, np.sin(angles)))
    logs -= logs.max(axis=1, keepdims=True)
    weights = np.exp(logs)
    total = weights.sum(axis=1)
    arcs = 2 * math.pi * radii / angles.size
    return np.asarray(np.log(total * arcs) - (weights * logs).sum(axis=1) / total)


def circle_log_volumes(radii: Floats) -> Floats:
    return np.log(2 * math.pi * radii)


def _region(fibers: Fibers, k: Floats, reach: Floats) -> Floats:
    """The outline of |u| ≤ reach, for each run of neighboring fibers that it meets."""
    inside = np.flatnonzero(np.isfinite(reach))
    breaks = np.diff(inside) > 1
    if len(fibers.branches) > 1:
        breaks |= np.diff(np.sign(k[inside])) != 0
    outlines = []
    across = _TURN / math.pi
    for whole in np.split(inside, np.flatnonzero(breaks) + 1):
        # An outline bends most at the ends of its run.
        run = np.unique(whole[((1 + np.sin(_TURN / 2)) / 2 * (whole.size - 1)).round().astype(int)])
        first, last = np.full(across.size, run[0]), np.full(across.size, run[-1])
        around = np.concatenate([first, run, last, run[::-1]])
        sides = np.concatenate([across, np.ones(run.size), -across, -np.ones(run.size)])
        outlines.append(np.array(fibers.point(k[around], sides * reach[around])))
    return _joined(sign * outline for outline in outlines for sign in fibers.branches)


def _joined(pieces: Iterable[Floats]) -> Floats:
    return np.hstack([part for piece in pieces for part in (piece, _GAP)])


def _thinned(x: Floats, y: Floats, height: float) -> Floats:
    """Fewer points, most of them where the curve bends."""
    bends = np.sqrt(np.abs(np.diff(y, 2, prepend=y[0], append=y[-1])) / (height or 1.0))
    ticks = np.floor(np.cumsum(10 * bends + 0.01))
    kept = np.diff(ticks, prepend=-1) > 0
    kept[-1] = True
    return np.array([x[kept], y[kept]])
