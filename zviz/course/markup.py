"""A step's words as trees of known elements: text, bold, italics and formulas between $ signs."""

import re
from functools import cache
from html import unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

Tree = str | list[object]  # a text, or [tag, attributes, children…]

# "$5 and $10" holds no formula.
_FORMULA = re.compile(r"\$\$([^$]{1,400})\$\$|\$(?![\s$])([^$]{1,400})(?<![\s\\])\$(?!\d)")
_PRODUCT = re.compile(r"(?<=[a-zA-Z0-9α-ωΑ-Ω)\]|★'])\*+(?=[\w(\[|−-])")
_DEEPEST = 8  # of bold and italics inside each other
_BREAKS = set("=≈≠<>≤≥+−")
_ESCAPED = re.compile(r"\\([$*_])")
# A macro can grow without bound.
_DEFINITION = re.compile(r"\\(def|new|renew|Declare)")
_ELEMENTS = re.compile(
    r"math|m(row|i|n|o|text|space|frac|sqrt|root|sub|sup|subsup|under|over|underover|style|table"
    r"|tr|td|phantom|padded)"
)
_ATTRIBUTES = re.compile(r"mathvariant|stretchy|fence|form|accent|linethickness|movablelimits")


def trees_of(text: str) -> list[Tree]:
    tokens = _parser().parseInline(text)
    if any(each.level > _DEEPEST for each in tokens[0].children or ()):
        return [text]
    (line,) = SyntaxTreeNode(tokens).children
    return list(map(_tree, line.children))


def _tree(node: SyntaxTreeNode) -> Tree:
    if node.type == "formula":
        return _formula(node.content) or node.markup
    return [node.tag, {}, *map(_tree, node.children)] if node.children else node.content


def _formula(latex: str) -> Tree | None:
    """None if it cannot be typeset. It then stays as it was typed."""
    try:
        if _DEFINITION.search(latex):
            return None
        (row,) = convert_to_element(latex)
    except Exception:  # the library's errors have no common base
        return None
    # MathML breaks no lines, so each piece up to a relation or a sign is a formula of its own.
    pieces: list[list[Tree]] = [[]]
    for node in row:
        ends = node.tag == "mo" and unescape(node.text or "") in _BREAKS and bool(pieces[-1])
        node.attrib |= {"form": "infix"} if ends else {}
        pieces[-1].append(_known(node))
        pieces += [[]] if ends else []
    return ["bdi", {"dir": "ltr"}, *(["math", {}, *each] for each in pieces if each)]


def _known(node: Element) -> Tree:
    tag = node.tag if _ELEMENTS.fullmatch(node.tag) else "mrow"
    attributes = {name: each for name, each in node.items() if _ATTRIBUTES.fullmatch(name)}
    if tag == "mspace":
        attributes["width"] = "0.2em"
    # TeX stretches only a \left or a \right, which come as fences.
    if tag == "mo" and len(node) == 0 and "fence" not in attributes:
        attributes.setdefault("stretchy", "false")
    return [tag, attributes, *([unescape(node.text)] if node.text else []), *map(_known, node)]


def _mathematics(state: StateInline, silent: bool) -> bool:
    """What Markdown would misread: a formula, the * of w*x + v*y, and an escaped sign."""
    found = (each.match(state.src, state.pos) for each in (_FORMULA, _PRODUCT, _ESCAPED))
    if not (match := next(filter(None, found), None)):
        return False
    is_in_bold = sum(each.length == 2 for each in state.delimiters) % 4 == 2
    if match[0] == "**" and is_in_bold:  # as in **fiber**s
        return False
    if not silent and match.re is _FORMULA:
        token = state.push("formula", "", 0)
        token.content, token.markup = match[1] or match[2], match[0]
    elif not silent:
        state.pending += match[match.lastindex or 0]
    state.pos = match.end()
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero").enable("emphasis")
    parser.inline.ruler.before("emphasis", "mathematics", _mathematics)
    return parser
