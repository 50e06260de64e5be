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
_PRODUCT = re.compile(r"(?<=[\w)\]|★'])\*+(?=[\w(\[|−-])")
_ESCAPED = re.compile(r"\\([$*_])")
# A macro can grow without bound.
_DEFINITION = re.compile(r"\\(def|new|renew|Declare)")
_ELEMENTS = re.compile(
    r"math|m(row|i|n|o|text|space|frac|sqrt|root|sub|sup|subsup|under|over|underover|style|table"
    r"|tr|td|phantom|padded)"
)
_ATTRIBUTES = re.compile(r"mathvariant|stretchy|fence|form|accent|linethickness|movablelimits")


def trees_of(text: str) -> list[Tree]:
    (line,) = SyntaxTreeNode(_parser().parseInline(text)).children
    return list(map(_tree, line.children))


def _tree(node: SyntaxTreeNode) -> Tree:
    if node.type == "formula":
        return _formula(node.content) or node.markup
    return [node.tag, {}, *map(_tree, node.children)] if node.children else node.content


def _formula(latex: str) -> Tree | None:
    """None if it cannot be typeset. It then stays as it was typed."""
    try:
        return None if _DEFINITION.search(latex) else _known(convert_to_element(latex))
    except Exception:  # the library's errors have no common base
        return None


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
