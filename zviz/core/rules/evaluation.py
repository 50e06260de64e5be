"""Walk a formula's tree over arrays of values."""

import ast
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np

from zviz.core.rules import rounded
from zviz.core.rules.formula import EXTREMES, FUNCTIONS, OPERATORS, RELATIONS, Formula
from zviz.core.rules.rounded import Rounded, truth
from zviz.text import significant

_RAISED = {"²": "2", "³": "3"}
_TINY = np.array(np.finfo(np.float64).tiny)


def evaluate(formula: Formula, values: Mapping[str, Rounded]) -> Rounded:
    """The `values` broadcast together. A fault raises a RuleError that names where it arose."""
    with np.errstate(all="ignore"):
        return _Walk(formula, values).value_of(formula.tree, np.True_)


def loses_to_underflow(formula: Formula, values: Mapping[str, Rounded]) -> Any:
    """Of `values` where the formula comes out as 0: those where it is only too small."""
    with np.errstate(all="ignore"):
        return _WalkAboveZero(formula, values).value_of(formula.tree, np.True_).value != 0


def place_of(values: Mapping[str, Rounded], at: Any) -> str:
    """The values at the first place where `at` holds."""
    at, *columns = np.broadcast_arrays(at, *(each.value for each in values.values()))
    first = np.unravel_index(at.argmax(), at.shape)
    pairs = zip(values, columns, strict=True)
    return ", ".join(f"{name} = {significant(column[first].item())}" for name, column in pairs)


class _Walk:
    """`live` is where a part counts, so that 1/x if x != 0 else 0 has no fault."""

    def __init__(self, formula: Formula, values: Mapping[str, Rounded]) -> None:
        self._formula, self._values = formula, values

    def value_of(self, node: ast.expr, live: Any) -> Rounded:
        match node:
            case ast.BinOp(left, op, right):
                a, b = self.value_of(left, live), self.value_of(right, live)
                return self._checked(node, live, OPERATORS[type(op)], a, b)
            case ast.UnaryOp(ast.Not(), operand):
                return truth(self.value_of(operand, live).value == 0)
            case ast.UnaryOp(op, operand):
                a = self.value_of(operand, live)
                return rounded.negative(a) if isinstance(op, ast.USub) else a
            case ast.BoolOp(op, parts):
                undecided = live
                for part in parts:
                    holds = self.value_of(part, undecided).value != 0
                    undecided = undecided & (holds if isinstance(op, ast.And) else ~holds)
                return truth(undecided if isinstance(op, ast.And) else ~undecided)
            case ast.Compare(left, ops, others):
                a, holds = self.value_of(left, live), live
                for relation, other in zip(ops, others, strict=True):
                    b = self.value_of(other, holds)
                    a, holds = b, holds & rounded.compare(RELATIONS[type(relation)], a, b)
                return truth(holds)
            case ast.IfExp(test, body, otherwise):
                holds = self.value_of(test, live).value != 0
                a, b = self.value_of(body, live & holds), self.value_of(otherwise, live & ~holds)
                return rounded.either(holds, a, b)
            case ast.Call(_, arguments):
                name = self._formula.token(node)[0].lower()
                given = (self.value_of(each, live) for each in arguments)
                if name in EXTREMES:
                    return reduce(EXTREMES[name], given)
                return self._checked(node, live, FUNCTIONS[name], *given)
        token = self._formula.token(node)
        if token["name"]:
            return self._values[token[0]]
        return Rounded.of(float(_RAISED.get(token[0], token[0])))

    def _checked(
        self, node: ast.expr, live: Any, operation: Callable[..., Rounded], *given: Rounded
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
    """A product, quotient, power or exponential is 0 only if an operand is."""

    def _checked(
        self, node: ast.expr, live: Any, operation: Callable[..., Rounded], *given: Rounded
    ) -> Rounded:
        result = super()._checked(node, np.False_, operation, *given)
        if operation not in (rounded.multiply, rounded.divide, rounded.power, rounded.exp):
            return result
        nonzero = reduce(np.logical_and, (each.value != 0 for each in given), np.True_)
        return rounded.either(nonzero & (result.value == 0), Rounded(_TINY), result)


def _cause(operation: Callable[..., Rounded], a: float, b: float = 1) -> str:
    if operation is rounded.log:
        return "takes the logarithm of " + ("a negative number" if a else "0")
    if operation is rounded.root or (operation is rounded.power and a < 0 and b % 1):
        return "takes a root of a negative number"
    return "divides by zero" if (a if operation is rounded.power else b) == 0 else "overflows"
