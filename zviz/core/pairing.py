"""Which entry of one argument belongs to which of another, where some of them have labels.

pandas is known only by how its objects behave, so it is not imported.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from zviz.core.checks import Indices, as_array

T = TypeVar("T")
Arguments = Mapping[str, Any]

_COUNTED = ("count", "proportion")  # the names that value_counts() gives
_NUMBERED = re.compile(r"(\D*)([0-9]{1,15})(\D*)")


@dataclass(frozen=True)
class Along:
    """Axes that count the same things, such as configurations, as (argument, axis).

    With `sampled`, those things are rows drawn from a larger frame, and keep its numbers. A plain
    RangeIndex beside them then names no rows.
    """

    axes: Sequence[tuple[str, int]]
    sampled: bool = False


def along(*names: str) -> Along:
    return Along([(name, 0) for name in names])


def broadcast(*names: str) -> list[Along]:
    """The axes along which arguments pair up if they broadcast together: their last two."""
    return [Along([(name, axis) for name in names]) for axis in (-1, -2)]


def paired(
    compute: Callable[[Arguments], T],
    arguments: Arguments,
    groups: Sequence[Along],
    numbers: Callable[[T], Any] = lambda result: result,
) -> T:
    """`compute` with all labelled arguments in the order of the first.

    An argument without labels may be in that order, in another argument's, or in the one that the
    labels had before they were sorted. It is refused where these give different `numbers`.
    """
    if not any(map(_has_labels, arguments.values())):
        return compute(arguments)
    given = {name: list(v) if isinstance(v, Iterator) else v for name, v in arguments.items()}
    doubts = []
    for group in groups:
        pairing = _Pairing(given, group)
        given = pairing.aligned(given)
        doubts += [(pairing, *each) for each in pairing.other_orders()]
    result = compute(given)
    for pairing, source, order in doubts:
        other, moved = pairing.reordered(given, order)
        if moved and not np.allclose(
            numbers(compute(other)), numbers(result), rtol=1e-9, atol=1e-13, equal_nan=True
        ):
            raise ValueError(
                f"{source} may have been sorted, and {moved[0]} has no labels, or only pandas' "
                "default ones. They could pair by label or by position, which give different "
                f"results. To pair by label, pass {source}.loc[names], with the names in the order "
                f"of {moved[0]}, and likewise all that have labels. To pair by position, pass "
                f"{source}.to_numpy()"
            )
    return result


def first_labels(*arguments: Any) -> Any:
    """The row labels of the first argument that has any, or None."""
    found = (_labels(each, 0) for each in arguments)
    return next((each for each in found if each is not None and not _is_plain(each)), None)


class _Pairing:
    """The labels along one group of axes."""

    def __init__(self, given: Arguments, group: Along) -> None:
        self._group = group
        parts = [(name, *part) for name, at in group.axes for part in _parts(given[name], at)]
        found = [(name, values, _labels(values, axis)) for name, values, axis in parts]
        found = [each for each in found if each[2] is not None]
        self._labelled = [each for each in found if not _is_plain(each[2])]
        if not self._labelled:
            return
        self._first, _, self._known = self._labelled[0]
        self._labelled = [each for each in found if self._goes_by_label(*each)]

    def _goes_by_label(self, name: str, values: Any, labels: Any) -> bool:
        known = self._known
        if labels.equals(known):
            return True
        mine, theirs = set(labels), set(known)
        # pandas gives a plain RangeIndex both to the labels 0, 1, 2 and to what has no labels.
        if _is_plain(labels) and (self._group.sampled or mine == theirs or mine.isdisjoint(theirs)):
            return False
        if mine.isdisjoint(theirs) and values.ndim == 1 and values.nunique() == 1:
            return False
        remedy = "Reindex one to the other, or pass .to_numpy() to pair by position"
        if mine != theirs:
            odd = next(each for each in (*labels, *known) if (each in mine) != (each in theirs))
            raise ValueError(
                f"the labels of {self._first} and {name} differ: one lacks {odd!r}. {remedy}"
            )
        if not (labels.is_unique and known.is_unique):
            raise ValueError(
                f"{self._first} and {name} repeat labels, in different orders. {remedy}"
            )
        return True

    def _is_labelled(self, labels: Any) -> bool:
        if labels is None or not self._labelled:
            return False
        return labels.equals(self._known) or any(labels.equals(e[2]) for e in self._labelled)

    def aligned(self, given: Arguments) -> dict[str, Any]:
        def in_order(_: str, values: Any, axis: int) -> Any:
            labels = _labels(values, axis)
            if not self._is_labelled(labels) or labels.equals(self._known):
                return values
            return values.take(labels.get_indexer(self._known), axis=axis % values.ndim)

        return self._mapped(given, in_order)

    def other_orders(self) -> list[tuple[str, Indices]]:
        """Where each of the first's labels would stand, and which argument suggests that."""
        if not self._labelled or not self._known.is_unique:
            return []
        known, orders = self._known, dict[bytes, tuple[str, Indices]]()
        for name, values, labels in self._labelled:
            for order in (labels, _before_sorting(name, values, labels)):
                if order is not None and not order.equals(known):
                    places = order.get_indexer(known)
                    orders.setdefault(places.tobytes(), (name, places))
        return list(orders.values())

    def reordered(self, given: Arguments, order: Indices) -> tuple[dict[str, Any], list[str]]:
        """The arguments with the unlabelled ones in `order`, and the names of those that moved."""
        moved = []

        def in_order(name: str, values: Any, axis: int) -> Any:
            if values is None or self._is_labelled(_labels(values, axis)):
                return values
            taken = _taken(values, order, axis, self._known)
            if taken is not values:
                moved.append(name)
            return taken

        return self._mapped(given, in_order), moved

    def _mapped(self, given: Arguments, change: Callable[[str, Any, int], Any]) -> dict[str, Any]:
        changed = dict(given)
        for name, axis in self._group.axes:
            parts = [change(name, *part) for part in _parts(changed[name], axis)]
            changed[name] = parts if _is_in_rows(changed[name], axis) else parts[0]
        return changed


