"""Read a typed formula into a syntax tree that holds nothing but what is listed here."""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from zviz.core.rules import rounded
from zviz.core.rules.mistakes import RuleError, Typed
from zviz.core.rules.rounded import Rounded

OPERATORS: Mapping[type[ast.AST], Callable[[Rounded, Rounded], Rounded]] = {
    ast.Add: rounded.add,
    ast.Sub: rounded.subtract,
    ast.Mult: rounded.multiply,
    ast.Div: rounded.divide,
    ast.FloorDiv: rounded.floor_divide,
    ast.Mod: rounded.remainder,
    ast.Pow: rounded.power,
}
RELATIONS: Mapping[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FUNCTIONS: Mapping[str, Callable[[Rounded], Rounded]] = {
    "abs": rounded.absolute,
    "sign": rounded.sign,
    "floor": rounded.floor,
    "round": rounded.nearest,
    "sqrt": rounded.root,
    "exp": rounded.exp,
    "log": rounded.log,
}
EXTREMES = {"min": rounded.least, "max": rounded.greatest}
KEYWORDS = ("and", "or", "not", "if", "else")

NAME = r"[^\W\d²³][^\W²³]*"
NUMBER = r"(?:[0-9]+(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3}(?![0-9]))?"

_SYMBOLS: dict[str, str] = {
    **{each: each for each in ["**", "//", "<=", ">=", "==", "!=", *"+-*/%<>(),"]},
    **{"^": "**", "=": "==", "≤": "<=", "≥": ">=", "≠": "!=", "÷": "/", "²": "**n", "³": "**n"},
    **dict.fromkeys("−–", "-"),
    **dict.fromkeys("×·", "*"),
}
_TOKEN = re.compile(rf"(?P<number>{NUMBER})|(?P<name>{NAME})|\*\*|//|[<>=!]=|\S")
_NODES = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Call, ast.Name)
_DEAR = (ast.Pow, ast.Mod, ast.FloorDiv)  # each takes about three times as long as a sum
_MAX_DEPTH = 260
_WIDTH = 5  # of every token in what Python parses, so that a column tells the token


