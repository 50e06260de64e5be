"""Named ranges of values, and all their combinations. They are counted before they are made."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from zviz.core.checks import Floats, Indices, as_array, as_floats, precision_of
from zviz.core.rules.formula import Kind
from zviz.core.rules.rounded import EPSILON, Rounded
from zviz.core.rules.tokens import NAME, is_reserved
from zviz.text import quoted, significant

MAX_NAMES = 20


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
            values[name] = _made(parts)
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


def kinds_of(ranges: Ranges) -> dict[str, Kind]:
    def kind(name: str) -> Kind:
        if count_of({name: ranges[name]}) != 2:
            return "number"
        values = set(_made(ranges[name]).tolist())
        return "bit" if values == {0, 1} else "sign" if values == {-1, 1} else "number"

    return {name: kind(name) for name in ranges}


def _made(parts: Sequence[Steps | Floats]) -> Floats:
    made = [part.made() if isinstance(part, Steps) else part for part in parts]
    return made[0] if len(made) == 1 else np.concatenate(made)


def given_ranges(given: Any, role: str, limit: int) -> Ranges:
    """Ranges from a program's mapping of names to values. At most `limit` + 1 of each are read."""
    if not isinstance(given, Mapping):
        raise ValueError(f"{role} must map names to values, as in {{'w': range(1, 4)}}")
    ranges: dict[str, list[Steps | Floats]] = {}
    for name, values in given.items():
        subject = f"In the {role}: {quoted(name)}"
        if cause := name_refusal(name, ranges):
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


def name_refusal(name: object, earlier: Ranges) -> str | None:
    if not isinstance(name, str) or not re.fullmatch(NAME, name):
        return "is no name. A name starts with a letter, and has only letters, digits and _."
    if is_reserved(name):
        return "has a meaning in formulas, so it cannot be a name."
    if name in earlier:
        return "is named twice."
    return f"is past the limit of {MAX_NAMES} names." if len(earlier) == MAX_NAMES else None


def _tidied(values: Floats) -> Floats:
    """Round evenly spaced values to the decimals meant, which np.arange and np.linspace miss."""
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
