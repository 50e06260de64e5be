"""Spaces that come from models, with every configuration enumerated."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

MAX_CONFIGURATIONS = 200_000
MAX_INPUTS = 4


@dataclass(frozen=True, eq=False)
class BehaviorMap:
    """An integer code for each configuration's behavior, and how to name a code."""

    codes: Integers
    name: Callable[[int], str] = str


@dataclass(frozen=True, eq=False)
class Space:
    """Configurations, one a row, and the behavior maps that suit them. The first is the usual."""

    parameter_names: tuple[str, ...]
    configurations: NDArray[Any] = field(repr=False)
    maps: Mapping[str, BehaviorMap] = field(repr=False)

    def __len__(self) -> int:
        return len(self.configurations)

    @cached_property
    def behaviors(self) -> tuple[str, ...]:
        """One label for each configuration."""
        usual = next(iter(self.maps.values()))
        names = {code: usual.name(code) for code in np.unique(usual.codes).tolist()}
        return tuple(map(names.__getitem__, usual.codes.tolist()))

    def name(self, index: int) -> str:
        return _written(self.configurations[index])


@dataclass(frozen=True, eq=False)
class BooleanSpace(Space):
    """Models of Boolean functions. `outputs[i, j]` is configuration i's answer on `inputs[j]`."""

    inputs: Integers = field(repr=False)
    outputs: NDArray[np.bool_] = field(repr=False)

    def shared_outputs(self, members: NDArray[np.intp]) -> list[bool | None]:
        """For each input, the answer that all of `members` give, or None if they disagree."""
        outputs = self.outputs[members]
        return [bool(each[0]) if (each == each[0]).all() else None for each in outputs.T]

    def predictions_on(self, chosen: Sequence[int]) -> BehaviorMap:
        """Only the chosen rows of the truth table count. The others are written as dots."""
        return _truth_table(self.outputs, chosen)


def count_perceptrons(inputs: int, max_weight: int) -> int:
    return _checked_count(max_weight, _checked(inputs, "inputs", MAX_INPUTS) + 1)


def count_networks(inputs: int, max_weight: int) -> int:
    return _checked_count(max_weight, 2 * (_checked(inputs, "inputs", MAX_INPUTS) + 2) + 1)


def count_grid(max_weight: int) -> int:
    return _checked_count(max_weight, 2)


def count_bit_strings(length: int) -> int:
    return _within_limit(2 ** _checked(length, "length", 64))


def perceptron_space(*, inputs: int, max_weight: int) -> BooleanSpace:
    """Every perceptron on a few inputs from {0, 1}, with integer weights and bias in −W..W.

    The output is 1 where w·x + b > 0.

    Parameters
    ----------
    inputs : int
        The number of inputs, from 1 to 4.
    max_weight : int
        W, at least 1. There are m = (2W + 1)^(inputs + 1) configurations.

    Returns
    -------
    BooleanSpace
        Its `configurations`, of shape (m, inputs + 1), has a row (w…, b) for each perceptron. Its
        `behaviors` are their m truth tables as text, with the inputs in counting order.

    Raises
    ------
    ValueError
        If an argument is no whole number in its range, or m is over 200,000.

    Examples
    --------
    >>> space = perceptron_space(inputs=2, max_weight=2)
    >>> len(space.behaviors), len(set(space.behaviors))
    (125, 14)
    >>> space.behaviors.count("0001")  # AND
    4
    """
    count_perceptrons(inputs, max_weight)
    weights, points = _lattice(-max_weight, max_weight, inputs + 1), _lattice(0, 1, inputs)
    outputs = _fires(weights, points)
    # Scaling all weights by one positive number is the symmetry that keeps the function.
    primitive = weights // np.maximum(np.gcd.reduce(weights, axis=1), 1)[:, None]
    maps = {
        "function": _truth_table(outputs, range(len(points))),
        "orbit": _orbits(weights, primitive),
    }
    return BooleanSpace((*_numbered("w", inputs), "b"), weights, maps, points, outputs)


