"""A formula in LaTeX as a tree of known MathML elements. math-core sets it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from math_core import LatexError, LatexToMathML

from zviz.course import live
from zviz.text import quoted

Tree = str | list[Any]  # a text, or [tag, attributes, children…]

MAX_LENGTH = 1_000
MAX_DEPTH = 20  # of groups. math-core recurses without a limit, and a full stack ends the process
MAX_SPACE = 10  # in em

_TOKEN = re.compile(
    r"\\\\\*?(?:\[ *-?[\d.]+ *[a-z]{2} *\])?|\\(?:begin|end) *\{[a-z]+\*?\}"
    f"|{live.COMMAND.pattern}"
    r"|\\(?:substack|text|mbox) *\{|\\[a-zA-Z]+|\\.|.",
    re.DOTALL,
)
_OPENER = re.compile(r"(\\[a-z]+.*)?\{|\\(begin|left)\b.*")
_CLOSER = re.compile(r"\}|\\(end|right)\b.*")
_TEXT_OPENERS = (r"\text{", r"\mbox{")
# A command of the author's own could nest without end.
_DEFINITION = re.compile(r"\\([gex]?def|let|global|(new|renew|provide)command|Declare.*)")
# Every formula would count from (1), so only a \tag numbers a line.
_ENVIRONMENTS = {"split": "aligned"} | {
    name: f"{name}*" for name in ("equation", "align", "gather", "multline")
}
# What authors type, and math-core lacks. In a lesson, % is a percentage and never a comment.
_SPELLINGS = {
    "%": r"{\%}",
    **{rf"\{sign}": rf"{{\{sign}}}" for sign in "%$&_#"},  # or a text loses the space after it
    **{
        rf"\{side}{{{typed}}}": rf"\{side}{{{known}}}"
        for typed, known in _ENVIRONMENTS.items()
        for side in ("begin", "end")
    },
    r"\substack{": r"{\begin{subarray}{c}",
    **dict.fromkeys([r"\mathbbm", r"\mathds"], r"\mathbb"),
    r"\mbox{": r"\text{",
    **dict.fromkeys([r"\hbox", r"\textnormal", r"\textup"], r"\text"),
    r"\pmb": r"\boldsymbol",
    r"\mathnormal": r"\mathit",
}
# math-core has no command for attributes, so a text that starts with this carries one through it.
_CARRIED = "\ue000"
_LIVE = re.compile(rf"{_CARRIED}(value|point|live):({live.NAME})")
_TOO_DEEP = f"Its parts lie more than {MAX_DEPTH} deep inside each other."

_ELEMENTS = re.compile(
    r"m(row|i|n|o|text|space|frac|sqrt|root|sub|sup|subsup|under|over|underover|table|tr|td"
    r"|phantom|padded|multiscripts|prescripts)|b|i|em|s|u|code|span"
)
_STAND_INS = {"a": "span", "menclose": "mrow"}  # Chromium has no menclose, so player.css draws it
_ENCLOSURES = {"box", "updiagonalstrike", "downdiagonalstrike"}
_ATTRIBUTES = re.compile(
    r"mathvariant|stretchy|symmetric|largeop|form|accent(under)?|movablelimits|displaystyle"
    r"|scriptlevel|linethickness|[lr]space|(min|max)size|width|height|depth|voffset"
)
_STYLES = re.compile(
    r"(text-align|justify-items|width|margin-left|math-shift|font-(size|variant-caps)"
    r"|(padding|border)-(left|right|top|bottom)): ?[\w .%-]+"
)
_COLOR = re.compile(r"color: ?(#[0-9A-Fa-f]{6})")
_LENGTH = re.compile(r"([\d.]+|inf|NaN)(?:r?em|ex)")
_PRIMES = ("′", "″")
_BREAKS = set("=≈≠<>≤≥+−⇒⟹⟺")
# A font may stretch these over the wrong terms, or not at all, so player.css draws them.
_SPANNING = {**dict.fromkeys("⏟⏞⎵⎴⏝⏜", "brace"), "\u0332": "line"}
_IN_A_LINE = {"mfrac": "{}/{}", "msub": "{}_{}", "msup": "{}^{}", "msubsup": "{}_{}^{}"}


def formula_tree(latex: str, *, display: bool = False) -> list[Any]:
    """Typeset LaTeX, or raise a ValueError. The tree's `data-text` is for places with only text."""
    math = _converted(latex, display)
    # MathML breaks no lines, so each piece up to a relation or a sign is a formula of its own.
    pieces: list[list[Tree]] = [[]]
    for node in math:
        is_sign = node.tag == "mo" and node.text in _BREAKS and node.get("rspace") != "0"
        ends = is_sign and bool(pieces[-1])
        if ends:
            node.set("form", "infix")
        pieces[-1].append(_known(node))
        if ends:
            pieces.append([])
    line = " ".join((_line(math) or f"${latex.strip()}$").split())
    attributes = {"dir": "ltr", "data-text": re.sub(r" (?=[)\],])", "", line)}
    if display:
        attributes["class"] = "zv-display"
    style = {"displaystyle": "true"} if display else {}
    # Without the mrow, Firefox would break a piece anywhere.
    return ["bdi", attributes, *(["math", style, ["mrow", {}, *each]] for each in pieces if each)]


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def _converted(latex: str, display: bool) -> Element:
    if len(latex) > MAX_LENGTH:
        raise ValueError(f"A formula has up to {MAX_LENGTH:,} characters.")
    try:
        mathml = _converter().convert_with_local_state(_respelled(latex), displaystyle=display)
        named = mathml.replace("&ApplyFunction;", "\u2061").replace("&InvisibleTimes;", "\u2062")
        math = fromstring(named)
    except LatexError as error:
        raise ValueError(_cause(str(error).partition(": ")[2])) from None
    except ParseError:
        raise ValueError("It holds a character that no formula can.") from None
    if not "".join(math.itertext()).strip():
        raise ValueError("It would show nothing.")
    return math


