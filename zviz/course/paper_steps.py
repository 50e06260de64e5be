"""The guide to the paper: a stop for each of its results, in its order."""

import re

from zviz.course import paper_boards as boards
from zviz.course import paper_views as views
from zviz.text import quoted

# Addresses hold these names, as in ?paper=prop2, and the stops' numbers. So neither changes.
STOPS = {
    "notation": boards.KEY,
    "def1": boards.EQUIVALENCE,
    "lemma1": views.LOSS_INVARIANCE,
    "prop1": boards.SUFFICIENCY,
    "prop2": boards.SPLIT,
    "prop2proof": boards.SPLIT_PROOF,
    "cor1": boards.DATA_PROCESSING,
    "def2": boards.Z_INFORMATION,
    "prop3": boards.Z_IDENTITY,
    "thm1": boards.BEST_CUTS,
    "thm1proof": boards.BEST_CUTS_PROOF,
    "thm2": views.CLASSICAL_BOUND,
    "thm3": views.BEHAVIOR_BOUND,
    "prop4": boards.GAP,
    "cor2": views.BOUND_WITH_Z,
    "prop5": views.MULTIPLICITY,
    "prop6": views.FLAT_DIRECTIONS,
    "prop7": views.LOSS_ON_FIBERS,
    "prop8": views.ENTROPY_AND_VOLUME,
    "g": boards.GENERAL_MAPS,
    "h1": boards.FINITE_EXAMPLE,
    "h2": views.PERMUTATIONS,
    "information": views.INFORMATION,
    "open": views.STILL_OPEN,
}


def stop_of(name: str) -> int:
    """The number of the stop with this name, which may also be typed as “H.1” or “Theorem 3”."""
    if not (found := _NAMES.get(_bare(name))):
        raise ValueError(
            f"The guide to the paper has no {quoted(name)}. It has {', '.join(STOPS)}."
        )
    return list(STOPS).index(found) + 1


def label_of(name: str) -> str:
    """What the paper calls a result, such as “Proposition 2”."""
    return STOPS[name].title.partition(",")[0]


def _bare(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())


# Each stop's name, by itself and by its label. Of two stops with one label, the first has it.
_NAMES = {_bare(label_of(name)): name for name in reversed(STOPS)} | {name: name for name in STOPS}
