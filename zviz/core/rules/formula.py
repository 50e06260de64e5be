"""A formula as a tree that holds nothing but what is listed here."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from zviz.core.rules import rounded
from zviz.core.rules.mistakes import RuleError, Typed
from zviz.core.rules.rounded import Rounded

OPERATIONS: Mapping[str, Callable[..., Rounded]] = {
    "+": rounded.add,
    "-": rounded.subtract,
    "*": rounded.multiply,
    "/": rounded.divide,
    "//": rounded.floor_divide,
    "%": rounded.remainder,
    "**": rounded.power,
    "!": rounded.factorial,
    "xor": rounded.exactly_one,
}
RELATIONS: Mapping[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
FUNCTIONS: Mapping[str, Callable[[Rounded], Rounded]] = {
    "abs": rounded.absolute,
    "sign": rounded.sign,
    "floor": rounded.floor,
    "round": rounded.nearest,
    "sqrt": rounded.root,
    "exp": rounded.exp,
    "log": rounded.log,
    "log2": rounded.log2,
    "tanh": rounded.tanh,
    "relu": rounded.relu,
}
EXTREMES = {"min": rounded.least, "max": rounded.greatest}

# What a name's values are: 0 and 1, −1 and 1, or anything else.
Kind = Literal["bit", "sign", "number"]

_DEAR = ("**", "%", "//", "!")  # each takes about three times as long as a sum
_COUNTED_BY_PART = ("and", "or", *FUNCTIONS, *EXTREMES)


@dataclass(frozen=True, eq=False)
class Node:
    """One operation of a formula, with its parts.

    `op` is a key of the tables above, or number, name, negative, not, and, or, compare or if.
    """

    op: str
    parts: tuple["Node", ...]
    span: tuple[int, int]  # in the typed text, with its brackets
    word: str = ""  # a name, or how a number or an operator was spelled
    value: float = 0
    relations: tuple[str, ...] = ()  # between the parts of a comparison
    kind: Kind = "number"
    is_constant: bool = True
    depth: int = 0
    bracketed: bool = False

    def is_bare(self, *ops: str) -> bool:
        return self.op in ops and not self.bracketed

    @property
    def is_condition(self) -> bool:
        return self.op in ("compare", "and", "or", "xor", "not")

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.parts


def kind_of(op: str, parts: tuple[Node, ...]) -> Kind:
    """Whether an operation gives a bit, a sign or any number, as far as its form tells."""
    if op in ("compare", "and", "or", "xor", "not") or (op == "%" and parts[1].value == 2):
        return "bit"
    if op == "sign" or (op == "negative" and parts[0].kind == "sign"):
        return "sign"
    if op == "-" and parts[0].value == 1 and parts[1].kind == "bit":
        return "bit"
    kinds = {part.kind for part in (parts[1:] if op == "if" else parts)}
    return kinds.pop() if op in ("*", "if", *EXTREMES) and len(kinds) == 1 else "number"


@dataclass(frozen=True, eq=False)
class Formula:
    typed: Typed
    tree: Node

    def mistake(self, cause: str, node: Node) -> RuleError:
        return self.typed.mistake(cause, *node.span)

    @property
    def names(self) -> set[str]:
        return {node.word for node in self.tree.walk() if node.op == "name"}

    @property
    def operations(self) -> int:
        def count(node: Node) -> int:
            if node.op in _COUNTED_BY_PART:
                return len(node.parts)
            return 3 if node.op in _DEAR else len(node.relations) or bool(node.parts)

        return max(1, sum(map(count, self.tree.walk())))