def _has_labels(values: Any) -> bool:
    if isinstance(values, list | tuple):
        return any(hasattr(kind, "iloc") for kind in set(map(type, values)))
    return hasattr(values, "iloc")


def _is_in_rows(values: Any, axis: int) -> bool:
    """Whether the axis runs through a list of Series."""
    return axis in (1, -1) and isinstance(values, list | tuple) and _has_labels(values)


def _parts(values: Any, axis: int) -> list[tuple[Any, int]]:
    return [(row, 0) for row in values] if _is_in_rows(values, axis) else [(values, axis)]


def _labels(values: Any, axis: int) -> Any:
    if not hasattr(values, "iloc") or not -values.ndim <= axis < values.ndim:
        return None
    labels = values.axes[axis]
    return labels.get_level_values(0) if labels.nlevels == 1 else labels


def _is_plain(labels: Any) -> bool:
    return (getattr(labels, "start", None), getattr(labels, "step", None)) == (0, 1)


def _before_sorting(name: str, values: Any, labels: Any) -> Any:
    """The labels in their own order, if they count positions or the values were sorted."""
    counted = np.asarray(labels) if labels.dtype.kind in "iuf" else _numbers_in(labels)
    if counted is not None and (np.diff(np.sort(counted)) == 1).all():
        return labels.take(np.argsort(counted))
    if values.ndim != 1 or values.dtype.kind not in "iuf":
        return None
    in_order = values.is_monotonic_decreasing or values.is_monotonic_increasing
    # Two values are always in order, and a prior is often typed from the largest down.
    could_be_typed = counted is None and (values.size < 3 or "prior" in name)
    if in_order and values.nunique() > 1 and (values.name in _COUNTED or not could_be_typed):
        keys = np.array(list(map(str, labels))) if counted is None else counted
        return labels.take(np.argsort(keys))
    return None


def _numbers_in(labels: Any) -> Any:
    """The numbers in labels such as "model 3", or None if the labels differ in anything else."""
    first, numbers = _NUMBERED.fullmatch(str(labels[0])) if len(labels) else None, []
    for label in labels:
        match = _NUMBERED.fullmatch(str(label))
        if not (first and match and match.group(1, 3) == first.group(1, 3)):
            return None
        numbers.append(int(match[2]))
    return np.array(numbers)


def _taken(values: Any, order: Indices, axis: int, known: Any) -> Any:
    """Put `values` in `order`. Return it as it is if it cannot be, or spells out the labels."""
    if hasattr(values, "iloc"):
        fits = -values.ndim <= axis < values.ndim and values.shape[axis] == order.size
        return values.take(order, axis=axis % values.ndim) if fits else values
    if axis == 0 and not hasattr(values, "__array__") and hasattr(values, "__len__"):
        items = list(values)
        spelled = all(isinstance(each, str) for each in items) and items == list(known)
        return values if spelled or len(items) != order.size else [items[at] for at in order]
    array = as_array(values, "an argument")
    fits = -array.ndim <= axis < array.ndim and array.shape[axis] == order.size
    return array.take(order, axis) if fits else values
