"""A step's words as trees of known elements: text, bold, italics, formulas, links and lists."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from zviz.course import live
from zviz.course.formula import Tree, formula_tree
from zviz.text import quoted

_DISPLAY = re.compile(
    r"\$\$(?!\$)((?:\\.|[^\\])+?)\$\$|\\\[((?:\\.|[^\\])+?)\\\]"
    r"|(\\begin\{((?:equation|align|gather|multline)\*?)\}.+?\\end\{\4\})",
    re.DOTALL,
)
_INLINE = re.compile(r"\\\(((?:\\.|[^\\])+?)\\\)|\$((?:\\.|[^\\$])+)\$(?!\d)", re.DOTALL)
_COMMAND = re.compile(r"\\[a-zA-Z]")
_UNCLOSED = re.compile(r"(\\[(\[]|\\begin\{|\$\$(?=\s*[\w\\])|\$(?=[^$\n]*\\[a-zA-Z])).*")
_WORD = re.compile(r"(?<!\S)[a-zA-Z][a-z]+[,.;:?!]?(?!\S)|(?![a-zA-Zα-ωΑ-Ω])[^\W\d_]")
# As in “5$/10$” and “$10 or US$ 5”.
_TIGHT_AMOUNTS = re.compile(r"\d\$[-–/+]\d[\d.,]*\$|\$\d[\d.,]*( [a-z]{2,},?)+ [A-Z]{1,3}\$")
_PRODUCT = re.compile(r"(?<=[a-zA-Z0-9α-ωΑ-Ω)\]|★'])\*+(?=[\w(\[|−-])")
_ESCAPED = re.compile(r"\\([$*_])")
_CASES = {"class": "zv-cases"}
_DEEPEST = 8  # of bold and italics inside each other

# The host is in ASCII and has no user before it, so it is the one that it seems to be.
_ADDRESS = (
    r"(?P<address>https://(?P<host>(?:[a-zA-Z0-9-]+\.)+[a-zA-Z0-9-]++)(?::\d++)?+(?![.:]?[\w@%\\-])"
    r"(?:[/?#](?:[^\s<>\"()\\\u200e-\u2069]|\([\w,.%-]*\))*(?<![.,;:!?*'\]]))?)"
)
_BARE_LINK = re.compile(rf"(?<!\w){_ADDRESS}")
_LINK = re.compile(rf"\[(?P<label>[^\[\]\n]+)\]\({_ADDRESS}\)")
_ITEM = re.compile(r"( *)([-*•]|\d{1,3}[.)]) +")


@dataclass
class Typesetter:
    """Turns words into trees. What cannot be set stays as typed, with a sentence in `faults`."""

    faults: list[str] = field(default_factory=list)

    def title(self, text: str) -> list[Tree]:
        """Typeset a title, which has formulas and no other markup."""
        return self._trees(text, emphasis=False, prose=False)

    def guess(self, text: str) -> list[Tree]:
        """Typeset a guess. It is a button, so it holds no link, list or display."""
        return self._trees(text, emphasis=True, prose=False)

    def prose(self, text: str) -> list[Tree]:
        """Typeset a text. Neighboring lines of \\if and \\else become one group of cases."""
        trees: list[Any] = []
        start = 0
        for case in live.CASE.finditer(text):
            if case.start() > start or not trees:
                trees += [*self._paragraphs(text[start : case.start()]), ["span", {**_CASES}]]
            trees[-1].append(self._case(*case.groups()))
            start = case.end()
        return [*trees, *self._paragraphs(text[start:])]

    def _paragraphs(self, text: str) -> list[Tree]:
        return _with_lists(self._trees(text, emphasis=True, prose=True))

    def _case(self, condition: str | None, text: str) -> Tree:
        read = live.CONDITION.fullmatch(condition or "")
        if condition is not None and not read:
            self.faults.append(
                f"never shows its words for {quoted(condition)}. A condition compares a name with "
                "another or with a number, by =, !=, < or >, as in total > 0.5."
            )
        attributes = (
            {} if condition is None else {"data-if": " ".join(read.groups() if read else ())}
        )
        return ["span", attributes, *self.guess(text)]

    def _trees(self, text: str, *, emphasis: bool, prose: bool) -> list[Tree]:
        tokens = _parser(emphasis, prose).parseInline(text, {"displays": prose})
        if any(each.level > _DEEPEST for each in tokens[0].children or ()):
            return [text]
        (line,) = SyntaxTreeNode(tokens).children
        return [tree for node in line.children for tree in self._of(node)]

    def _of(self, node: SyntaxTreeNode) -> list[Tree]:
        if node.type == "formula":
            return [self._formula(node)]
        if node.type == "link":
            return self._link(**node.meta)
        if node.children:
            return [[node.tag, {}, *(tree for each in node.children for tree in self._of(each))]]
        if unclosed := _UNCLOSED.search(node.content):
            self.faults.append(
                f"shows {quoted(unclosed[0])} as it was typed. If that is a formula, put it "
                r"between \( and \)."
            )
        return [node.content] if node.content else []

    def _formula(self, node: SyntaxTreeNode) -> Tree:
        try:
            tree = formula_tree(node.content, display=node.meta["display"])
        except ValueError as error:
            named = quoted(" ".join(node.content.split()))
            self.faults.append(f"shows the formula {named} as it was typed. {error}")
            return node.markup
        return [*tree, node.meta["punctuation"]] if node.meta["punctuation"] else tree

    def _link(self, address: str, host: str, label: str = "") -> list[Tree]:
        link = {"href": address, "target": "_blank", "rel": "noreferrer"}
        if not label:
            return [["a", {**link, "dir": "ltr"}, address]]
        shown_host = ["bdi", {"dir": "ltr"}, f"({host.lower()})"]
        return [["a", link, ["bdi", {}, *self.guess(label)], " ", shown_host]]


def line_of(trees: list[Tree]) -> str:
    """A title's trees, for a place that holds only text."""
    return "".join(each if isinstance(each, str) else each[1]["data-text"] for each in trees)


