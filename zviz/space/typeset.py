"""A rule as it was read, as trees of MathML: a tag, and then its text or its children."""

import re

import numpy as np

from zviz.core.checks import Floats
from zviz.core.rules.formula import Node
from zviz.core.rules.naming import written
from zviz.core.rules.parser import BINDING, COMPARE, MINUS, NOT, POWER, PRODUCT, SUM
from zviz.space.rule import Rule

Tree = tuple["str | Tree", ...]
Line = list[Tree]  # which may break between any two

_ATOM = POWER + 1
_LISTED = 8
_RELATIONS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "<": "<", ">": ">"}
_FENCES = {"abs": "||", "floor": "⌊⌋", "//": "⌊⌋"}
_NAMED = {"log": "ln", "log2": "log₂", "relu": "ReLU"}
_SUBJECTS = {"prior": "P", "posterior": "Q"}
_NUMBERED_NAME = re.compile(r"(\D)_?([0-9]+)")
_COMMA = ("mo", ",")


def typeset(rule: Rule) -> dict[str, Line]:
    """For each box that is filled, its formula, or each of its names with its values."""
    model, lines = rule.model, dict[str, Line]()
    for box, grid in {"parameters": model.space.grid, "inputs": model.behaviors.inputs}.items():
        lines[box] = _joined([[_with_values(*pair)] for pair in grid.values.items()], _word(",  "))
    for box, formula in rule.formulas.items():
        lines[box] = _bound(formula.tree)[0]
        if box in _SUBJECTS:
            lines[box] = [("mi", _SUBJECTS[box]), ("mo", "∝"), *_value(formula.tree, 0)]
    return {box: line for box, line in lines.items() if line}


def _with_values(name: str, values: Floats) -> Tree:
    shown: list[Line] = [_number(each) for each in values[:_LISTED].tolist()]
    count: Line = []
    if values.size > _LISTED:
        is_even = np.allclose(np.diff(values), values[1] - values[0], rtol=1e-9, atol=0)
        shown = [*shown[: 3 if is_even else -1], [("mi", "…")], _number(values[-1])]
        count = [_word(f" ({values.size:,} values)")]
    return _row([_name(name), ("mo", "∈"), _fenced("{}", _joined(shown, _COMMA)), *count])


def _row(line: Line) -> Tree:
    return line[0] if len(line) == 1 else ("mrow", *line)


def _word(text: str) -> Tree:
    return "mtext", text.replace(" ", "\xa0")


def _joined(lines: list[Line], between: Tree) -> Line:
    return [each for line in lines for each in (between, *line)][1:]


def _fenced(fences: str, line: Line) -> Tree:
    return "mrow", ("mo", fences[0]), *line, ("mo", fences[1])


def _name(name: str) -> Tree:
    numbered = _NUMBERED_NAME.fullmatch(name)
    return ("msub", ("mi", numbered[1]), ("mn", numbered[2])) if numbered else ("mi", name)


def _number(value: float) -> Line:
    digits, _, exponent = written(value).partition("e")
    scale: Line = [("mo", "×"), ("msup", ("mn", "10"), ("mn", exponent.lstrip("+")))]
    return [("mn", digits), *(scale if exponent else [])]


def _value(node: Node, tightest: int = SUM) -> Line:
    """Typeset a node as a number among others, where a condition is 1 or 0."""
    line, binding = _bound(node)
    if node.is_condition:
        return [("mrow", ("mn", "1"), _fenced("[]", line))]
    return line if binding >= tightest else [_fenced("()", line)]


def _condition(node: Node) -> Line:
    """Typeset a part of a condition. Other joins get brackets, so their order needs no rule."""
    line, binding = _bound(node)
    return line if binding >= PRODUCT else [_fenced("()", line)]


def _bound(node: Node) -> tuple[Line, int]:
    """Typeset a node, and say how tightly its line holds together."""
    op, parts = node.op, node.parts
    match op:
        case "name":
            return [_name(node.word)], _ATOM
        case "number" if node.word in ("e", "pi"):
            return [_word("e") if node.word == "e" else ("mi", "π")], _ATOM
        case "number":
            return (line := _number(node.value)), _ATOM if len(line) == 1 else PRODUCT
        case "negative":
            return [("mn", "−"), *_value(parts[0], PRODUCT)], SUM
        case "+" | "-":
            sign = "mo", op.replace("-", "−")
            return [*_value(parts[0]), sign, *_value(parts[1], PRODUCT)], SUM
        case "*":
            left = _value(parts[0], SUM if parts[0].op == "negative" else PRODUCT)
            binding = SUM if left[0] == ("mn", "−") else PRODUCT
            return [*left, ("mo", "⋅"), *_value(parts[1], PRODUCT)], binding
        case "%":
            return _joined([_value(each, POWER) for each in parts], _word(" mod ")), COMPARE
        case "**":
            return [("msup", _row(_value(parts[0], _ATOM)), _row(_value(parts[1])))], POWER
        case "!":
            return [("mrow", *_value(parts[0], _ATOM), ("mo", "!"))], POWER
        case "compare":
            line = _value(parts[0])
            for relation, other in zip(node.relations, parts[1:], strict=True):
                line += [("mo", _RELATIONS[relation]), *_value(other)]
            return line, COMPARE
        case "not":
            return [_word("not "), *_condition(parts[0])], NOT
        case "and" | "or" | "xor":
            return _joined(list(map(_condition, parts)), _word(f" {op} ")), BINDING[op]
        case "if":
            test, body, otherwise = parts
            chosen = [*_value(body), _word(" if "), *_bound(test)[0]]
            return [*chosen, _word(", else "), *_value(otherwise)], BINDING[op]
    inner = [_value(part, 0) for part in parts]
    line = [("mfrac", *map(_row, inner))] if op in ("/", "//") else _joined(inner, _COMMA)
    if op in _FENCES or op == "sqrt":
        return [("msqrt", *line) if op == "sqrt" else _fenced(_FENCES[op], line)], _ATOM
    if op == "/":
        return line, MINUS
    return [("mrow", ("mi", _NAMED.get(op, op)), _fenced("()", line))], _ATOM
