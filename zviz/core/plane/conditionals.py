"""A Gaussian Q under the standard normal prior, across the fibers and on one of them."""

import math
from collections.abc import Iterable

import numpy as np

from zviz.core.checks import Floats
from zviz.core.plane.fibers import Fibers
from zviz.core.plane.normal import STANDARD, Normal, standard_cubature
from zviz.core.plane.pushforward import behavior_spread, log_behavior_density

_EVEN = np.linspace(-1, 1, 2400, endpoint=False)
_NUDGE = 1e-4
_NUDGES = _NUDGE * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
_CLOUD, _SHARES = standard_cubature(32)


def behavior_densities(fibers: Fibers, posterior: Normal) -> Floats:
    """Three rows: the behaviors k that Q uses, log π_Q(k) and log π_P(k)."""
    mean, std = behavior_spread(fibers, posterior)
    low, high = max(fibers.lowest + 1e-9, mean - 5.5 * std), mean + 5.5 * std
    k = np.linspace(low, high, 130)
    if low < 0 < high:
        # A product's density has a spike at 0, and no value there.
        near = std * np.array([1e-5, 1e-3, 0.01, 0.04])
        k = np.sort(np.concatenate([k[np.abs(k) > near[-1]], near, -near]))
    return np.array([k, *(log_behavior_density(fibers, each, k) for each in (posterior, STANDARD))])


def symmetrized_reaches(
    fibers: Fibers, k: Floats, log_ratio: Floats, drops: Iterable[float]
) -> list[Floats]:
    """On each fiber, the |u| at which Q★'s log density is each of `drops` below its peak, or NaN.

    Q★ is the prior times π_Q/π_P, so on a fiber it falls with the distance from the origin.
    """
    peak = (log_ratio - np.hypot(*fibers.point(k, np.zeros_like(k))) ** 2 / 2).max()
    with np.errstate(invalid="ignore"):
        return [fibers.reach(k, np.sqrt(2 * (log_ratio - peak + drop))) for drop in drops]


def conditionals(
    fibers: Fibers, posterior: Normal, behavior: float
) -> tuple[Floats, Floats, float]:
    """On one fiber: places u, Q's density there with a row for each branch, and its KL to P's.

    Sums over an even grid converge exponentially here, in a tenth of the time of `on_fibers`. The
    grid resolves any Q that the Continuous page can place, and no narrower or farther one.
    """
    u = fibers.span * _EVEN
    a, b = (np.outer(fibers.branches, each) for each in fibers.point(np.array(behavior), u))
    logs = np.array([posterior.log_density(a, b), -(a * a + b * b) / 2])
    logs -= logs.max(axis=(1, 2), keepdims=True)
    # The floor changes nothing at double precision, and avoids slow subnormal numbers.
    weights = np.exp(np.maximum(logs, -600))
    q_mass, p_mass = weights.sum(axis=(1, 2))
    kl = np.vdot(weights[0], logs[0] - logs[1]) / q_mass - math.log(q_mass / p_mass)
    return u, weights[0] / (q_mass * (u[1] - u[0])), max(0.0, float(kl))


def sensitivities(fibers: Fibers, posterior: Normal) -> tuple[float, float]:
    """The mean of ‖∇β‖² under Q and under Q★.

    Noise of a small variance σ² in each weight moves the behavior by σ² times that, in mean square.
    """

    def squared_slope(a: Floats, b: Floats) -> Floats:
        ends = [fibers.behavior(a + x, b + y) for x, y in _NUDGES]
        return np.asarray((ends[0] - ends[1]) ** 2 + (ends[2] - ends[3]) ** 2) / (2 * _NUDGE) ** 2

    a, b = posterior.mean[:, None] + posterior.factor @ _CLOUD
    on_fibers = fibers.point(fibers.behavior(a, b)[:, None], fibers.span * _EVEN[::20])
    squares = on_fibers[0] ** 2 + on_fibers[1] ** 2
    prior = np.exp(np.maximum((squares.min(axis=1, keepdims=True) - squares) / 2, -600))
    averaged = (prior * squared_slope(*on_fibers)).sum(axis=1) / prior.sum(axis=1)
    return float(_SHARES @ squared_slope(a, b)), float(_SHARES @ averaged)
