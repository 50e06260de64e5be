"""A rule as it was read, in LaTeX. It is made from the trees, and holds no typed text but names."""

import re

import numpy as np

from zviz.core.checks import Floats
from zviz.core.rules.formula import Node
from zviz.core.rules.naming import written
from zviz.core.rules.parser import BINDING, COMPARE, MINUS, NOT, POWER, PRODUCT, SUM
from zviz.space.rule import Rule

_ATOM = POWER + 1
_LISTED = 8
_RELATIONS = {"==": "=", "!=": r"\ne", "<=": r"\le", ">=": r"\ge", "<": "<", ">": ">"}
_AROUND = {
    "abs": r"\left|%s\right|",
    "floor": r"\left\lfloor %s\right\rfloor",
    "sqrt": r"\sqrt{%s}",
    "/": r"\dfrac{%s}{%s}",
    "//": r"\left\lfloor\dfrac{%s}{%s}\right\rfloor",
}
_SUBJECTS = {"prior": r"P \propto ", "posterior": r"Q \propto "}
_NAMED = {"log": r"\ln", "log2": r"\log_2", "relu": r"\operatorname{ReLU}"}
_NUMBERED_NAME = re.compile("([a-zA-Zα-ω])_?([0-9]+)")


def typeset(rule: Rule) -> dict[str, list[str]]:
    """For each box that is filled, its formula, or a line for each of its names."""
    model = rule.model
    grids = {"parameters": model.space.grid, "inputs": model.behaviors.inputs}
    lines = {
        box: [_with_values(name, values) for name, values in grid.values.items()]
        for box, grid in grids.items()
    }
    lines |= {
        box: [
            _SUBJECTS.get(box, "")
            + (_value(each.tree, 0) if box in _SUBJECTS else latex(each.tree))
        ]
        for box, each in rule.formulas.items()
    }
    return {box: each for box, each in lines.items() if each}


def _with_values(name: str, values: Floats) -> str:
    if values.size <= _LISTED:
        return rf"{_name(name)} \in \{{{', '.join(map(_number, values.tolist()))}\}}"
    is_even = np.allclose(np.diff(values), values[1] - values[0], rtol=1e-9, atol=0)
    first = ", ".join(map(_number, values[: 3 if is_even else _LISTED - 1].tolist()))
    count = rf"\text{{ ({values.size:,} values)}}"
    return rf"{_name(name)} \in \{{{first}, \ldots, {_number(values[-1])}\}}{count}"


def _name(name: str) -> str:
    if numbered := _NUMBERED_NAME.fullmatch(name):
        return f"{numbered[1]}_{{{numbered[2]}}}"
    escaped = name.replace("_", r"\_")
    return name if re.fullmatch("[a-zA-Zα-ω]", name) else rf"\textit{{{escaped}}}"


def _number(value: float) -> str:
    digits, _, exponent = written(value).replace("−", "-").partition("e")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits


def latex(node: Node) -> str:
    return _bound(node)[0]


def _value(node: Node, tightest: int = SUM) -> str:
    """As a number among others, where a condition is 1 or 0."""
    text, binding = _bound(node)
    if node.is_condition:
        return rf"\mathbf{{1}}\left[{text}\right]"
    return text if binding >= tightest else rf"\left({text}\right)"


def _condition(node: Node) -> str:
    """Any other join gets brackets, so that the reader needs no order of and, or and xor."""
    text, binding = _bound(node)
    return text if binding >= PRODUCT else rf"\left({text}\right)"


def _bound(node: Node) -> tuple[str, int]:
    """The text, and how tightly it holds together."""
    op, parts = node.op, node.parts
    match op:
        case "name":
            return _name(node.word), _ATOM
        case "number":
            text = {"e": r"\mathrm{e}", "pi": r"\pi"}.get(node.word) or _number(node.value)
            return text, PRODUCT if " " in text else _ATOM
        case "negative":
            return f"-{_value(parts[0], PRODUCT)}", SUM
        case "+" | "-":
            return f"{_value(parts[0])} {op} {_value(parts[1], PRODUCT)}", SUM
        case "*":
            left = _value(parts[0], SUM if parts[0].op == "negative" else PRODUCT)
            binding = SUM if left.startswith("-") else PRODUCT
            return rf"{left} \cdot {_value(parts[1], PRODUCT)}", binding
        case "%":
            return rf"{_value(parts[0], POWER)} \bmod {_value(parts[1], POWER)}", COMPARE
        case "**":
            exponent = _value(parts[1]).replace(r"\dfrac", r"\frac")
            return f"{_value(parts[0], _ATOM)}^{{{exponent}}}", POWER
        case "!":
            return f"{_value(parts[0], _ATOM)}!", POWER
        case "compare":
            signs = ["", *(f" {_RELATIONS[each]} " for each in node.relations)]
            return "".join(map(str.__add__, signs, map(_value, parts))), COMPARE
        case "not":
            return rf"\text{{not }}{_condition(parts[0])}", NOT
        case "and" | "or" | "xor":
            return rf"\text{{ {op} }}\allowbreak ".join(map(_condition, parts)), BINDING[op]
        case "if":
            test, body, otherwise = parts
            chosen = rf"{_value(body)}\text{{ if }}{latex(test)}"
            return rf"{chosen}\text{{, else }}\allowbreak {_value(otherwise)}", BINDING[op]
    inner = tuple(_value(part, 0) for part in parts)
    if op in _AROUND:
        return _AROUND[op] % inner, MINUS if op == "/" else _ATOM
    name = _NAMED.get(op, rf"\operatorname{{{op}}}")
    return rf"{name}\left({', '.join(inner)}\right)", _ATOM
