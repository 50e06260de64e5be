"""Reference measures on a circle about the origin, and the volume and the entropy by each."""

import math

import numpy as np

from zviz.core.checks import Floats
from zviz.core.plane.normal import Normal

# Links name a ruler by its place here.
RULERS = ("length", "halves", "angle", "prior", "uneven")

_ANGLES = np.linspace(0, 2 * math.pi, 1024, endpoint=False)
_STEP = _ANGLES[1]


def _per_radian(ruler: str, radii: Floats) -> Floats:
    """How much the ruler reads per radian, in a row for each circle and a column for each angle."""
    ones = np.ones_like(radii)
    even = {"halves": 2 * radii, "angle": ones, "prior": ones / (2 * math.pi)}.get(ruler, radii)
    return np.outer(even, 1 + 0.9 * (ruler == "uneven") * np.cos(_ANGLES))


def circle_log_volumes(radii: Floats, ruler: str = "length") -> Floats:
    return np.asarray(np.log(_per_radian(ruler, radii).sum(axis=1) * _STEP))


def circle_entropies(posterior: Normal, radii: Floats, ruler: str = "length") -> Floats:
    """The entropy of Q(·|r) on each circle, with its density taken with respect to the ruler."""
    a, b = np.outer(radii, np.cos(_ANGLES)), np.outer(radii, np.sin(_ANGLES))
    logs = posterior.log_density(a, b)
    logs -= logs.max(axis=1, keepdims=True)
    logs -= np.log(np.exp(logs).sum(axis=1, keepdims=True))
    log_densities = logs - np.log(_per_radian(ruler, radii) * _STEP)
    return np.asarray(-(np.exp(logs) * log_densities).sum(axis=1))


def unit_marks(ruler: str, radius: float) -> Floats:
    """The angles at which the ruler reads a whole number, on its way round one circle."""
    read = np.append(0, np.cumsum(_per_radian(ruler, np.array([radius]))[0]) * _STEP)
    wholes = np.arange(math.ceil(read[-1] - 1e-9))
    return np.asarray(np.interp(wholes, read, np.append(_ANGLES, 2 * math.pi)))
