"""The fibers of a behavior map: which configurations share a label."""

import operator
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats, Indices, as_array, refuse_unordered

_PLAIN = {str, int, bool, bytes, type(None)}


@dataclass(frozen=True, eq=False)
class Partition:
    """Fibers, numbered in the order in which their labels first appear."""

    labels: tuple[Hashable, ...]
    fiber_of: Indices

    @cached_property
    def sizes(self) -> Indices:
        return np.bincount(self.fiber_of, minlength=len(self.labels))

    @cached_property
    def firsts(self) -> Indices:
        """Each fiber's first member."""
        order, ends = self._grouped
        return np.take(order, np.subtract(ends, self.sizes))

    def members(self, fiber: int) -> Indices:
        order, ends = self._grouped
        return order[ends[fiber] - self.sizes[fiber] : ends[fiber]]

    def add_up(self, values: Floats) -> Floats:
        """The sum of `values` over each fiber."""
        sums = np.bincount(self.fiber_of, weights=values, minlength=len(self.labels))
        return sums.astype(np.float64, copy=False)

    def masses(self, distribution: Floats) -> Floats:
        """Each fiber's probability, without the drift of a long running sum."""
        # Multiples of 2^-51 add exactly, and what they leave over is too small to drift.
        coarse = distribution + 2.0
        coarse -= 2.0
        return self.add_up(coarse) + self.add_up(distribution - coarse)

    @cached_property
    def _grouped(self) -> tuple[Indices, Indices]:
        order = np.argsort(self.fiber_of, kind="stable")
        order.flags.writeable = False
        return order, np.cumsum(self.sizes)


def partition_by(behaviors: Iterable[Any], name: str = "behaviors") -> Partition:
    """Group by label. A list, a tensor, or a row of a table counts as one label, by its values."""
    refuse_unordered(behaviors, name)
    if hasattr(behaviors, "__array__"):
        array = as_array(behaviors, name)
        if array.ndim == 1 and array.size and array.dtype.kind in "iu":
            lowest = array.min()
            if int(array.max()) - int(lowest) <= 2 * array.size:
                return _partition_of_small_range(array, lowest)
        if array.dtype.kind in "mM" and np.isnat(array).any():
            raise ValueError(f"{name} is NaT somewhere. Fill it, or drop it everywhere")
        behaviors = array.tolist()
    try:
        labels = list(behaviors)
        if not set(map(type, labels)) <= _PLAIN:
            labels = [_by_value(label, name, index) for index, label in enumerate(labels)]
        numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    except TypeError:
        raise ValueError(f"{name} must be a sequence of hashable labels") from None
    fiber_of = np.fromiter(map(numbers.__getitem__, labels), np.intp, len(labels))
    return Partition(tuple(numbers), fiber_of)


def _by_value(label: Any, name: str, index: int) -> Any:
    """Make a label compare by value, as a tensor would split its fiber. NaN is refused."""
    if type(label) in _PLAIN:
        return label
    if hasattr(label, "__array__") and not isinstance(label, np.generic):
        label = as_array(label, f"{name} at index {index}").tolist()
    if isinstance(label, list | tuple | set | frozenset):
        plain = set(map(type, label)) <= _PLAIN
        parts = label if plain else [_by_value(part, name, index) for part in label]
        if isinstance(label, tuple) and all(map(operator.is_, parts, label)):
            return label
        return tuple(parts) if isinstance(label, list | tuple) else frozenset(parts)
    if isinstance(same := label == label, bool | np.bool_) and same:
        return label
    raise ValueError(f"{name} is NaN at index {index}. Fill it, or drop it everywhere")


def _partition_of_small_range(labels: NDArray[Any], lowest: Any) -> Partition:
    """Group whole numbers from a small range in linear time, by using them to index a table."""
    slots = np.subtract(labels, lowest, dtype=np.intp, casting="unsafe")
    count = labels.size
    first_seen = np.full(slots.max() + 1, count)
    np.minimum.at(first_seen, slots, np.arange(count))
    firsts = np.sort(first_seen[first_seen < count])
    numbers = np.zeros_like(first_seen)
    numbers[slots[firsts]] = np.arange(firsts.size)
    return Partition(tuple(labels[firsts].tolist()), numbers[slots])