def _with_lists(trees: list[Tree]) -> list[Tree]:
    """Turn marked lines into lists. An item keeps its typed mark, which may be a minus sign."""
    lines: list[list[Tree]] = [[]]
    for tree in trees:
        first, *later = re.split(r"(?<=\n)", tree) if isinstance(tree, str) else [tree]
        lines[-1].append(first)
        lines += [[each] for each in later]
    made: list[Tree] = []
    items: list[Any] = []
    for first, *rest in filter(None, lines):
        start = first if isinstance(first, str) else ""
        if item := _ITEM.match(start):
            if not items:
                made.append(items := ["ul", {"role": "list"}])
            words: list[Any] = ["span", {}, start[item.end() :], *rest]
            mark: Tree = ["span", {}, item[2].replace("*", "•").replace("-", "–"), " "]
            items.append(["li", {"class": "zv-inner"} if item[1] else {}, mark, words])
        elif items and start.startswith(" ") and (start.strip() or rest):
            words += [first, *rest]
        else:
            items = []
            for tree in (first, *rest):
                if made and isinstance(made[-1], str) and isinstance(tree, str):
                    made[-1] += tree
                elif tree:
                    made.append(tree)
    return made


def _is_money(match: re.Match[str]) -> bool:
    """Whether its two $ signs are those of “$5 and $10”, “5 $ + 10 $” or “in $ and not in $”."""
    inside, around = match[2], match.string[max(0, match.start() - 2) : match.end() + 2]
    if inside is None:
        return False
    if inside == inside.strip():
        return bool(_TIGHT_AMOUNTS.search(around))
    if _COMMAND.search(inside):
        return bool(re.search(r"\\[(\[]|^\d.*\s$", inside, re.DOTALL))
    is_padded = inside[0].isspace() and inside[-1].isspace() and not inside.isspace()
    has_scripts = "^" in inside or "_" in inside
    # Each sign then stands on the same side of a number.
    has_amounts = re.search(r"\d\s?\$.*\d\s\$|\$\s\d.*\$\s\d", around, re.DOTALL)
    return not (is_padded or has_scripts) or bool(has_amounts or _WORD.search(inside))


def _formula(state: StateInline, silent: bool) -> bool:
    display = _DISPLAY.match(state.src, state.pos)
    match = display or _INLINE.match(state.src, state.pos)
    if not match or (not display and _is_money(match)):
        return False
    end, punctuation, stands_apart = match.end(), "", bool(display and state.env["displays"])
    if stands_apart and state.src.startswith(tuple(".,;:"), end):  # or it would start the next line
        end, punctuation = end + 1, state.src[end]
    if not silent:
        token = state.push("formula", "", 0)
        token.content, token.markup = next(filter(None, match.groups())), state.src[state.pos : end]
        token.meta = {"display": stands_apart, "punctuation": punctuation}
    state.pos = end
    return True


def _sign(state: StateInline, silent: bool) -> bool:
    """Read as text what Markdown would misread: the * of w*x + v*y, and an escaped sign."""
    match = _PRODUCT.match(state.src, state.pos) or _ESCAPED.match(state.src, state.pos)
    is_in_bold = sum(each.length == 2 for each in state.delimiters) % 4 == 2
    if not match or (match[0] == "**" and is_in_bold):  # as in **fiber**s
        return False
    if not silent:
        state.pending += match[match.lastindex or 0]
    state.pos = match.end()
    return True


def _link(state: StateInline, silent: bool) -> bool:
    # The parser first stops at an address's colon.
    taken = len("https") if state.pending.endswith("https") else 0
    match = _LINK.match(state.src, state.pos) or _BARE_LINK.match(state.src, state.pos - taken)
    if not match:
        return False
    if not silent:
        state.pending = state.pending[: len(state.pending) - (state.pos - match.start())]
        state.push("link", "", 0).meta = match.groupdict()
    state.pos = match.end()
    return True


@cache
def _parser(emphasis: bool, links: bool) -> MarkdownIt:
    """A parser without Markdown's own links and lists, which hide titles and renumber items."""
    parser = MarkdownIt("zero").enable(["emphasis"] if emphasis else [])
    for rule in (_formula, _sign, _link) if links else (_formula, _sign):
        parser.inline.ruler.before("emphasis", rule.__name__, rule)
    return parser
