"""Totals rows, which would silently halve every probability if they were read as data."""

import math
import re
from collections.abc import Sequence

from zviz.core.checks import Floats
from zviz.files.table import Table

_SURELY = re.compile(r"(?i:(grand |column |sub-? ?)?(totals?|sum))\W*|[Σ∑]")
_PERHAPS = re.compile(
    r"(?i)(.*\b)?(all|overall|(sub)?tota+l\w*|sum|summe|somme|suma|gesamt\w*|итого|合计|合計|总计)\b.*"
)


def without_totals(table: Table, behavior: int, masses: Sequence[int], notes: list[str]) -> Table:
    """Drop a first or last row that adds up the others, and refuse one that only claims to."""
    for end in (-1, 0):
        if len(table) > 1 and _is_totals_row(table, behavior, masses, end, notes):
            notes.append(f"Row {table.rows[end][0]} holds totals, and was left out.")
            table = table.only(range(len(table))[slice(-1) if end else slice(1, None)])
    labels = table.texts(behavior)
    claimed = {label for label in set(labels) if _SURELY.fullmatch(label)}
    if claimed and not all(_adds_up_to_one(table.scaled_numbers(each)) for each in masses):
        cause = "this looks like a totals row, but not of the whole table. Rename or delete it."
        raise table.error(min(map(labels.index, claimed)), behavior, cause)
    return table


def _is_totals_row(
    table: Table, behavior: int, masses: Sequence[int], end: int, notes: list[str]
) -> bool:
    row = table.only([end])
    number, cells = row.rows[0]
    labelled = bool(row.texts(behavior)[0])
    named = not labelled or any(_SURELY.fullmatch(c) or _PERHAPS.fullmatch(c[:80]) for c in cells)
    filled = [column for column in masses if row.texts(column)[0]]
    if not filled:
        return any(map(_SURELY.fullmatch, cells))
    try:
        columns = [table.scaled_numbers(column) for column in filled]
    except ValueError:
        return False  # reading the column says what is wrong with it
    if labelled and all(map(_adds_up_to_one, columns)):
        return False  # the columns need this row, so it is a configuration
    rounding = min(0.1, 0.011 + 0.005 * len(table)) if named else 0.011
    if not all(math.isclose(v.sum() - v[end], v[end], rel_tol=rounding) for v in columns):
        return False
    if named or (len(table) > 2 and all(values[end] in (1, 100) for values in columns)):
        return True
    if len(table) > 3 and end:
        notes.append(f"Row {number} equals the sum of the others, but was read as a configuration.")
    return False


def _adds_up_to_one(values: Floats) -> bool:
    return math.isclose(values.sum(), 1, abs_tol=0.011)