def _cause(said: str) -> str:
    if unknown := re.fullmatch(r'Unknown (command|environment) "(.*)"\.', said, re.DOTALL):
        return f"The {unknown[1]} {quoted(unknown[2])} is not known."
    return said


def _respelled(latex: str) -> str:
    """Rewrite LaTeX as math-core needs it, which would drop a line break outside an environment."""
    written: list[str] = []
    opened: list[str] = []
    outermost = set()
    for token in _tokens(latex):
        if token == "$" and opened and opened[-1] in _TEXT_OPENERS:
            opened.append(token)
            written.append("}{")
        elif token == "$" and opened[-1:] == ["$"]:
            opened.pop()
            written.append(r"}\text{")
        elif command := live.COMMAND.fullmatch(token):
            written.append(_carrier(*command.groups()))
        else:
            written.append(_SPELLINGS.get(token, token))
        if _OPENER.fullmatch(token):
            opened.append(token)
        elif _CLOSER.fullmatch(token) and opened:
            if opened.pop() == r"\substack{":
                written.insert(-1, r"\end{subarray}")
        elif not opened:
            outermost.add(token)
        elif token == r"\\" and not opened[-1].startswith((r"\begin", r"\substack")):
            raise ValueError(r"A line cannot end inside { } or between \left and \right.")
        if len(opened) > MAX_DEPTH:
            raise ValueError(_TOO_DEEP)
    if not outermost & {r"\\", r"\tag"}:
        return "".join(written)
    lines = "align*" if "&" in outermost else "gather*"
    return rf"\begin{{{lines}}}{''.join(written)}\end{{{lines}}}"


def _carrier(value: str | None, kind: str, name: str) -> str:
    if kind == "point" and name not in live.PARTS:
        raise ValueError(f"A board has no part {quoted(name)} to point at.")
    marker = rf"\text{{{_CARRIED}{kind or 'value'}:{value or name}}}".replace("_", r"\_")
    # The space keeps an empty symbol's group from being dropped.
    return marker if value else rf"{{{marker}\hspace{{0em}}"


def _tokens(latex: str) -> Iterator[str]:
    for token in (match[0] for match in _TOKEN.finditer(latex)):
        if _DEFINITION.fullmatch(token):
            raise ValueError("A formula cannot define commands of its own.")
        if token in (r"\value", r"\point", r"\live"):
            example = "{total}" if token == r"\value" else "{total}{KL}"
            raise ValueError(f"Write {token} with a name in small letters, as {token}{example}.")
        if token == r"\eqref":
            raise ValueError("A formula cannot refer to another. Type that one's number instead.")
        ends_line = token.startswith(r"\\") or token == r"\newline"
        yield r"\\" if ends_line else re.sub(r"(?<=[a-z]) +", "", token)


