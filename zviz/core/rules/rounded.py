"""Arithmetic that knows its own rounding error, so that 0.1 + 0.2 − 0.3 is 0.

Each value carries a bound on its distance from the exact result. A sum that is within its bound of
0 is 0, and comparisons and floors follow from that. A fixed tolerance would not do: it would join
10¹² with 10¹² + 1, and part 1000000.1 − 1000000 from 0.1.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from zviz.core.checks import Floats

EPSILON = 2.0**-52
_LIBRARY_ERROR = 4 * EPSILON  # of numpy's exp, log and power
_EXACT_BELOW = 2.0**53
_FACTORIALS = np.array([*(float(math.factorial(n)) for n in range(171)), math.inf])


class Rounded(NamedTuple):
    value: Floats
    error: Floats | None = None  # None for whole numbers that are exact

    @classmethod
    def of(cls, values: ArrayLike) -> "Rounded":
        """Wrap numbers that were rounded at most once."""
        value = np.asarray(values, np.float64)
        exact = _below(value, _EXACT_BELOW) and (np.rint(value) == value).all()
        return cls(value, None if exact else EPSILON * np.abs(value))

    @property
    def slack(self) -> Floats | float:
        return 0.0 if self.error is None else self.error


def truth(holds: ArrayLike) -> Rounded:
    return Rounded(np.asarray(holds, np.float64))


def add(a: Rounded, b: Rounded) -> Rounded:
    value = a.value + b.value
    if _are_exact(a, b) and _below(value, _EXACT_BELOW):
        return Rounded(value)
    return _zeroed(value, a.slack + b.slack + EPSILON * np.abs(value))


def negative(a: Rounded) -> Rounded:
    return Rounded(-a.value, a.error)


def subtract(a: Rounded, b: Rounded) -> Rounded:
    return add(a, negative(b))


def multiply(a: Rounded, b: Rounded) -> Rounded:
    value = a.value * b.value
    if _are_exact(a, b) and _below(value, _EXACT_BELOW):
        return Rounded(value)
    carried = np.abs(a.value) * b.slack + np.abs(b.value) * a.slack
    return Rounded(value, carried + EPSILON * np.abs(value))


def divide(a: Rounded, b: Rounded) -> Rounded:
    value = a.value / b.value
    size = np.abs(value)
    return Rounded(value, (a.slack + size * b.slack) / np.abs(b.value) + EPSILON * size)


def floor(a: Rounded) -> Rounded:
    return a if a.error is None else Rounded(np.floor(whole_if_near(a)))


def floor_divide(a: Rounded, b: Rounded) -> Rounded:
    return floor(divide(a, b))


def remainder(a: Rounded, b: Rounded) -> Rounded:
    return subtract(a, multiply(b, floor_divide(a, b)))


def nearest(a: Rounded) -> Rounded:
    """Round to whole numbers. A half goes away from 0, as on paper."""
    return Rounded(np.sign(a.value) * floor(add(absolute(a), Rounded.of(0.5))).value)


def power(a: Rounded, b: Rounded) -> Rounded:
    exponent = whole_if_near(b)
    value = a.value**exponent
    if _are_exact(a, b) and 0 <= exponent.min() <= exponent.max() < 99 and _below(value, 2.0**52):
        return Rounded((a.value.astype(np.int64) ** exponent.astype(np.int64)).astype(np.float64))
    base = np.where(a.value == 0, 1, np.abs(a.value))
    relative = np.abs(exponent) * a.slack / base + _LIBRARY_ERROR
    if b.error is not None:
        relative = relative + np.abs(np.log(base)) * b.error
    return Rounded(value, np.abs(value) * relative)


def root(a: Rounded) -> Rounded:
    value = np.sqrt(a.value)
    return Rounded(value, a.slack / np.where(value == 0, 1, 2 * value) + EPSILON * value)


def exp(a: Rounded) -> Rounded:
    value = np.exp(a.value)
    return Rounded(value, value * (a.slack + _LIBRARY_ERROR))


def log(a: Rounded) -> Rounded:
    value = np.log(a.value)
    return _zeroed(value, a.slack / a.value + _LIBRARY_ERROR * np.abs(value))


def log2(a: Rounded) -> Rounded:
    return divide(log(a), Rounded.of(math.log(2)))


def tanh(a: Rounded) -> Rounded:
    value = np.tanh(a.value)
    return Rounded(value, a.slack + _LIBRARY_ERROR * np.abs(value))


def relu(a: Rounded) -> Rounded:
    return greatest(a, Rounded.of(0))


def factorial(a: Rounded) -> Rounded:
    n = whole_if_near(a)
    counts = (n >= 0) & (n % 1 == 0)
    at = np.where(counts, np.minimum(n, _FACTORIALS.size - 1), 0).astype(np.intp)
    return Rounded.of(np.where(counts, _FACTORIALS[at], np.nan))


def exactly_one(a: Rounded, b: Rounded) -> Rounded:
    """The xor of 0s and 1s. Other numbers give NaN, as some would take them digit by digit."""
    x, y = whole_if_near(a), whole_if_near(b)
    return Rounded(np.where((x * x == x) & (y * y == y), x != y, np.nan))


def absolute(a: Rounded) -> Rounded:
    return Rounded(np.abs(a.value), a.error)


def sign(a: Rounded) -> Rounded:
    return Rounded(np.sign(a.value))


def either(first: Any, a: Rounded, b: Rounded) -> Rounded:
    """`a` where `first` holds, and elsewhere `b`."""
    error = None if _are_exact(a, b) else np.where(first, a.slack, b.slack)
    return Rounded(np.where(first, a.value, b.value), error)


def least(a: Rounded, b: Rounded) -> Rounded:
    return either(a.value <= b.value, a, b)


def greatest(a: Rounded, b: Rounded) -> Rounded:
    return either(a.value >= b.value, a, b)


def compare(relation: Callable[[Any, Any], Any], a: Rounded, b: Rounded) -> Any:
    return relation(a.value, b.value) if _are_exact(a, b) else relation(subtract(a, b).value, 0)


def whole_if_near(a: Rounded) -> Floats:
    if a.error is None:
        return a.value
    whole = np.rint(a.value)
    return np.where(np.abs(a.value - whole) <= a.error, whole, a.value)


def _zeroed(value: Floats, error: Floats) -> Rounded:
    real = ~(np.abs(value) < error)  # so that an overflow stays one
    return Rounded(value * real, error * real)


def _are_exact(a: Rounded, b: Rounded) -> bool:
    return a.error is None and b.error is None


def _below(values: Floats, limit: float) -> bool:
    return bool(-limit < values.min() and values.max() < limit)
