"""Named ranges of values, and all their combinations. They are counted before they are made."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any

import numpy as np

from zviz.core.checks import Floats, Indices, as_array, as_floats, precision_of
from zviz.core.rules.formula import NAME, NUMBER, is_reserved
from zviz.core.rules.mistakes import Typed
from zviz.core.rules.rounded import EPSILON, Rounded
from zviz.text import quoted, significant

MAX_NAMES = 20

_HEAD = re.compile(rf"(?:^|[,;\s])\s*({NAME})(?:\s+in\b|\s*[∈=:])", re.IGNORECASE)
_VALUE = rf"([-+−–]?)\s*({NUMBER})(?:\s*/\s*({NUMBER}))?"
_ITEM = re.compile(
    rf"{_VALUE}(?:\s*(?:\.\.\.?|…|to)\s*{_VALUE}(?:\s*(?:step|by)\s*{_VALUE})?)?", re.IGNORECASE
)
_PIECE = re.compile(r"[^,;\[\]{}()\s][^,;\[\]{}()]*")
_DECIMAL_COMMA = re.compile(r"\d,\d+\s*(?:\.\.|step)|(?:\.\.|step)\s*\S?\d+,\d")
_HOW = "Write w in 1..3, or w in 0..1 step 0.25, or w in [1, 2, 5]."


@dataclass(frozen=True)
class Steps:
    """Evenly spaced values, not yet made."""

    start: Fraction
    step: Fraction
    count: int

    def made(self) -> Floats:
        unit, places = math.lcm(self.start.denominator, self.step.denominator), self.count
        if unit * (1 + abs(self.start) + abs(self.step) * places) >= 2**52:
            return float(self.start) + float(self.step) * np.arange(places, dtype=np.float64)
        # One division of exact numbers, so that the third step of 0.1 is the float 0.3.
        return (int(self.start * unit) + int(self.step * unit) * np.arange(places)) / unit


Ranges = Mapping[str, Sequence[Steps | Floats]]


@dataclass(frozen=True, eq=False)
class Lattice:
    """Every combination of the values, with the last name running fastest."""

    values: Mapping[str, Floats]

    @classmethod
    def of(cls, ranges: Ranges, role: str) -> "Lattice":
        values = {}
        for name, parts in ranges.items():
            made = [part.made() if isinstance(part, Steps) else part for part in parts]
            values[name] = made[0] if len(made) == 1 else np.concatenate(made)
            _check_distinct(values[name], f"In the {role}: {quoted(name)}")
        return cls(values)

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.values.values()))

    def __len__(self) -> int:
        return math.prod(self.shape)

    def at(self, rows: Indices) -> dict[str, Floats]:
        places = np.unravel_index(rows, self.shape) if self.values else ()
        return {name: self.values[name][at] for name, at in zip(self.values, places, strict=True)}

    def rounded(self, rows: Indices) -> dict[str, Rounded]:
        return {name: Rounded.of(column) for name, column in self.at(rows).items()}


def count_of(ranges: Ranges) -> int:
    def count(part: Steps | Floats) -> int:
        return part.count if isinstance(part, Steps) else len(part)

    return math.prod(sum(map(count, parts)) for parts in ranges.values())


def typed_ranges(typed: Typed) -> Ranges:
    """From a text such as "w in 1..3, b in 0..1 step 0.25, c in [1, 2, 5]"."""
    text, heads = typed.text, list(_HEAD.finditer(typed.text))
    if before := text[: heads[0].start() if heads else None].strip():
        start = text.index(before)
        raise typed.mistake(
            f"{{}} is not a name with its values. {_HOW}", start, start + len(before)
        )
    if comma := _DECIMAL_COMMA.search(text):
        advice = "Write decimals with a point, or add a space."
        raise typed.mistake(f"the comma in {{}} is ambiguous. {advice}", *comma.span())
    ranges: dict[str, list[Steps]] = {}
    for head, end in zip(heads, [*(each.start() for each in heads[1:]), len(text)], strict=False):
        if cause := _refusal(head[1], ranges):
            raise typed.mistake(f"{{}} {cause}", *head.span(1))
        pieces = _PIECE.finditer(text, head.end(), end)
        ranges[head[1]] = [_steps(typed, piece.start(), piece[0].rstrip()) for piece in pieces]
        if not ranges[head[1]]:
            raise typed.mistake(f"{{}} has no values. {_HOW}", *head.span(1))
    return ranges


def given_ranges(given: Any, role: str, limit: int) -> Ranges:
    """From a program's mapping of names to values. No more than `limit` + 1 are read of each."""
    if not isinstance(given, Mapping):
        raise ValueError(f"{role} must map names to values, as in {{'w': range(1, 4)}}")
    ranges: dict[str, list[Steps | Floats]] = {}
    for name, values in given.items():
        subject = f"In the {role}: {quoted(name)}"
        if cause := _refusal(name, ranges):
            raise ValueError(f"{subject} {cause}")
        if isinstance(values, range) and values and max(map(abs, (values[0], values[-1]))) < 1e300:
            count = (values[-1] - values[0]) // values.step + 1
            ranges[name] = [Steps(Fraction(values[0]), Fraction(values.step), count)]
            continue
        if not isinstance(values, Iterable) or isinstance(values, str | bytes | Mapping):
            raise ValueError(f"{subject} needs a list of numbers.")
        listed: Any = values if hasattr(values, "__array__") else list(islice(values, limit + 1))
        array = as_array(listed, subject)
        # 0.1 as a float32 means 0.1, and not 0.10000000149.
        coarse = precision_of(array) > EPSILON and array.size <= limit
        numbers = as_floats(array.astype(str).astype(float) if coarse else array, subject)
        if numbers.ndim != 1 or not numbers.size or not np.isfinite(numbers).all():
            raise ValueError(f"{subject} needs a flat list of one or more finite numbers.")
        ranges[name] = [_tidied(numbers) if numbers.size <= limit else numbers]
    return ranges


