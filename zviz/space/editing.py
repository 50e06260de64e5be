"""Changes to the shape of a hand-made space. Each returns a new scenario."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from zviz.core.checks import SUM_TOLERANCE
from zviz.space.scenario import BOARD_CONFIGURATIONS, Scenario
from zviz.text import parse_number, quoted, typeable

MAP_RULES = {
    "hand": "By hand",
    "identity": "Identity",
    "constant": "Constant",
    "blocks": "Equal blocks",
    "mod": "Index mod k",
}


def regrouped(scenario: Scenario, rule: str, groups: int) -> Scenario:
    """The same P and Q under another behavior map. Risks belong to the hand-made behaviors."""
    if rule == "hand":
        return scenario
    size = len(scenario)
    groups = min(groups, size)
    behaviors = {
        "identity": scenario.names,
        "constant": ("all",) * size,
        "blocks": tuple(f"block {index * groups // size + 1}" for index in range(size)),
        "mod": tuple(f"≡{index % groups}" for index in range(1, size + 1)),
    }[rule]
    return replace(scenario, behaviors=behaviors, risks=())


def with_configuration(scenario: Scenario, *, name: str = "", behavior: str) -> Scenario:
    """One more configuration, with an even share of P and of Q; the others shrink in proportion."""
    size = len(scenario) + 1
    if size > BOARD_CONFIGURATIONS:
        raise ValueError(f"The board holds up to {BOARD_CONFIGURATIONS} configurations.")

    def shared(masses: Sequence[float]) -> tuple[float, ...]:
        return (*(mass * (size - 1) / size for mass in masses), 1 / size)

    return replace(
        scenario,
        names=(*scenario.names, name or unused_name(scenario.names, first=size)),
        behaviors=(*scenario.behaviors, behavior),
        prior=shared(scenario.prior),
        posterior=shared(scenario.posterior),
    )


def without_configuration(scenario: Scenario, name: str) -> Scenario:
    """The others grow in proportion, or evenly if they had nothing."""
    kept = [index for index, other in enumerate(scenario.names) if other != name]
    if not kept:
        raise ValueError(f"{quoted(name)} is the last configuration, and a space needs one.")

    def rescaled(masses: Sequence[float]) -> tuple[float, ...]:
        total = math.fsum(masses[index] for index in kept)
        return tuple(masses[index] / total if total else 1 / len(kept) for index in kept)

    behaviors = tuple(scenario.behaviors[index] for index in kept)
    return Scenario(
        names=tuple(scenario.names[index] for index in kept),
        behaviors=behaviors,
        prior=rescaled(scenario.prior),
        posterior=rescaled(scenario.posterior),
        risks=tuple(pair for pair in scenario.risks if pair[0] in behaviors),
    )


def unused_name(taken: Sequence[str], *, first: int) -> str:
    return next(name for number in count(first) if (name := f"θ{number}") not in taken)


class UnnormalizedError(ValueError):
    """A column of typed probabilities is fine, but for its sum."""


def typed_rows(scenario: Scenario) -> list[dict[str, str]]:
    cells = zip(scenario.names, scenario.behaviors, scenario.prior, scenario.posterior, strict=True)
    return [
        {"configuration": name, "behavior": k, "prior": typeable(p), "posterior": typeable(q)}
        for name, k, p, q in cells
    ]


def from_typed_rows(
    rows: Sequence[Mapping[str, str]],
    *,
    like: Scenario,
    rescale: bool = False,
    formerly: Mapping[str, str] | None = None,
) -> Scenario:
    """The scenario in the Build page's table. Blank cells of a new row get working values.

    `formerly` has the earlier behavior of each configuration that the edits just before moved.
    """
    if not 1 <= len(rows) <= BOARD_CONFIGURATIONS:
        raise ValueError(f"The table needs 1 to {BOARD_CONFIGURATIONS} rows, not {len(rows)}.")
    names = [row["configuration"] for row in rows]
    for index, name in enumerate(names):
        names[index] = name or unused_name(names, first=index + 1)
    behaviors = tuple(row["behavior"] or like.behaviors[-1] for row in rows)
    columns = {}
    for column in ("prior", "posterior"):
        # A cell is shown without the noise of rounding, and keeps its value if it is left alone.
        shown = {typeable(mass): mass for mass in getattr(like, column)}
        masses = [
            shown.get(row[column]) or _typed_mass(row[column], number, column)
            for number, row in enumerate(rows, 1)
        ]
        total = math.fsum(masses)
        if total == 0:
            raise ValueError(f"The {column} is 0 everywhere.")
        if abs(total - 1) <= SUM_TOLERANCE:
            total = 1
        elif not rescale:
            raise UnnormalizedError(f"The {column} adds up to {total:.10g}, not 1.")
        columns[column] = tuple(mass / total for mass in masses)
    risks = _carried_risks(like, names, behaviors, formerly or {})
    return Scenario(names=tuple(names), behaviors=behaviors, risks=risks, **columns)


def _carried_risks(
    old: Scenario, names: Sequence[str], behaviors: Sequence[str], formerly: Mapping[str, str]
) -> tuple[tuple[str, float], ...]:
    """A behavior was renamed if all of its members, and no others, now share another label."""
    risks = {label: risk for label, risk in old.risks if label in behaviors}
    now = dict(zip(old.names if len(names) == len(old) else names, behaviors, strict=True))
    was = dict(zip(old.names, old.behaviors, strict=True))
    for label, risk in old.risks:
        heirs = {now[name] for name in was if was[name] == label and name in now}
        if label not in behaviors and len(heirs) == 1:
            heir = heirs.pop()
            members = (name for name in was if heir in (was[name], now.get(name)))
            if all(label in (was[name], formerly.get(name)) for name in members):
                risks.setdefault(heir, risk)
    return tuple(risks.items())


def moved_rows(before: Scenario, after: Scenario) -> dict[str, str]:
    """The earlier behavior of each configuration that now has another."""
    was = dict(zip(before.names, before.behaviors, strict=True))
    now = zip(after.names, after.behaviors, strict=True)
    return {name: was[name] for name, label in now if was.get(name, label) != label}


def with_typed_risks(scenario: Scenario, typed: Mapping[str, str]) -> Scenario:
    """A blank text removes a behavior's risk."""
    risks = ((k, parse_number(typed[k])) for k in scenario.fiber_labels if typed.get(k))
    return replace(scenario, risks=tuple(risks))


def _typed_mass(text: str, row: int, column: str) -> float:
    try:
        mass = parse_number(text or "0")
    except ValueError as error:
        raise ValueError(f"Row {row}, {column}: {error}") from None
    if not 0 <= mass <= 1e300:
        cause = "negative" if mass < 0 else "too large"
        raise ValueError(f"Row {row}, {column}: {quoted(text)} is {cause}.")
    return mass
