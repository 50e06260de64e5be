"""Reference measures on a circle about the origin, and the volume and the entropy by each."""

import math

import numpy as np

from zviz.core.checks import Floats
from zviz.core.plane.normal import Normal

# Links name a ruler by its place here.
RULERS = ("length", "halves", "angle", "prior", "uneven")

_ANGLES = np.linspace(0, 2 * math.pi, 1024, endpoint=False)
_STEP = _ANGLES[1]


def _per_radian(ruler: str, radii: Floats) -> tuple[Floats, Floats]:
    """What the ruler reads per radian: a factor for each circle, times one for each angle."""
    ones = np.ones_like(radii)
    even = {"halves": 2 * radii, "angle": ones, "prior": ones / (2 * math.pi)}.get(ruler, radii)
    return even, 1 + 0.9 * (ruler == "uneven") * np.cos(_ANGLES)


def circle_log_volumes(radii: Floats, ruler: str = "length") -> Floats:
    by_circle, by_angle = _per_radian(ruler, radii)
    return np.asarray(np.log(by_circle * by_angle.sum() * _STEP))


def circle_entropies(posterior: Normal, radii: Floats, ruler: str = "length") -> Floats:
    """The entropy of Q(·|r) on each circle, with its density taken with respect to the ruler."""
    by_circle, by_angle = _per_radian(ruler, radii)
    logs = posterior.log_density(np.outer(radii, np.cos(_ANGLES)), np.outer(radii, np.sin(_ANGLES)))
    logs -= logs.max(axis=1, keepdims=True)
    weights = np.exp(logs)
    total = weights.sum(axis=1)
    mean_log = (weights * (logs - np.log(by_angle))).sum(axis=1) / total
    return np.asarray(np.log(total * by_circle * _STEP) - mean_log)


def unit_marks(ruler: str, radius: float) -> Floats:
    """The angles at which the ruler reads a whole number, on its way round one circle."""
    by_circle, by_angle = _per_radian(ruler, np.array([radius]))
    read = np.append(0, np.cumsum(by_circle * by_angle) * _STEP)
    wholes = np.arange(math.ceil(read[-1] - 1e-9))
    return np.asarray(np.interp(wholes, read, np.append(_ANGLES, 2 * math.pi)))
