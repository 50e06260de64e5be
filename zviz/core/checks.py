"""Turn what a caller holds into arrays, or say what is wrong with it and what to do.

Every public function takes its arguments through here. pandas, polars and torch are known only by
how their objects behave, so none is imported.
"""

import math
from collections.abc import Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

SUM_TOLERANCE = 1e-9
_LOOSEST_SUM = 0.01


def refuse_unordered(values: object, name: str) -> None:
    if isinstance(values, Mapping):
        raise ValueError(f"{name} is a dict. Pass a list in order, or pandas.Series({name})")
    if isinstance(values, Set) and not hasattr(values, "mapping"):  # a dict's keys have an order
        raise ValueError(f"{name} is a set, which has no order. Pass a list")


def as_array(values: Any, name: str) -> NDArray[Any]:
    refuse_unordered(values, name)
    parts = values if isinstance(values, list | tuple) else [values]
    # numpy would use the value under a mask.
    if any(hasattr(kind, "mask") for kind in set(map(type, parts))):
        for part in parts:
            if isinstance(part, np.ma.MaskedArray) and np.ma.is_masked(part):
                raise ValueError(f"{name} has a masked entry. Fill it, or drop it everywhere")
    try:
        array = np.asarray(values.detach().cpu() if hasattr(values, "detach") else values)
    except (TypeError, RuntimeError) as error:
        remedy = "For a tensor, pass .detach().cpu().float()"
        raise ValueError(f"{name} cannot be read as an array ({error}). {remedy}") from None
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None
    # In a column, as polars and pandas hand one over, None stands for a value that is missing.
    if array.dtype == object and hasattr(values, "__array__"):
        for index, each in enumerate(array.flat):
            if each is None:
                row = index * len(array) // array.size if array.ndim else 0
                raise ValueError(
                    f"{name} is missing (null) at index {row}. Fill it, or drop it everywhere"
                )
    return array


def precision_of(array: NDArray[Any]) -> float:
    """The relative rounding error of its type."""
    return float(np.finfo(array.dtype if array.dtype.kind == "f" else np.float64).eps)


def as_floats(values: ArrayLike, name: str) -> Floats:
    """Real numbers of any shape. Text, complex numbers and NaN are refused."""
    given = as_array(values, name)
    try:
        if given.dtype.kind not in "biufO":
            raise TypeError
        floats = given.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must hold real numbers only, with none missing") from None
    if floats.size and np.isnan(floats.min()):
        where = f" at index {np.isnan(floats).argmax()}" if floats.ndim == 1 else ""
        raise ValueError(f"{name} is NaN{where}. Fill it, or drop it everywhere")
    return floats


def as_distribution(values: ArrayLike, name: str) -> Floats:
    """A flat list of probabilities that sums to 1, as nearly as its type can.

    Only the rounding of a type coarser than float64 is divided out.
    """
    given = as_array(values, name)
    masses = as_floats(given, name)
    if masses.ndim != 1:
        raise ValueError(
            f"{name} must be one-dimensional, but has shape {masses.shape}. Pick a row or a column"
        )
    if masses.size == 0:
        raise ValueError(f"{name} is empty")
    lowest = masses.argmin()
    if masses[lowest] < 0:
        raise ValueError(
            f"{name} is negative at index {lowest}: {masses[lowest]:g}. If it holds logits or "
            "logarithms, turn them into probabilities"
        )
    with np.errstate(over="ignore"):
        total = masses.sum()
    if np.isinf(total):
        raise ValueError(f"{name} must sum to 1, but its sum is infinite")
    rounding = min(_LOOSEST_SUM, precision_of(given) * (4 + math.sqrt(masses.size)))
    if abs(total - 1) > max(SUM_TOLERANCE, rounding):
        raise ValueError(
            f"{name} is not normalized: it must sum to 1, but sums to {total:.12g}. If it holds "
            "weights, counts or rounded numbers, divide it by its sum"
        )
    return masses / total if rounding > SUM_TOLERANCE else masses
