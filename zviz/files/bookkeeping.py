"""Columns that record how a table was put together, and say nothing about its examples.

Each check returns what it saw, to complete "The column …", or an empty text.
"""

import re

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats

_ROW_HEADING = re.compile(r"(?i:|#|index|row(names?)?|unnamed: 0|(.*[ ._-])?id)|.*[a-z]I[dD]")
# Two shuffled parts of a table look like any other column of two values.
_PART_HEADING = re.compile(r"(?i)(.*[ ._-])?(k?fold|split|(is.?)?train|is.?test)([ ._-].*)?")
_PATTERN_FROM = 8  # rows, below which a pattern may be chance
_MOST_FOLDS = 20
_GIVES_AWAY = "so it can give the class away"
_A_FOLD = "cuts the rows into parts, as the folds of a cross-validation do"


def is_row_heading(heading: str) -> bool:
    return bool(_ROW_HEADING.fullmatch(heading[:60]))


def as_part(heading: str) -> str:
    return _A_FOLD if _PART_HEADING.fullmatch(heading[:60]) else ""


def as_weight_or_fold(heading: str, values: Floats) -> str:
    if (values == values[0]).all():
        return "holds the same number in every row, as a weight might"
    distinct, sizes = np.unique(values, return_counts=True)
    if distinct.size <= _MOST_FOLDS and as_part(heading):
        return _A_FOLD
    if values.size < _PATTERN_FROM or distinct.size > min(_MOST_FOLDS, values.size // 3):
        return ""
    numbered = distinct[0] in (0, 1) and (np.diff(distinct) == 1).all()
    dealt = distinct.size > 2 or np.count_nonzero(np.diff(values)) in (1, values.size - 1)
    return _A_FOLD if numbered and np.ptp(sizes) <= 1 and dealt else ""


def as_held_out(values: Floats) -> str:
    """Why a column of two values that predicts badly may mark held-out rows, or ""."""
    is_split = values.size > 2 * _PATTERN_FROM and np.count_nonzero(np.diff(values)) == 1
    return _A_FOLD if is_split else ""


def as_numbering(values: Floats) -> str:
    """Why a column may be the row numbers of several tables, one below the other, or ""."""
    steps = np.diff(values)
    restarts = np.count_nonzero(steps < 0)
    counts_up = not (values % 1).any() and np.count_nonzero(steps > 0) >= 0.88 * steps.size
    return "counts up and then starts again, as row numbers do" if counts_up and restarts else ""


def as_giveaway(values: Floats, classes: NDArray[np.int_]) -> str:
    """Why a column may give the class away, as a subject's number does, or ""."""
    if (values % 1).any():
        return ""
    groups, members = np.unique(values, return_inverse=True)
    count, repeats = np.unique(classes).size, values.size - groups.size
    if not repeats:
        changes = np.count_nonzero(np.diff(classes[np.argsort(values)]))
        is_numbering = (np.diff(groups) == 1).all() and changes < count
        return f"numbers the rows class by class, {_GIVES_AWAY}" if is_numbering else ""
    rows = np.zeros((groups.size, classes.max() + 1))
    np.add.at(rows, (members, classes), 1)
    strays = values.size - rows.max(axis=1).sum()
    by_chance = repeats * (1 - np.bincount(classes).max() / values.size)
    # A few rows may break the rule, as long as chance would break it far more often.
    if groups.size == 1 or strays > by_chance / 20:
        return ""
    if groups.size == count:
        return f"says the same as the label, {_GIVES_AWAY}"
    steps = np.diff(values)
    is_sorted = (steps >= 0).all() or (steps <= 0).all()
    in_runs = np.count_nonzero(steps) + 1 == groups.size and values.size > 1.3 * groups.size
    if is_sorted or in_runs or (repeats >= groups.size and by_chance >= _PATTERN_FROM):
        seen = "holds whole numbers that each go with one class, as a subject's number would"
        return f"{seen}, {_GIVES_AWAY}"
    return ""
