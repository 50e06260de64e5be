r"""The commands by which a step's words follow its picture. web/player/live_words.js runs them.

In a formula, \value{name} is one of the scene's numbers, \point{part}{…} is a symbol that lights a
part of the board, and \live{name}{…} is a symbol with its number under it. Of some lines that start
with \if{…} or \else, the first that holds is shown.
"""

import re

NAME = r"[a-z][a-z0-9_-]*"
COMMAND = re.compile(rf"\\value *\{{({NAME})\}}|\\(point|live) *\{{({NAME})\}} *\{{")
CASE = re.compile(r"^(?:\\if\{([^{}\n]*)\}|\\else\b) *(.*)\n?", re.MULTILINE)
CONDITION = re.compile(rf" *({NAME}) *([<=>]|!=) *({NAME}|-?[0-9]*\.?[0-9]+) *")
INFINITY = "inf"

# What \point can light on a board.
PARTS = (
    *("configurations", "map", "behaviors", "fibers", "prior", "posterior", "symmetrized"),
    *("widths", "cuts", "prior-widths", "prior-cuts", "total", "selection", "realization", "z"),
)


def numbers_in(*texts: str) -> tuple[str, ...]:
    """The names of the numbers that these texts show or compare."""
    text = "\n".join(texts)
    names = [value or name for value, kind, name in COMMAND.findall(text) if kind != "point"]
    conditions = filter(None, (CONDITION.fullmatch(each) for each, _ in CASE.findall(text)))
    names += [side for each in conditions for side in (each[1], each[3]) if side[0].isalpha()]
    return tuple(name for name in dict.fromkeys(names) if name != INFINITY)
