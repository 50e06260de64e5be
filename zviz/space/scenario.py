"""A finite space with its prior, posterior and behavior map: immutable, and checked once."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from zviz.core.checks import Floats, as_distribution
from zviz.core.finite.spaces import MAX_CONFIGURATIONS
from zviz.core.finite.split import Decomposition, decompose
from zviz.text import quoted

BOARD_CONFIGURATIONS = 48
MAX_LABEL_LENGTH = 120

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_COLUMNS = ("names", "behaviors", "prior", "posterior")


@dataclass(frozen=True, kw_only=True)
class Scenario:
    names: tuple[str, ...]
    behaviors: tuple[str, ...]
    prior: tuple[float, ...]
    posterior: tuple[float, ...]
    risks: tuple[tuple[str, float], ...] = ()  # (behavior, risk), for those that have one

    def __post_init__(self) -> None:
        if not 1 <= len(self) <= MAX_CONFIGURATIONS:
            raise ValueError(
                f"A space needs 1 to {MAX_CONFIGURATIONS:,} configurations, not {len(self):,}."
            )
        if any(len(getattr(self, column)) != len(self) for column in _COLUMNS):
            raise ValueError("Each configuration needs one name, behavior, prior and posterior.")
        for name in self.names:
            check_label(name, "configuration")
        for behavior in self.behaviors:
            check_label(behavior, "behavior")
        if len(set(self.names)) < len(self):
            repeated = Counter(self.names).most_common(1)[0][0]
            raise ValueError(f"Two configurations are named {quoted(repeated)}.")
        for column in ("prior", "posterior"):
            given = getattr(self, column)
            if not set(map(type, given)) <= {int, float, np.float64}:
                raise ValueError(f"The {column} must hold numbers only.")
            masses = as_distribution(given, f"The {column}") + 0.0
            object.__setattr__(self, column, tuple(masses.tolist()))
        object.__setattr__(self, "risks", self._checked_risks())

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def split(self) -> Decomposition:
        return decompose(posterior=self.posterior, prior=self.prior, behaviors=self.behaviors)

    @property
    def fiber_labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.behaviors))

    @property
    def fiber_risks(self) -> Floats | None:
        """Each fiber's risk, with NaN for one that has none. None if no fiber has one."""
        risks = dict(self.risks)
        return np.array([risks.get(each, np.nan) for each in self.fiber_labels]) if risks else None

    def name(self, index: int) -> str:
        return self.names[index]

    def label(self, fiber: int) -> str:
        return str(self.split.partition.labels[fiber])

    def to_json(self) -> dict[str, Any]:
        columns = {column: list(getattr(self, column)) for column in _COLUMNS}
        return {**columns, "risks": [list(pair) for pair in self.risks]}

    @classmethod
    def from_json(cls, data: object) -> "Scenario":
        if not isinstance(data, Mapping):
            raise ValueError("The scenario is missing.")
        for column in _COLUMNS:
            if not isinstance(data.get(column), list):
                raise ValueError(f"The scenario lacks the list {quoted(column)}.")
        risks = data.get("risks", [])
        if not (
            isinstance(risks, list)
            and all(isinstance(pair, list) and len(pair) == 2 for pair in risks)
        ):
            raise ValueError("The risks must be pairs of a behavior and a number.")
        columns = {column: tuple(data[column]) for column in _COLUMNS}
        return cls(**columns, risks=tuple(map(tuple, risks)))

    def _checked_risks(self) -> tuple[tuple[str, float], ...]:
        used = set(self.behaviors)
        risks = {}
        for behavior, risk in self.risks:
            if not isinstance(behavior, str) or behavior not in used:
                raise ValueError(f"There is a risk for {quoted(behavior)}, but no such behavior.")
            if behavior in risks:
                raise ValueError(f"Behavior {quoted(behavior)} has two risks.")
            if isinstance(risk, bool) or not isinstance(risk, int | float) or not 0 <= risk <= 1:
                given = quoted(risk).replace(".0”", "”")
                raise ValueError(
                    f"The risk of {quoted(behavior)} must be from 0 to 1, not {given}."
                )
            risks[behavior] = float(risk)
        return tuple((label, risks[label]) for label in self.fiber_labels if label in risks)


def check_label(label: object, kind: str) -> None:
    if not isinstance(label, str) or not label.strip():
        raise ValueError(f"Each {kind} needs a name, as text.")
    if len(label) > MAX_LABEL_LENGTH:
        raise ValueError(f"The name {quoted(label)} is over {MAX_LABEL_LENGTH} characters long.")
    if _UNPRINTABLE.search(label):
        raise ValueError(f"The name {quoted(label)} holds a control character.")


def numbered_names(count: int) -> tuple[str, ...]:
    return tuple(f"θ{number}" for number in range(1, count + 1))
