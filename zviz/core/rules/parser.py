"""Read mathematics as a lecturer writes it. What has two readings is left to doubts.py."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from zviz.core.rules.doubts import Doubts
from zviz.core.rules.formula import EXTREMES, FUNCTIONS, RELATIONS, Formula, Kind, Node, kind_of
from zviz.core.rules.mistakes import RuleError, Typed
from zviz.core.rules.tokens import Token, tokens_of

# How tightly each operator binds.
IF, OR, XOR, AND, NOT, COMPARE, SUM, PRODUCT, MINUS, POWER = range(1, 11)
BINDING = {
    **{"if": IF, "or": OR, "xor": XOR, "and": AND, "+": SUM, "-": SUM},
    **dict.fromkeys(RELATIONS, COMPARE),
    **dict.fromkeys(["*", "/", "//", "%"], PRODUCT),
    **dict.fromkeys(["**", "raised", "!"], POWER),
}

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_STARTERS = {"number", "name", *_CLOSERS, *FUNCTIONS, *EXTREMES}
_MAX_DEPTH = 260
_MAX_BRACKETS = 50
_TOO_DEEP = f"operations may be nested {_MAX_DEPTH} deep."


def parse(typed: Typed, names: Mapping[str, Kind], declared: Collection[str] = ()) -> Formula:
    """The formula over these `names`, or a RuleError. Others may be `declared` for other boxes."""
    tokens = tokens_of(typed, names, {*names, *declared})
    if len(tokens) == 1:
        raise typed.mistake("type a formula, such as w*x >= b.")
    return Formula(typed, _Parser(typed, tokens, names).whole())


class _Parser:
    def __init__(self, typed: Typed, tokens: list[Token], names: Mapping[str, Kind]) -> None:
        self._typed, self._tokens, self._names = typed, tokens, names
        self._doubts = Doubts(typed)
        self._at = self._depth = 0
        self._opened: list[str] = []  # brackets and bars

    def whole(self) -> Node:
        tree = self._expression(IF)
        if self._next.kind != "end":
            raise self._misplaced()
        return tree

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    def _take(self) -> Token:
        self._at += 1
        return self._tokens[self._at - 1]

    def _starts_a_value(self, token: Token) -> bool:
        return token.kind in _STARTERS or (token.kind == "|" and self._opened[-1:] != ["|"])

    def _mistake(self, cause: str, token: Token) -> RuleError:
        return self._typed.mistake(cause, token.start, token.end)

    def _misplaced(self) -> RuleError:
        token = self._next
        if token.kind == "end":
            return self._mistake("something must follow {}.", self._tokens[self._at - 1])
        if token.kind == ",":
            cause = "{} is not one value. Write decimals with a point, and join conditions by and."
            return self._typed.mistake(cause, 0, len(self._typed.text))
        if token.kind in _CLOSERS.values() and token.kind not in map(_CLOSERS.get, self._opened):
            return self._mistake("{} closes no bracket.", token)
        hints = {"!": " Write not.", "mod": " Write (a + b) mod 2."}
        return self._mistake("{} cannot stand here." + hints.get(token.text, ""), token)

    def _node(self, op: str, *parts: Node, first: Token | None = None, **more: Any) -> Node:
        start = first.start if first else min(part.span[0] for part in parts)
        node = Node(
            op,
            parts,
            (start, self._tokens[self._at - 1].end),
            kind=kind_of(op, parts),
            is_constant=all(part.is_constant for part in parts),
            depth=1 + max(part.depth for part in parts),
            **more,
        )
        if node.depth > _MAX_DEPTH:
            raise self._typed.mistake(_TOO_DEEP, *node.span)
        self._doubts.examine(node)
        return node

    def _expression(self, loosest: int) -> Node:
        self._depth += 1
        if self._depth > _MAX_DEPTH + _MAX_BRACKETS:
            raise self._mistake(_TOO_DEEP, self._next)
        node = self._operand(loosest)
        while True:
            implied = self._starts_a_value(self._next)
            binding = PRODUCT if implied else BINDING.get(self._next.kind, 0)
            if binding < loosest:
                self._depth -= 1
                return node
            node = self._implied_product(node) if implied else self._continued(node, binding)

    def _continued(self, left: Node, binding: int) -> Node:
        token = self._take()
        if binding == POWER:
            return self._power(left, token)
        if binding == IF:
            test = self._expression(OR)
            if self._take().kind != "else":
                raise self._mistake("{} needs an “else”: a if c else b.", token)
            return self._node("if", test, left, self._expression(IF))
        parts, joins = [left, self._expression(binding + 1)], [token]
        while binding in (OR, AND, COMPARE) and BINDING.get(self._next.kind) == binding:
            joins.append(self._take())
            parts.append(self._expression(binding + 1))
        if binding == COMPARE:
            return self._node("compare", *parts, relations=tuple(each.kind for each in joins))
        return self._node(token.kind, *parts, word=max(each.text for each in joins))

    def _power(self, base: Node, token: Token) -> Node:
        if token.kind == "!":
            return self._node("!", base)
        if token.kind == "raised":
            exponent = Node("number", (), (token.start, token.end), value=token.value)
            if self._next.kind in ("**", "raised"):
                self._doubts.stacked_powers(base, self._next)
                exponent = self._power(exponent, self._take())
            return self._node("**", base, exponent)
        node = self._node("**", base, self._expression(MINUS), word=token.text)
        following = self._tokens[self._at : self._at + 2]
        self._doubts.end_of_exponent(node, following, self._starts_a_value(self._next))
        return node

    def _implied_product(self, left: Node) -> Node:
        before, token = self._tokens[self._at - 1], self._next
        if token.kind == "number" and token.text[-1] in "0123456789.":
            after = self._tokens[self._at + 1]
            if not (token.text == "1" and after.kind in "[{"):  # w 1[x > 0]
                cause = "an operator, such as *, is missing in {}."
                raise self._typed.mistake(cause, before.start, token.end)
        right = self._expression(POWER)
        self._doubts.implied_product(left, right, before, token)
        return self._node("*", left, right)

    def _operand(self, loosest: int) -> Node:
        token = self._next
        is_prefix = token.kind in ("+", "-", "|") or (token.kind == "not" and loosest <= NOT)
        if not is_prefix and token.kind not in _STARTERS:
            raise self._misplaced()
        self._take()
        span = token.start, token.end
        match token.kind:
            case "name":
                kind = self._names[token.text]
                return Node("name", (), span, token.text, kind=kind, is_constant=False)
            case "number":
                return self._number(token)
            case "+":
                inner = self._expression(MINUS)
                return replace(inner, span=(token.start, inner.span[1]))
            case "-":
                return self._node("negative", self._expression(MINUS), first=token)
            case "not":
                return self._node("not", self._expression(NOT), first=token)
            case "|":
                return self._node("abs", *self._enclosed(token), first=token, bracketed=True)
            case "(" | "[" | "{":
                (inner,) = self._enclosed(token)
                end = self._tokens[self._at - 1].end
                return replace(inner, span=(token.start, end), bracketed=True)
        return self._call(token)

    def _number(self, token: Token) -> Node:
        kind: Kind = "bit" if token.value in (0, 1) else "number"
        node = Node("number", (), (token.start, token.end), token.text, token.value, kind=kind)
        if self._next.kind != "%" or self._next.text != "%":
            return node
        sign, after = self._tokens[self._at : self._at + 2]
        if after.kind in ("+", "-") or self._starts_a_value(after):
            self._doubts.percent_or_remainder(token, sign, after)
            return node
        return Node("number", (), (token.start, self._take().end), value=token.value / 100)

    def _enclosed(self, opener: Token, *, several: bool = False) -> list[Node]:
        if len(self._opened) == _MAX_BRACKETS:
            raise self._mistake(f"brackets may be nested {_MAX_BRACKETS} deep.", opener)
        self._opened.append(opener.kind)
        closer, parts = _CLOSERS.get(opener.kind, "|"), [self._expression(IF)]
        while several and self._next.kind == ",":
            self._take()
            if self._next.kind != closer:
                parts.append(self._expression(IF))
        if self._next.kind == "end" or (closer == "|" and self._next.kind != "|"):
            hint = " For “or”, write or." if closer == "|" else ""
            raise self._mistake("{} is never closed." + hint, opener)
        if self._next.kind != closer:
            raise self._misplaced()
        self._opened.pop()
        self._take()
        return parts

    def _call(self, token: Token) -> Node:
        several = token.kind in EXTREMES
        if self._next.kind in _CLOSERS:
            parts = self._enclosed(self._take(), several=True)
            if len(parts) < 2 if several else len(parts) != 1:
                cause = f"{{}} takes {'two or more values' if several else 'one value'}."
                point = "" if several else " Write decimals with a point."
                raise self._typed.mistake(cause + point, token.start, parts[-1].span[1] + 1)
            return self._node(token.kind, *parts, first=token)
        if several or self._next.kind not in (*_STARTERS, "|"):
            raise self._mistake(f"{{}} needs brackets, as in {token.text}(…).", token)
        node = self._node(token.kind, self._expression(POWER), first=token, word=token.text)
        following = self._tokens[self._at : self._at + 2]
        self._doubts.end_of_argument(node, following, self._starts_a_value(self._next))
        return node
