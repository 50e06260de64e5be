"""Turn what a caller holds into arrays, or say what is wrong with it and what to do.

Every public function takes its arguments through here. pandas and torch are known only by how
their objects behave, so neither is imported.
"""

import math
import warnings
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
        return np.asarray(values.detach().cpu() if hasattr(values, "detach") else values)
    except (TypeError, RuntimeError) as error:
        remedy = "For a tensor, pass .detach().cpu().float()"
        raise ValueError(f"{name} cannot be read as an array ({error}). {remedy}") from None
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None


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


class Labels:
    """The labels along axes that count the same things, such as configurations.

    A Series or a frame with the labels of an earlier one is put in that one's order. With other
    labels altogether, or a plain RangeIndex, it stays as it is, and pairs by position.
    """

    def __init__(self) -> None:
        self._earlier: dict[str, Any] = {}
        self._plain: dict[str, Any] = {}

    @property
    def first(self) -> Any:
        """The labels of the first argument that had any, or None."""
        return next(iter(self._earlier.values()), None)

    def align(self, values: Any, name: str, axis: int = 0) -> Any:
        if not hasattr(values, "iloc") or not -values.ndim <= axis < values.ndim:
            return values
        labels = values.axes[axis]
        labels = labels.get_level_values(0) if labels.nlevels == 1 else labels
        self._warn_of_shuffled_numbers(labels, name)
        if _is_plain(labels):
            return values
        for other, known in self._earlier.items():
            if labels.equals(known):
                return values
            mine, theirs = set(labels), set(known)
            if mine.isdisjoint(theirs):
                continue
            remedy = "Reindex one to the other, or pass .to_numpy() to pair by position"
            if mine != theirs:
                odd = next(each for each in (*labels, *known) if (each in mine) != (each in theirs))
                raise ValueError(
                    f"the labels of {other} and {name} overlap only in part: one lacks {odd!r}. "
                    f"{remedy}"
                )
            if not (labels.is_unique and known.is_unique):
                raise ValueError(f"{other} and {name} repeat labels, in different orders. {remedy}")
            return values.take(labels.get_indexer(known), axis=axis % values.ndim)
        self._earlier.setdefault(name, labels)
        return values

    def _warn_of_shuffled_numbers(self, labels: Any, name: str) -> None:
        """pandas also gives a plain RangeIndex to the real labels 0, 1, 2."""
        if _is_plain(labels):
            self._plain.setdefault(name, labels)
        for other, known in (self._earlier if _is_plain(labels) else self._plain).items():
            if not labels.equals(known) and len(labels) == len(known) and labels.isin(known).all():
                warnings.warn(
                    f"{other} and {name} have the same labels in different orders, but one is a "
                    "plain RangeIndex, so they pair by position. To pair by label, call "
                    ".sort_index() on both",
                    stacklevel=5,
                )


def _is_plain(labels: Any) -> bool:
    return (getattr(labels, "start", None), getattr(labels, "step", None)) == (0, 1)


def aligned(**arguments: Any) -> list[Any]:
    """Arguments that broadcast together, and so pair up from their last axes."""
    columns, rows = Labels(), Labels()
    return [rows.align(columns.align(each, name, -1), name, -2) for name, each in arguments.items()]