def _refusal(name: object, earlier: Ranges) -> str | None:
    if not isinstance(name, str) or not re.fullmatch(NAME, name):
        return "is no name. A name starts with a letter, and has only letters, digits and _."
    if is_reserved(name):
        return "has a meaning in formulas, so it cannot be a name."
    if name in earlier:
        return "is named twice."
    return f"is past the limit of {MAX_NAMES} names." if len(earlier) == MAX_NAMES else None


def _steps(typed: Typed, start: int, text: str) -> Steps:
    span, item = (start, start + len(text)), _ITEM.fullmatch(text)
    if not item:
        raise typed.mistake(f"{{}} is neither a number nor a range. {_HOW}", *span)

    def value(sign: str, top: str, bottom: str | None) -> Fraction:
        if bottom and not Fraction(bottom):
            raise typed.mistake("{} divides by zero.", *span)
        size = Fraction(top) / Fraction(bottom or 1)
        if size and not 1e-300 < size < 1e300:
            raise typed.mistake("{} is too large or too small to compute with.", *span)
        return size if sign in ("", "+") else -size

    parts = [item.groups()[at:to] for at, to in pairwise(range(0, 10, 3))]
    first, *rest = (value(*each) for each in parts if each[1])
    last, step = rest[0] if rest else first, rest[1] if len(rest) > 1 else Fraction(1)
    if not step or (last - first) / step < 0:
        raise typed.mistake("the steps of {} never lead to its end.", *span)
    if len(rest) == 1 and (last - first) % 1:
        raise typed.mistake("{} needs a step, as in 0..1 step 0.25.", *span)
    return Steps(first, step, (last - first) // step + 1)


def _tidied(values: Floats) -> Floats:
    """np.arange and np.linspace leave their values many roundings away from the decimals meant."""
    scale = np.abs(values).max()
    if values.size < 3 or not 1e-9 < scale < 1e9 or np.ptp(np.diff(values)) > 1e-12 * scale:
        return values
    decimals = values.round(8 - math.floor(math.log10(scale))) + 0.0
    return decimals if np.abs(decimals - values).max() < 1e-13 * scale else values


def _check_distinct(values: Floats, subject: str) -> None:
    ordered = values if (values[1:] > values[:-1]).all() else np.sort(values)
    gaps = np.diff(ordered)
    # Fractions are named by 12 digits, and two configurations never share a name.
    near = np.flatnonzero(gaps < 1)
    same = near[gaps[near] <= 1e-11 * np.abs(ordered[near])]
    if same.size:
        raise ValueError(f"{subject} takes the value {significant(ordered[same[0]])} twice.")
