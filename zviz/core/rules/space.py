"""A space from ranges and formulas, refused by arithmetic where it would cost too much."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats
from zviz.core.finite.spaces import MAX_CONFIGURATIONS, BehaviorMap, Space
from zviz.core.rules.behaviors import Behaviors, behaviors_of, values_of
from zviz.core.rules.evaluation import loses_to_underflow, place_of
from zviz.core.rules.formula import Formula, Kind
from zviz.core.rules.lattice import Lattice, Ranges, count_of, given_ranges, kinds_of
from zviz.core.rules.mistakes import Typed
from zviz.core.rules.naming import behavior_name, configuration_name
from zviz.core.rules.parser import parse
from zviz.text import quoted, significant

MAX_PAIRS = 10**7
MAX_OPERATIONS = 12 * 10**7
_GROUPING = 5  # operations that it takes to group a pair, at worst


@dataclass(frozen=True, eq=False)
class RuleSpace(Space):
    """Each of its `maps` comes from a formula, whose results are in `found`."""

    grid: Lattice = field(repr=False)
    found: Mapping[str, Behaviors] = field(repr=False)

    def name(self, index: int) -> str:
        return configuration_name(self.parameter_names, self.configurations[index].tolist(), index)


@dataclass(frozen=True, eq=False)
class Plan:
    """A rule that has been read and found affordable. Nothing of its size exists yet."""

    parameters: Ranges
    inputs: Ranges
    maps: Mapping[str, Formula]
    target: Formula | None = None
    weights: Mapping[str, Formula] = field(default_factory=dict)

    def __post_init__(self) -> None:
        count, inputs = count_of(self.parameters), count_of(self.inputs)
        _within(count, MAX_CONFIGURATIONS, "configurations")
        _within(count * inputs, MAX_PAIRS, "pairs of a configuration and an input")
        _within(self.operations, MAX_OPERATIONS, "operations to compute")

    @property
    def operations(self) -> int:
        count, inputs = count_of(self.parameters), count_of(self.inputs)
        each_pair = sum(formula.operations + _GROUPING for formula in self.maps.values())
        each_input = self.target.operations + count if self.target else 0
        each_configuration = sum(formula.operations for formula in self.weights.values())
        return count * (inputs * each_pair + each_configuration) + inputs * each_input

    def space(self) -> RuleSpace:
        grid, inputs = Lattice.of(self.parameters, "parameters"), Lattice.of(self.inputs, "inputs")
        (usual, formula), *others = self.maps.items()
        found = {usual: behaviors_of(formula, grid, inputs, self.target)}
        for key, other in others:
            found[key] = behaviors_of(
                other, grid, inputs if other.names & {*self.inputs} else Lattice({})
            )
        maps = {
            key: BehaviorMap(each.partition.fiber_of.astype(np.int64), partial(behavior_name, each))
            for key, each in found.items()
        }
        table = np.column_stack([*grid.at(np.arange(len(grid))).values()])
        whole = all(np.abs(v).max() < 2**53 and not (v % 1).any() for v in grid.values.values())
        configurations = table.astype(np.int64) if whole else table
        return RuleSpace(tuple(grid.values), configurations, maps, grid, found)


def names_of(parameters: Ranges, inputs: Ranges) -> dict[str, Kind]:
    if not parameters:
        raise ValueError("A rule needs at least one parameter, such as w in 1..3.")
    for name in parameters.keys() & inputs.keys():
        raise ValueError(f"{quoted(name)} is both a parameter and an input. Rename one of them.")
    return kinds_of({**parameters, **inputs})


def distribution_of(formula: Formula | None, grid: Lattice) -> Floats:
    """The formula's values as weights, divided by their sum. Without one, all are equal."""
    if formula is None:
        return np.full(len(grid), 1 / len(grid))
    weights = values_of(formula, grid)
    if weights.min() < 0:
        first = np.flatnonzero(weights < 0)[:1]
        where, weight = place_of(grid.rounded(first), True), significant(weights[first[0]], 6)
        raise formula.mistake(
            f"{{}} is {weight} at {where}, and no weight is negative.", formula.tree
        )
    if not weights.any():
        raise formula.mistake("{} is 0 everywhere, or too small to compute with.", formula.tree)
    weights = weights / weights.max()
    masses: Floats = weights / weights.sum() + 0.0
    return masses


def refuse_underflow(prior: Formula, grid: Lattice, ruled_out: NDArray[np.bool_]) -> None:
    """Where Q has mass, a prior that only rounds to 0 would make a finite KL infinite."""
    if not ruled_out.any():
        return
    values = grid.rounded(np.flatnonzero(ruled_out))
    if np.any(lost := loses_to_underflow(prior, values)):
        raise prior.mistake(
            f"{{}} is too small to compute with at {place_of(values, lost)}, where the posterior "
            "has mass. Narrow the range, or widen the prior.",
            prior.tree,
        )


def rule_space(
    *,
    parameters: Mapping[str, Iterable[Any]],
    behavior: str,
    inputs: Mapping[str, Iterable[Any]] | None = None,
) -> RuleSpace:
    """Every combination of the `parameters`' values, grouped by a formula.

    A behavior is the formula's value, or its values on every combination of the `inputs`. Values
    that differ only by rounding are equal. docs/rules.md has the formulas and the limits.

    Parameters
    ----------
    parameters : mapping of str to iterable
        Each parameter's name, with the finite numbers that it can take.
    behavior : str
        A formula of the parameters and the inputs, such as "w*x >= b".
    inputs : mapping of str to iterable, optional
        Each input's name, with its values. By default there are none.

    Returns
    -------
    RuleSpace
        Its `configurations` has a row for each combination, with the last parameter running
        fastest. Its `behaviors` has a label for each row.

    Raises
    ------
    ValueError
        If a name or a value is invalid, the formula is wrong, ambiguous or undefined somewhere, or
        the space passes a limit, such as that of 200,000 configurations.

    Examples
    --------
    >>> space = rule_space(
    ...     parameters={"w": [1, 2], "b": [2, 4]}, inputs={"x": range(6)}, behavior="w*x >= b"
    ... )
    >>> space.configurations.tolist()
    [[1, 2], [1, 4], [2, 2], [2, 4]]
    >>> space.behaviors
    ('x ≥ 2', 'x ≥ 4', 'x ≥ 1', 'x ≥ 2')
    """
    ranges = given_ranges(parameters, "parameters", MAX_CONFIGURATIONS)
    points = given_ranges({} if inputs is None else inputs, "inputs", MAX_PAIRS)
    formula = parse(Typed("behavior", behavior), names_of(ranges, points))
    return Plan(ranges, points, {"behavior": formula}).space()


def _within(count: int, limit: int, what: str) -> None:
    if count > limit:
        amount = f"{count:,}" if count < 10**15 else "over 10¹⁵"
        raise ValueError(f"This rule has {amount} {what}, and the limit is {limit:,}.")
