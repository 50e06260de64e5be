"""Names that say what a configuration is, and what a behavior predicts."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats
from zviz.core.rules.behaviors import Behaviors
from zviz.core.rules.lattice import Lattice

_LONGEST = 100
_MOST_PARTS = 50  # more would not fit a name


def written(value: float, digits: int = 12) -> str:
    text = f"{value + 0.0:.0f}" if value % 1 == 0 and abs(value) < 1e16 else f"{value:.{digits}g}"
    return text.replace("e-0", "e-").replace("-", "−")


def configuration_name(names: Iterable[str], values: Iterable[float], index: int) -> str:
    parts = (f"{name}={written(value)}" for name, value in zip(names, values, strict=True))
    return _fitted(" ".join(parts), index)


def behavior_name(behaviors: Behaviors, fiber: int) -> str:
    """A name that no other fiber has. One that had to be cut short ends in its fiber's number."""
    row, inputs = behaviors.predictions[fiber], behaviors.inputs
    if behaviors.are_yes_or_no and inputs.values:
        return _fitted(_where(row.astype(np.bool_, copy=False), inputs), fiber)
    if behaviors.formula.tree.is_condition:
        return "yes" if row[0] else "no"
    between = "," if row.size == len(inputs) else "…"
    values = between.join(written(each, behaviors.digits) for each in row.tolist())
    return _fitted(f"({values})" if row.size > 1 else values, fiber, whole=row.size == len(inputs))


def _fitted(text: str, number: int, *, whole: bool = True) -> str:
    return text if whole and len(text) <= _LONGEST else f"{text[:_LONGEST]}… #{number + 1}"


def _where(yes: NDArray[np.bool_], inputs: Lattice) -> str:
    """The inputs on which a behavior says yes: as a condition where there is a simple one."""
    if yes.all() or not yes.any():
        return "always yes" if yes[0] else "always no"
    for join, holds in ((" and ", yes), (" or ", ~yes)):
        table, axes = holds.reshape(inputs.shape), range(len(inputs.shape))
        shadows = [np.asarray(table.any(axis=tuple(set(axes) - {axis}))) for axis in axes]
        if math.prod(each.sum() for each in shadows) != holds.sum():
            continue
        # The yeses fill a box, or else the noes do, and then yes is outside it on any axis.
        conditions = [
            _runs(name, values, shadow if holds is yes else ~shadow)
            for (name, values), shadow in zip(inputs.values.items(), shadows, strict=True)
            if not shadow.all()
        ]
        nested = holds is yes and len(conditions) > 1
        return join.join(f"({each})" if nested and " or " in each else each for each in conditions)
    rare = 2 * yes.sum() <= yes.size
    points = zip(*inputs.at(np.flatnonzero(yes == rare)[:_MOST_PARTS]).values(), strict=True)
    listed = " ".join(f"({','.join(map(written, point))})" for point in points)
    return f"{'yes' if rare else 'no'} at {listed}"


def _runs(name: str, values: Floats, holds: NDArray[np.bool_]) -> str:
    order = np.argsort(values, kind="stable")
    edges = np.flatnonzero(np.diff(holds[order], prepend=False, append=False))[: 2 * _MOST_PARTS]

    def run(start: int, end: int) -> str:
        low, high = written(values[order[start]]), written(values[order[end - 1]])
        if values.size > 2 and (start == 0 or end == values.size):
            return f"{name} ≥ {low}" if start else f"{name} ≤ {high}"
        return f"{name} = {low}" if end == start + 1 else f"{low} ≤ {name} ≤ {high}"

    return " or ".join(map(run, edges[::2], edges[1::2]))