def _known(node: Element, depth: int = 0) -> Tree:
    tag, notations = _STAND_INS.get(node.tag, node.tag), node.get("notation", "").split()
    if depth > 3 * MAX_DEPTH:  # a group takes up to three elements, and \hat\hat x takes no group
        raise ValueError(_TOO_DEEP)
    if tag == "msup" and node[-1].text in _PRIMES:  # which a font has raised already
        return ["mrow", {}, _known(node[0], depth + 1), ["mtext", {}, node[-1].text]]
    if carried := _live_tree(node, depth):
        return carried
    if not _ELEMENTS.fullmatch(tag) or not _ENCLOSURES.issuperset(notations):
        raise ValueError("Not every browser can draw it.")
    attributes = {name: each for name, each in node.items() if _ATTRIBUTES.fullmatch(name)}
    if style := _known_style(node.get("style", "")):
        attributes["style"] = style
    if not all(float(each) <= MAX_SPACE for each in _LENGTH.findall(" ".join(attributes.values()))):
        raise ValueError(f"A length in a formula may be up to {MAX_SPACE}em.")
    if notations:
        attributes["class"] = " ".join(f"zv-{each}" for each in notations)
    elif tag in ("munder", "mover") and (mark := _SPANNING.get(node[-1].text or "")):
        attributes["class"] = f"zv-{tag[1:]}{mark}"
    children = [node.text, *(each for n in node for each in (_known(n, depth + 1), n.tail))]
    return [tag, attributes, *filter(None, children)]


def _command_in(node: Element) -> re.Match[str] | None:
    return _LIVE.fullmatch(node.text or "") if node.tag == "mtext" else None


def _live_tree(node: Element, depth: int) -> Tree | None:
    """The tree for a node that one of the commands in live.py has made, and otherwise None."""

    def number(name: str) -> Tree:
        return ["mn", {"data-number": name, "aria-live": "off"}, "?"]

    if command := _command_in(node):
        return number(command[2])
    command = _command_in(node[0]) if node.tag == "mrow" and len(node) else None
    if not command or command[1] == "value":
        return None
    kind, name = command.groups()
    symbol = [_known(each, depth + 1) for each in node[2:]]
    lights = {"data-part": name} if name in live.PARTS else {}
    if kind == "point":
        return ["mrow", lights, *symbol]
    strut = ["mspace", {"depth": "0.6em"}]  # which puts the numbers of one formula on one line
    return ["munder", lights, ["mrow", {}, *symbol, strut], number(name)]


def _known_style(style: str) -> str:
    kept = [each for each in style.split(";") if _STYLES.fullmatch(each)]
    # With some of the ink in it, a color shows on the light page and on the dark one.
    kept += [f"color:color-mix(in srgb,{each} 60%,var(--ink))" for each in _COLOR.findall(style)]
    return ";".join(kept)


def _line(node: Element) -> str | None:
    """MathML as it would be typed in a line of text. None if it needs more, as a matrix does."""
    if _command_in(node):
        return ""
    if node.tag in ("mi", "mn", "mo", "mtext"):
        text = re.sub("[\u2062-\u2064\ufe00\ufe01]", "", "".join(node.itertext()))
        gap = " " if node.attrib else ""  # as in ln 2 and ln(2)
        return f" {text} " if node.get("form") == "infix" else text.replace("\u2061", gap)
    if node.tag == "mspace":
        return " " if node.attrib else ""
    parts = [line for each in node if (line := _line(each)) is not None]
    if len(parts) < len(node) or node.get("linethickness"):
        return None
    if node.tag in _IN_A_LINE:
        grouped = (p if re.fullmatch(r"[\w.]+|.", p) else f"({p})" for p in map(str.strip, parts))
        return _IN_A_LINE[node.tag].format(*grouped).replace("^′", "′") + " "
    return "".join(parts) if node.tag in ("math", "mrow") else None