@dataclass(frozen=True, eq=False)
class Formula:
    """Python's parser sees no text of the person's: each name and number is a placeholder."""

    typed: Typed
    tokens: list[re.Match[str]]
    tree: ast.expr

    def token(self, node: ast.expr) -> re.Match[str]:
        return self.tokens[node.col_offset // _WIDTH]

    def mistake(self, cause: str, node: ast.expr) -> RuleError:
        last = self.tokens[((node.end_col_offset or 1) - 1) // _WIDTH]
        return self.typed.mistake(cause, self.token(node).start(), last.end())

    @property
    def names(self) -> set[str]:
        return {token[0] for token in self.tokens if token["name"]}

    @property
    def operations(self) -> int:
        def count(node: ast.AST) -> int:
            if isinstance(node, ast.BinOp):
                return 3 if isinstance(node.op, _DEAR) else 1
            several = (getattr(node, each, ()) for each in ("ops", "values", "args"))
            return sum(map(len, several)) + isinstance(node, ast.UnaryOp | ast.IfExp)

        return max(1, sum(map(count, ast.walk(self.tree))))

    @property
    def asks_yes_or_no(self) -> bool:
        negates = isinstance(self.tree, ast.UnaryOp) and isinstance(self.tree.op, ast.Not)
        return negates or isinstance(self.tree, ast.Compare | ast.BoolOp)


def is_reserved(name: str) -> bool:
    return name.lower() in (*KEYWORDS, *FUNCTIONS, *EXTREMES)


def parse(typed: Typed, names: Collection[str]) -> Formula:
    """The formula over these `names`, or a RuleError."""
    tokens = list(_TOKEN.finditer(typed.text))
    if not tokens:
        raise typed.mistake("type a formula, such as w*x >= b.")
    source = "".join(f"{_spelled(typed, token):{_WIDTH}}" for token in tokens)
    _check_neighbors(typed, tokens, names)
    _check_brackets(typed, tokens)
    try:
        tree = ast.parse(source.rstrip(), mode="eval").body
    except SyntaxError as error:
        if "'else'" in error.msg:
            lone = next(token for token in reversed(tokens) if token[0].lower() == "if")
            raise typed.mistake("{} needs an “else”: a if c else b.", *lone.span()) from None
        at = (error.offset or len(source)) - 1
        culprit = tokens[min(at // _WIDTH, len(tokens) - 1)]
        unfinished = culprit is tokens[-1] and culprit[0] != ")" and not _is_operand(culprit)
        cause = "something must follow {}." if unfinished else "{} cannot stand here."
        raise typed.mistake(cause, *culprit.span()) from None
    formula = Formula(typed, tokens, tree)
    _check_tree(formula, tree, 0)
    return formula


def _spelled(typed: Typed, token: re.Match[str]) -> str:
    if token["name"]:
        return next((word for word in KEYWORDS if word == token[0].lower()), "name")
    if token["number"]:
        value, digits = float(token[0]), token[0].lower().partition("e")[0].strip("0.")
        if math.isinf(value) or (digits and not value):
            raise typed.mistake("{} is too large or too small to compute with.", *token.span())
        return "name"
    if token[0] not in _SYMBOLS:
        hints = {"|": " Write or, or abs(…).", "&": " Write and.", "!": " Write not."}
        raise typed.mistake("a formula cannot hold {}." + hints.get(token[0], ""), *token.span())
    return _SYMBOLS[token.group()]


def _is_operand(token: re.Match[str]) -> bool:
    return bool(token["number"] or (token["name"] and token[0].lower() not in KEYWORDS))


def _check_neighbors(typed: Typed, tokens: list[re.Match[str]], names: Collection[str]) -> None:
    for token, after in pairwise([*tokens, None]):
        assert token
        opens, word = after is not None and after[0] == "(", token["name"]
        if word and _is_operand(token) and word not in names:
            if is_reserved(word) and opens:
                continue
            if is_reserved(word):
                raise typed.mistake(f"{{}} needs brackets, as in {word}(…).", *token.span())
            kind, known = ("function", [*FUNCTIONS, *EXTREMES]) if opens else ("name", names)
            offer = f"It may use {', '.join(known)}." if known else "It may use numbers only."
            raise typed.mistake(f"the {kind} {{}} is unknown here. {offer}", *token.span())
        if after and (_is_operand(token) or token[0] in ")²³") and (opens or _is_operand(after)):
            cause = "an operator, such as *, is missing in {}."
            raise typed.mistake(cause, token.start(), after.end())


def _check_brackets(typed: Typed, tokens: list[re.Match[str]]) -> None:
    opened: list[re.Match[str]] = []
    for token in tokens:
        if token[0] == "(":
            opened.append(token)
        elif token[0] == ")" and not opened:
            raise typed.mistake("{} closes no bracket.", *token.span())
        elif token[0] == ")":
            opened.pop()
        if len(opened) > 50:
            raise typed.mistake("brackets may be nested 50 deep.", *token.span())
    if opened:
        raise typed.mistake("{} is never closed.", *opened[-1].span())


def _check_tree(formula: Formula, node: ast.expr, depth: int) -> None:
    if isinstance(node, ast.Tuple) and node.elts:
        cause = "{} is not one value. Write decimals with a point, and join conditions by and."
        raise formula.mistake(cause, node)
    if not isinstance(node, _NODES) or getattr(node, "keywords", None):
        raise formula.mistake("{} is not a value.", node)
    if depth > _MAX_DEPTH:
        raise formula.mistake(f"operations may be nested {_MAX_DEPTH} deep.", node)
    if isinstance(node, ast.Call):
        several = formula.token(node)[0].lower() in EXTREMES
        if len(node.args) < 2 if several else len(node.args) != 1:
            wanted = "two or more values" if several else "one value"
            raise formula.mistake(f"{{}} takes {wanted}.", node)
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr):
            _check_tree(formula, child, depth + 1)
