"""Rows of totals and subtotals, which would silently shrink every probability if read as data."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from zviz.core.checks import Floats, Indices
from zviz.files.grid import UNCALCULATED
from zviz.files.named_totals import TOTAL, named_totals
from zviz.files.numbers import is_missing, looks_like_a_number
from zviz.files.reading import Question, Said, rows_in, yes_or_no_about
from zviz.files.summaries import ends_of, named_summaries, summaries_at_an_end, summary_question
from zviz.files.table import Table

_SURELY = re.compile(r"(?i:(grand |column |sub-? ?)?(totals?|sum))\W*|[Σ∑]")
_PERHAPS = re.compile(
    r"(?i)(.*\b)?(all|overall|(sub)?tota+l\w*|sum|summe|somme|suma|gesamt\w*|итого|合计|合計|总计)\b.*"
)
_LEVELS = 3  # subtotals, their own subtotals, and the total
_CLOSE = 0.011


@dataclass
class _Found:
    """The totals, summaries and subtotals that were found, by their row numbers."""

    totals: set[int] = field(default_factory=set)
    summaries: set[int] = field(default_factory=set)
    subtotals: dict[int, str] = field(default_factory=dict)  # each with the word that names it
    seen: str = ""


def without_totals(
    table: Table, behavior: int, name: int, masses: Sequence[int], said: Said
) -> tuple[Table, list[Question]]:
    """Drop a row that plainly is the total, and ask about any other that describes other rows."""
    found = _Found()
    # A total still counts the rows that were unticked, so it is first looked for among those too.
    if unticked := rows_in(said, "drop"):
        with suppress(ValueError):
            _search(_with_rows(table, unticked, masses), behavior, name, masses, found)
    _search(table, behavior, name, masses, found)
    table = table.without(found.totals, "holding totals")
    questions = summary_question(table.unconfirmed(found.summaries), "configuration")
    if not (numbers := [number for number, _ in table.unconfirmed(found.subtotals)]):
        return table, questions
    words = (found.subtotals[number] for number in numbers)
    seen = f"holds {found.seen}", f"hold {found.seen}"
    says = {"subtotals": "drop"}, {"subtotals": "keep"}
    questions.append(yes_or_no_about(numbers, words, seen, "configuration", *says))
    if said.get("subtotals") == "drop":
        table = table.without(numbers, "holding totals")
    return table, questions


def _with_rows(table: Table, numbers: frozenset[int], masses: Sequence[int]) -> Table:
    """The table with these rows put back, as far as they have masses."""
    gone = replace(table, rows=[row for row in table.all_rows if row[0] in numbers])
    cells = zip(gone.rows, *map(gone.texts, masses), strict=True)
    back = [row for row, *texts in cells if all(map(_is_a_mass, texts))]
    return replace(table, rows=sorted([*table.rows, *back]))


def _is_a_mass(text: str) -> bool:
    return all(map(looks_like_a_number, text.split("/")))


def _search(table: Table, behavior: int, name: int, masses: Sequence[int], found: _Found) -> None:
    """Look for totals and summaries among the rows not yet `found`, and add them to it."""

    def rest(table: Table) -> Table:
        table = table.without(found.totals | found.summaries, "found")
        for end in (-1, 0):
            if len(table) > 1 and _is_plainly_the_total(table, behavior, masses, end):
                found.totals |= table.numbers_of([end])
                table = table.without(found.totals, "found")
        return table

    def columns_of(table: Table) -> Floats:
        return np.array([table.scaled_numbers(each) for each in masses])

    if np.abs(columns := columns_of(table := rest(table))).max() > 1e100:
        return
    if rows := _summaries(columns, table.labels(behavior), table.labels(name)):
        found.summaries |= table.numbers_of(rows)
        columns = columns_of(table := rest(table))
    if found.subtotals or any(map(_adds_up_to_one, columns)):
        return
    labels, names = table.labels(behavior), table.texts(name)
    rows = named_totals(columns, labels, names, _CLOSE, _rounding(columns))
    rows = rows or _subtotals(columns, labels) or _total_and_subtotals(columns, labels)
    found.seen = "the sums of other rows, as subtotals do"
    if not rows:
        claimed = {label for label in set(labels) if _SURELY.fullmatch(label)}
        claimed |= {each for each in names if _SURELY.fullmatch(each) and TOTAL.search(each)}
        rows = [at for at, label in enumerate(labels) if label in claimed or names[at] in claimed]
        found.seen = "a name that looks like a totals row, but not the sums of the other rows"
    for at in rows if len(rows) < len(table) else []:
        number, cells = table.rows[at]
        found.subtotals[number] = next(filter(_says_total, cells), names[at])
    if found.subtotals:  # an average does not count those, so they may have hidden it
        table = table.without(found.subtotals, "found")
        rows = summaries_at_an_end(
            columns_of(table), lambda _: False, _apart(table.labels(behavior))
        )
        found.summaries |= table.numbers_of(rows)


def _apart(labels: Sequence[str]) -> Callable[[int], bool]:
    """Whether a row shares its behavior with no configuration."""
    sizes = Counter(labels)
    return lambda at: sizes[labels[at]] == 1 or is_missing(labels[at]) or _says_total(labels[at])


def _summaries(columns: Floats, labels: Sequence[str], names: Sequence[str]) -> list[int]:
    """The rows that describe others, but for sums, which are found once these are gone."""
    if np.isclose(columns.sum(axis=1), 1, 0, 1e-9).any():
        return []
    is_apart = _apart(labels)

    def says_total(at: int) -> bool:
        return _says_total(labels[at]) or _says_total(names[at])

    named = set(named_summaries(columns, labels, names))
    rows = set(summaries_at_an_end(columns, named.__contains__, is_apart))
    rows = named | (rows or _past_the_whole(columns, labels, is_apart, says_total))
    if not 0 < len(rows) < len(labels):
        return []
    sums = np.delete(columns, list(rows), axis=1).sum(axis=1)
    if any(
        _adds_up_to_one(v) and abs(v.sum() - 1) < abs(s - 1)
        for v, s in zip(columns, sums, strict=True)
    ):
        return []  # the columns need these rows
    hold_sums = {
        at for at in rows if says_total(at) or np.allclose(columns[:, at], sums, _CLOSE, 0)
    }
    return sorted(rows - (hold_sums - named))


def _past_the_whole(
    columns: Floats,
    labels: Sequence[str],
    is_apart: Callable[[int], bool],
    says_total: Callable[[int], bool],
) -> set[int]:
    """Rows at an end, where the rest adds up to 1 or to its total without them."""
    for rest, end in ends_of(len(labels)):
        if not all(map(is_apart, end)):
            continue
        sums, next_row = columns[:, rest].sum(axis=1), columns[:, end[0]]
        # The next row must be too large to be what rounding has left missing.
        if any(
            (abs(sums - each) < np.minimum(_CLOSE * each, next_row / 4)).all() for each in (1, 100)
        ):
            return set(end)
        is_total = says_total(end[0]) and np.allclose(next_row, sums, _CLOSE, 0)
        if is_total and len({labels[at] for at in rest.tolist()}) > 1:
            return set(end)
    return set()


def _says_total(cell: str) -> bool:
    return bool(_SURELY.fullmatch(cell) or _PERHAPS.fullmatch(cell[:80]))


def _is_plainly_the_total(table: Table, behavior: int, masses: Sequence[int], end: int) -> bool:
    cells = dict(enumerate(table.rows[end][1]))
    labelled = bool(cells.get(behavior))
    named = not labelled or any(map(_says_total, cells.values()))
    filled = [column for column in masses if cells.get(column, "") not in ("", UNCALCULATED)]
    if not filled:
        return any(map(_SURELY.fullmatch, cells.values()))
    try:
        columns = [table.scaled_numbers(column) for column in filled]
    except ValueError:
        return False  # reading the column says what is wrong with it
    if labelled and all(map(_adds_up_to_one, columns)):
        return False  # the columns need this row, so it is a configuration
    rounding = min(0.1, _CLOSE + 0.005 * len(table)) if named else _CLOSE
    if not all(math.isclose(v.sum() - v[end], v[end], rel_tol=rounding) for v in columns):
        return False
    return named or (len(table) > 2 and all(values[end] in (1, 100) for values in columns))


def _adds_up_to_one(values: Floats) -> bool:
    return math.isclose(values.sum(), 1, abs_tol=_CLOSE)


def _rounding(columns: Floats) -> float:
    exact = (places for places in range(7) if np.allclose(columns.round(places), columns, 1e-9, 0))
    places = next(exact, 0)
    return 10.0**-places / 2 if places > 1 else 0


def _subtotals(columns: Floats, labels: Sequence[str]) -> list[int]:
    """The rows of subtotals. They stand below their rows, or in a pivot table above them."""
    left, rounding = np.arange(len(labels)), _rounding(columns)
    for _ in range(_LEVELS):
        tries = (
            _sums_of_blocks(columns, labels, order, rounding, anew)
            for anew in (True, False)
            for order in (left, left[::-1])
        )
        if not (found := next(filter(None, tries), None)):
            break
        left = np.setdiff1d(left, found)
        if any(map(_adds_up_to_one, columns[:, left])):
            break
    if left.size == len(labels) > 3:  # sorting may have brought the total into the middle
        halves = np.isclose(2 * columns, columns.sum(axis=1, keepdims=True), 1e-9, 0)
        left = left[~halves.all(axis=0)]
    return list(map(int, np.setdiff1d(np.arange(len(labels)), left)))


def _total_and_subtotals(columns: Floats, labels: Sequence[str]) -> list[int]:
    """Find a total at either end, as a third of all, and the subtotals that it hides."""
    for end, rest in ((len(labels) - 1, slice(0, -1)), (0, slice(1, None))):
        is_total = np.allclose(3 * columns[:, end], columns.sum(axis=1), _CLOSE, 0)
        if is_total and len(labels) > 3 and (found := _subtotals(columns[:, rest], labels[rest])):
            return sorted([end, *(rest.start + at for at in found)])
    return []


def _sums_of_blocks(
    columns: Floats, labels: Sequence[str], order: Indices, rounding: float, labelled_anew: bool
) -> list[int]:
    """Rows that add up all since the last such row, or the run of one behavior before them.

    Among whole numbers a few do so by chance, so they count only if they explain the table.
    """

    def adds_up(p: float, q: float, block: list[float]) -> bool:
        slack = rounding * (block[2] + 1)
        return abs(block[0] - p) <= max(_CLOSE * p, min(slack, p / 4)) and (
            abs(block[1] - q) <= max(_CLOSE * q, min(slack, q / 4)) and p + q > 0
        )

    sums: list[int] = []
    named: list[int] = []  # those whose label goes on from their rows' own
    of_one_row: dict[int, bool] = {}  # and whether its label repeats that row's
    covered, before = 0.0, None
    block, run = [0.0] * 3, [0.0] * 3  # the sums of P and Q, and the number of rows
    following = [*(labels[at] for at in order[1:].tolist()), None]
    for at, after, p, q in zip(order.tolist(), following, *columns[:, order].tolist(), strict=True):
        is_new = labels[at] != before
        summed = block if adds_up(p, q, block) else run if is_new and adds_up(p, q, run) else None
        if summed and (is_new or (not labelled_anew and (summed[2] > 1 or after != before))):
            if summed[2] > 1:
                sums.append(at)
                if labels[at].startswith(f"{before} ") and summed[2] == run[2]:
                    named.append(at)
            else:
                of_one_row[at] = bool(before) and str(before) in labels[at]
            covered, before, block, run = covered + summed[2] + 1, None, [0.0] * 3, [0.0] * 3
            continue
        block = [block[0] + p, block[1] + q, block[2] + 1]
        run, before = [p, q, 1] if is_new else [run[0] + p, run[1] + q, run[2] + 1], labels[at]
    is_whole = covered >= len(order) - 1
    found = [*sums, *(at for at, repeats in of_one_row.items() if repeats or is_whole)]
    if not sums and not (is_whole and of_one_row and all(of_one_row.values())):
        return []
    if not labelled_anew:
        return found if covered == len(order) and len(sums) > 1 else []
    rest = columns[:, np.setdiff1d(order, found)]
    explained = covered - 2 * (len(sums) + len(of_one_row) - len(found))
    return found if 2 * explained > len(order) or all(map(_adds_up_to_one, rest)) else named
