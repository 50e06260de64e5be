"""Turn a caller's numbers into arrays, or say what is wrong with them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

SUM_TOLERANCE = 1e-9


def as_floats(values: ArrayLike, name: str) -> Floats:
    """Real numbers of any shape. Text, complex numbers and NaN are refused."""
    try:
        given = np.asarray(values)
        if given.dtype.kind not in "biufO":
            raise TypeError
        floats = given.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must hold real numbers only") from None
    if floats.size and np.isnan(floats.min()):
        where = f" at index {np.isnan(floats).argmax()}" if floats.ndim == 1 else ""
        raise ValueError(f"{name} is NaN{where}")
    return floats


def as_distribution(values: ArrayLike, name: str) -> Floats:
    """A flat list of probabilities that sums to 1. Nothing is rescaled."""
    masses = as_floats(values, name)
    if masses.ndim != 1:
        raise ValueError(f"{name} must be one-dimensional, but has shape {masses.shape}")
    if masses.size == 0:
        raise ValueError(f"{name} is empty")
    lowest = masses.argmin()
    if masses[lowest] < 0:
        raise ValueError(f"{name} is negative at index {lowest}: {masses[lowest]:g}")
    with np.errstate(over="ignore"):
        total = masses.sum()
    if np.isinf(total):
        raise ValueError(f"{name} must sum to 1, but its sum is infinite")
    if abs(total - 1) > SUM_TOLERANCE:
        raise ValueError(f"{name} is not normalized: it must sum to 1, but sums to {total:.12g}")
    return masses