def network_space(*, inputs: int, max_weight: int) -> BooleanSpace:
    """Two hidden threshold units, each (w…, b, v), and an output that fires if v·h + c > 0."""
    count_networks(inputs, max_weight)
    block = inputs + 2
    weights, points = _lattice(-max_weight, max_weight, 2 * block + 1), _lattice(0, 1, inputs)
    first, second, bias = weights[:, :block], weights[:, block:-1], weights[:, -1:]
    outputs = (
        sum((unit[:, -1:] * _fires(unit[:, :-1], points) for unit in (first, second)), bias) > 0
    )
    maps = {
        "function": _truth_table(outputs, range(len(points))),
        "orbit": _orbits(weights, np.hstack([second, first, bias]), swap=True),
    }
    names = [f"{name} of unit {u}" for u in (1, 2) for name in (*_numbered("w", inputs), "b", "v")]
    return BooleanSpace((*names, "c"), weights, maps, points, outputs)


def grid_space(*, max_weight: int) -> Space:
    count_grid(max_weight)
    points = _lattice(-max_weight, max_weight, 2)
    a, b = points.T
    maps = {
        "sum": BehaviorMap(a + b, _signed),
        "product": BehaviorMap(a * b, _signed),
        "sign": BehaviorMap(np.sign(a * b), lambda sign: ("0", "+", "−")[sign]),
        "orbit": _orbits(points, points[:, ::-1], swap=True),
    }
    return Space(("a", "b"), points, maps)


class BitStringSpace(Space):
    def name(self, index: int) -> str:
        return "".join(map(str, self.configurations[index]))


def bit_string_space(*, length: int) -> Space:
    count_bit_strings(length)
    bits = _lattice(0, 1, length)
    ones = bits.sum(axis=1)
    maps = {
        "count": BehaviorMap(ones),
        "majority": BehaviorMap(np.sign(2 * ones - length), lambda sign: ("tie", "1", "0")[sign]),
        "parity": BehaviorMap(ones % 2, lambda odd: "odd" if odd else "even"),
    }
    return BitStringSpace(_numbered("bit ", length), bits, maps)


def _checked(value: int, name: str, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= value <= high:
        raise ValueError(f"{name} must be a whole number from 1 to {high:,}, not {value!r}")
    return int(value)


def _checked_count(max_weight: int, parameters: int) -> int:
    values = 2 * _checked(max_weight, "max_weight", MAX_CONFIGURATIONS) + 1
    return _within_limit(values**parameters)


def _within_limit(count: int) -> int:
    if count > MAX_CONFIGURATIONS:
        raise ValueError(
            f"This space would have {count:,} configurations, "
            f"and the limit is {MAX_CONFIGURATIONS:,}."
        )
    return count


def _lattice(low: int, high: int, dimensions: int) -> Integers:
    """All integer points in counting order. Links refer to rows, so the order is fixed."""
    shape = (int(high) - int(low) + 1,) * dimensions
    return np.indices(shape, dtype=np.int64).reshape(dimensions, -1).T + low


def _fires(weights: Integers, points: Integers) -> NDArray[np.bool_]:
    return weights[:, :-1] @ points.T + weights[:, -1:] > 0


def _truth_table(outputs: NDArray[np.bool_], rows: Sequence[int]) -> BehaviorMap:
    codes = sum(
        (outputs[:, row].astype(np.int64) << row for row in rows), np.zeros(len(outputs), np.int64)
    )
    width = range(outputs.shape[1])
    return BehaviorMap(
        codes, lambda code: "".join(str(code >> row & 1) if row in rows else "·" for row in width)
    )


def _orbits(points: Integers, images: Integers, *, swap: bool = False) -> BehaviorMap:
    """An orbit is named after one member: the image, or under a swap the earlier of the two."""
    reach = int(points.max())
    shape = (2 * reach + 1,) * points.shape[1]
    rows = np.ravel_multi_index(tuple((images + reach).T), shape).astype(np.int64)
    codes = np.minimum(rows, np.arange(len(points))) if swap else rows
    return BehaviorMap(codes, lambda row: f"[{_written(points[row])}]")


def _numbered(prefix: str, count: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{number}" for number in range(1, count + 1))


def _signed(value: int) -> str:
    return str(value).replace("-", "−")


def _written(values: Integers) -> str:
    return ",".join(map(_signed, values.tolist()))
