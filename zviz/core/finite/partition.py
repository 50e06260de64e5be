"""The fibers of a behavior map: which configurations share a label."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats, Indices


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


def partition_by(behaviors: Iterable[Any]) -> Partition:
    """Group by label. A list, or a row of a table, counts as one label."""
    if hasattr(behaviors, "__array__"):
        array = np.asarray(behaviors)
        if array.ndim == 1 and array.size and array.dtype.kind in "iu":
            lowest = array.min()
            if int(array.max()) - int(lowest) <= 2 * array.size:
                return _partition_of_small_range(array, lowest)
        behaviors = array.tolist()
    try:
        labels = list(behaviors)
        try:
            numbers = dict.fromkeys(labels, 0)
        except TypeError:
            labels = [_hashable(label) for label in labels]
            numbers = dict.fromkeys(labels, 0)
    except TypeError:
        raise ValueError("behaviors must be a sequence of hashable labels") from None
    for number, label in enumerate(numbers):
        if isinstance(label, float | np.floating) and np.isnan(label):
            raise ValueError(f"behaviors is NaN at index {labels.index(label)}")
        numbers[label] = number
    fiber_of = np.fromiter(map(numbers.__getitem__, labels), np.intp, len(labels))
    return Partition(tuple(numbers), fiber_of)


def _hashable(label: Any) -> Any:
    if isinstance(label, list | tuple | np.ndarray):
        return tuple(_hashable(part) for part in label)
    return frozenset(label) if isinstance(label, set) else label


def _partition_of_small_range(labels: NDArray[Any], lowest: Any) -> Partition:
    """Linear time without hashing: the labels index a table."""
    slots = np.subtract(labels, lowest, dtype=np.intp, casting="unsafe")
    count = labels.size
    first_seen = np.full(slots.max() + 1, count)
    np.minimum.at(first_seen, slots, np.arange(count))
    firsts = np.sort(first_seen[first_seen < count])
    numbers = np.zeros_like(first_seen)
    numbers[slots[firsts]] = np.arange(firsts.size)
    return Partition(tuple(labels[firsts].tolist()), numbers[slots])
