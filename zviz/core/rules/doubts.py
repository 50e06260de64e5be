"""What people write for two different things. Each is refused, with a way to say either.

The first grammar chose one reading of some. Their errors carry the text that now says that one.
"""

from collections.abc import Sequence

from zviz.core.rules.formula import FUNCTIONS, Node
from zviz.core.rules.mistakes import Typed
from zviz.core.rules.tokens import Token

_EQUALITIES = {"==", "!="}


class Doubts:
    def __init__(self, typed: Typed) -> None:
        self._typed = typed

    def _of(self, node: Node) -> str:
        return self._typed.text[slice(*node.span)]

    def examine(self, node: Node) -> None:
        """Refuse a node with two readings. Call it before any brackets around the node are read."""
        if node.word == "^":
            self._caret(node)
        elif node.op == "compare":
            self._chain(node)
            self._congruence(node)
        elif node.op in ("+", "-"):
            self._sum_under_mod(node)
        if node.op in ("and", "or", "xor", "not", "if"):
            self._signs_as_conditions(node.parts[:1] if node.op == "if" else node.parts)
        if node.op in ("and", "or", "xor"):
            self._reach_of_a_comparison(node)

    def _caret(self, node: Node) -> None:
        base, exponent = node.parts
        if base.kind == exponent.kind != "number" and not node.is_constant:
            a, b = map(self._of, node.parts)
            ways = f"Write {a} {'xor' if base.kind == 'bit' else '!='} {b} for “one but not both”"
            power = f"{a} ** {b}"
            self._typed.doubt(f"{ways}, or {power} for a power.", node.span, power)

    def _chain(self, node: Node) -> None:
        relations = set(node.relations)
        if len(node.relations) < 2 or relations == {"=="} or not relations & _EQUALITIES:
            return
        texts = list(map(self._of, node.parts))
        links = [f"{texts[at]} {each} {texts[at + 1]}" for at, each in enumerate(node.relations)]
        compared = f"({links[0]}) {node.relations[1]} {texts[2]}"
        if len(links) == 3:
            compared = f"({links[0]}) {node.relations[1]} ({links[2]})"
        chained = " and ".join(links)
        ways = f"Write {compared} to compare answers, or {chained} for a chain."
        self._typed.doubt(ways, node.span, f"({chained})")

    def _congruence(self, node: Node) -> None:
        left, right = node.parts[0], node.parts[-1]
        if node.relations[-1] not in _EQUALITIES or not _is_bare_mod(right):
            return
        if right.is_constant or not (left.is_constant or left.kind == "bit" or _is_bare_mod(left)):
            a, relation, (b, n) = self._of(left), node.relations[-1], map(self._of, right.parts)
            ways = f"Write ({a}) mod {n} {relation} {b} mod {n}, or {a} {relation} ({b} mod {n})."
            self._typed.doubt(ways, node.span)

    def _sum_under_mod(self, node: Node) -> None:
        left, right = node.parts
        if _is_bare_mod(right):
            a, (b, n) = f"{self._of(left)} {node.op} ", map(self._of, right.parts)
            self._typed.doubt(f"Write ({a}{b}) mod {n}, or {a}({b} mod {n}).", node.span)

    def _signs_as_conditions(self, parts: Sequence[Node]) -> None:
        for part in parts:
            if part.kind == "sign":
                text = self._of(part)
                ways = f"As a condition, write {text} > 0 if −1 means no, or {text} != 0."
                self._typed.doubt(ways, part.span, f"({text} != 0)")

    def _reach_of_a_comparison(self, node: Node) -> None:
        if node.op == "or" and any(part.is_bare("xor") for part in node.parts):
            self._typed.doubt("Put brackets around the xor, or around the or.", node.span)
        compared = [part for part in node.parts if part.is_bare("compare")]
        alone = [part for part in node.parts if not (part.is_condition or part.bracketed)]
        if not compared or not alone:
            return
        comparison = compared[0]
        subject, relation = self._of(comparison.parts[0]), comparison.relations[0]
        for part in alone:
            if part.is_constant or (part.op == "name" and part.kind != "bit"):
                text = self._of(part)
                repeated = f"{subject} {relation} {text}"
                if part.span < comparison.span:
                    repeated = f"{text} {relation} {self._of(comparison.parts[1])}"
                ways = f"In place of {text}, write {repeated} to compare it too, or {text} != 0."
                self._typed.doubt(ways, node.span, f"{text} != 0", part.span)
        # Between yes/no values, xor and = give the same in either order.
        commutes = node.op == "xor" and all(each.kind == "bit" for each in comparison.parts)
        if node.word not in ("and", "or") and not (commutes and relation in _EQUALITIES):
            ways = f"Put brackets around the comparison, or around the {node.word}."
            self._typed.doubt(ways, node.span)

    def percent_or_remainder(self, number: Token, sign: Token, after: Token) -> None:
        set_as_percent = number.end == sign.start and sign.end < after.start
        if after.kind in ("+", "-") or (set_as_percent and after.kind != "number"):
            ways = f"Write {number.value / 100:.12g} for the share, or mod for a remainder."
            span = number.start, sign.end
            self._typed.doubt(ways, span, f"({number.text}) %")

    def stacked_powers(self, base: Node, second: Token) -> None:
        self._typed.doubt("Write (a^2)^3, or a^(2^3).", (base.span[0], second.end))

    def end_of_exponent(self, power: Node, following: Sequence[Token], implied: bool) -> None:
        (base, exponent), token = power.parts, following[0]
        if exponent.bracketed:
            return
        divided = token.kind == "/" and following[1].kind == "number"
        is_plain = exponent.op == "number" and base.word != "e" and exponent.span[1] < token.start
        cut_short = exponent.value == 1 or (base.is_constant and exponent.op == "negative")
        if (implied and not is_plain) or (divided and cut_short):
            a, b = map(self._of, power.parts)
            end = following[1].end if divided else token.end
            rest = self._typed.text[exponent.span[1] : end] + _left_open(token)
            ways = f"Write {a}^({b}{rest}), or ({a}^{b}){rest}."
            self._typed.doubt(ways, (power.span[0], end), f"({self._of(power)})", power.span)

    def end_of_argument(self, call: Node, following: Sequence[Token], implied: bool) -> None:
        (argument,), token = call.parts, following[0]
        is_root, joined = call.word == "√", token.kind in ("*", "/", "//", "%")
        if argument.bracketed or (following[1] if joined else token).kind in FUNCTIONS:
            return
        if implied or (argument.op == "**" if is_root else joined):
            end = token.end if implied else following[1].end if joined else call.span[1]
            ways = f"Put brackets around what {call.word} applies to."
            self._typed.doubt(ways, (call.span[0], end))

    def implied_product(self, left: Node, right: Node, before: Token, first: Token) -> None:
        span, b = (left.span[0], right.span[1]), self._of(right)
        if left.is_bare("/", "//", "%"):
            (top, bottom), op = map(self._of, left.parts), left.word.replace("mod", " mod ")
            self._typed.doubt(f"Write ({self._of(left)})*{b}, or {top}{op}({bottom}*{b}).", span)
        inner = next(iter(right.parts), right)
        if first.kind == "|" and (inner.kind == "bit" or b[1].isspace()):
            self._typed.doubt("Write or between conditions, or * before an absolute value.", span)
        indexed = before.kind == "name" or before.text == "1"
        if first.kind == "[" and indexed and not right.is_condition:
            cause = "{} needs a condition in its square brackets, as in 1[x > 0]. Else write *."
            raise self._typed.mistake(cause, before.start, span[1])


def _is_bare_mod(node: Node) -> bool:
    return node.is_bare("%") and node.word == "mod"


def _left_open(token: Token) -> str:
    return "…)" if token.kind == "(" else ""
