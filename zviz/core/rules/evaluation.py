"""Walk a formula's tree over arrays of values."""

from collections.abc import Callable, Mapping
from functools import reduce
from itertools import repeat
from typing import Any

import numpy as np

from zviz.core.rules import rounded
from zviz.core.rules.formula import EXTREMES, FUNCTIONS, OPERATIONS, RELATIONS, Formula, Node
from zviz.core.rules.rounded import Rounded, truth
from zviz.text import significant

_TINY = np.array(np.finfo(np.float64).tiny)


def evaluate(formula: Formula, values: Mapping[str, Rounded]) -> Rounded:
    """Compute a formula on `values` that broadcast. A fault raises a RuleError with its place."""
    with np.errstate(all="ignore"):
        return _Walk(formula, values).value_of(formula.tree, np.True_)


def loses_to_underflow(formula: Formula, values: Mapping[str, Rounded]) -> Any:
    """Given `values` at which the formula comes out as 0, tell where that is only underflow."""
    with np.errstate(all="ignore"):
        return _WalkAboveZero(formula, values).value_of(formula.tree, np.True_).value != 0


def place_of(values: Mapping[str, Rounded], at: Any) -> str:
    """The values at the first place where `at` holds."""
    at, *columns = np.broadcast_arrays(at, *(each.value for each in values.values()))
    first = np.unravel_index(at.argmax(), at.shape)
    pairs = zip(values, columns, strict=True)
    return ", ".join(f"{name} = {significant(column[first].item())}" for name, column in pairs)


class _Walk:
    """Evaluates a tree. `live` is where a part counts, so 1/x if x != 0 else 0 has no fault."""

    def __init__(self, formula: Formula, values: Mapping[str, Rounded]) -> None:
        self._formula, self._values = formula, values

    def value_of(self, node: Node, live: Any) -> Rounded:
        op, parts = node.op, node.parts
        match op:
            case "number":
                return Rounded.of(node.value)
            case "name":
                return self._values[node.word]
            case "not":
                return truth(self.value_of(parts[0], live).value == 0)
            case "negative":
                return rounded.negative(self.value_of(parts[0], live))
            case "and" | "or":
                undecided = live
                for part in parts:
                    holds = self.value_of(part, undecided).value != 0
                    undecided = undecided & (holds if op == "and" else ~holds)
                return truth(undecided if op == "and" else ~undecided)
            case "compare":
                a, holds = self.value_of(parts[0], live), live
                for relation, other in zip(node.relations, parts[1:], strict=True):
                    b = self.value_of(other, holds)
                    a, holds = b, holds & rounded.compare(RELATIONS[relation], a, b)
                return truth(holds)
            case "if":
                test, body, otherwise = parts
                holds = self.value_of(test, live).value != 0
                a, b = self.value_of(body, live & holds), self.value_of(otherwise, live & ~holds)
                return rounded.either(holds, a, b)
        given = map(self.value_of, parts, repeat(live))
        if op in EXTREMES:
            return reduce(EXTREMES[op], given)
        return self._checked(node, live, OPERATIONS.get(op) or FUNCTIONS[op], *given)

    def _checked(
        self, node: Node, live: Any, operation: Callable[..., Rounded], *given: Rounded
    ) -> Rounded:
        result = operation(*given)
        sound = np.isfinite(result.value)
        if sound.all():
            return result
        if not (faulty := live & ~sound).any():
            return rounded.either(sound, result, Rounded.of(0))
        first = faulty.argmax()
        at_fault = (np.broadcast_to(each.value, faulty.shape).flat[first] for each in given)
        where = f" at {place_of(self._values, faulty)}" if self._values else ""
        raise self._formula.mistake(f"{{}} {_cause(operation, *at_fault)}{where}.", node)


class _WalkAboveZero(_Walk):
    """Evaluates without underflow: a product, quotient, power or exp is 0 only if an operand is."""

    def _checked(
        self, node: Node, live: Any, operation: Callable[..., Rounded], *given: Rounded
    ) -> Rounded:
        result = super()._checked(node, np.False_, operation, *given)
        if operation not in (rounded.multiply, rounded.divide, rounded.power, rounded.exp):
            return result
        nonzero = reduce(np.logical_and, (each.value != 0 for each in given), np.True_)
        return rounded.either(nonzero & (result.value == 0), Rounded(_TINY), result)


def _cause(operation: Callable[..., Rounded], a: float, b: float = 1) -> str:
    if operation is rounded.exactly_one:
        return "needs a yes or a no on each side, and gets another number"
    if operation is rounded.factorial and (a < 0 or a % 1):
        return "takes the factorial of a number that is negative or not whole"
    if operation in (rounded.log, rounded.log2):
        return "takes the logarithm of " + ("a negative number" if a else "0")
    if operation is rounded.root or (operation is rounded.power and a < 0 and b % 1):
        return "takes a root of a negative number"
    return "divides by zero" if (a if operation is rounded.power else b) == 0 else "overflows"
