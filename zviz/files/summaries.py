"""Rows that describe the others, such as their average. A reader asks about each that it finds."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from zviz.core.checks import Floats, Indices
from zviz.files.grid import Row
from zviz.files.numbers import is_missing, looks_like_a_number
from zviz.files.reading import Question, ticking, yes_or_no_about

_STATISTIC = re.compile(
    r"(?i)(?<![^\W_])(average|avg|mean|median|min(imum)?|max(imum)?|count|variance|sd"
    r"|st(andar)?d?[. ]*dev(iation)?|std|mittelwert|durchschnitt|moyenne|promedio|m[eé]dia"
    r"|gemiddelde|среднее|平均[值値]?)(?![^\W_])"
)
_OF_ALL = re.compile("(?i)|grand|overall|column|total|weighted|all")
_MOST_AT_AN_END = 8


def names_a_statistic(cell: str) -> bool:
    return _subject(cell) == ""


def _subject(cell: str) -> str | None:
    """What a statistic's row is about: "Cat" for "Cat average", "" for "Average", else None."""
    rest, count = _STATISTIC.subn("", cell[:80])
    if not count:
        return None
    rest = rest.strip(" .:_-()").removeprefix("of ")
    return "" if _OF_ALL.fullmatch(rest) else rest


def named_summaries(columns: Floats, labels: Sequence[str], names: Sequence[str]) -> list[int]:
    """Rows such as "Average" or "Cat average", wherever they stand."""
    sizes = Counter(labels)
    subjects = {text: _subject(text) for text in filter(_STATISTIC.search, {*labels, *names})}
    named = {text for text, of in subjects.items() if of == "" or of in sizes}
    rows = [at for at, label in enumerate(labels) if label in named or names[at] in named]
    if not rows:
        return []
    others = np.ones(len(labels), np.bool_)
    others[rows] = False
    place = {label: number for number, label in enumerate(sizes)}
    behaviors = np.array([place[label] for label in labels])[others]
    counts = np.bincount(behaviors, minlength=len(place))
    sums = np.array([np.bincount(behaviors, each[others], len(place)) for each in columns])

    def describes(at: int) -> bool:
        label, behavior = labels[at], place[labels[at]]
        if is_missing(label):
            return True
        if not counts[behavior]:  # "max" and "min" may be the names of one behavior's rows
            return sizes[label] == 1 or names[at] == label
        says_so = counts[behavior] > 1 or subjects.get(names[at]) == label
        return says_so and _matches(columns[:, at], sums[:, behavior] / counts[behavior])

    return list(filter(describes, rows))


def ends_of(count: int) -> Iterator[tuple[Indices, list[int]]]:
    """Each way to take a few rows off the bottom or the top: the rest, and those, nearest first."""
    for order in (np.arange(count), np.arange(count)[::-1]):
        for size in range(min(_MOST_AT_AN_END, count - 2), 0, -1):
            yield order[:-size], order[-size:].tolist()


def summaries_at_an_end(
    columns: Floats, is_named: Callable[[int], bool], may_be: Callable[[int], bool]
) -> list[int]:
    """Rows that each hold a statistic of the rest, in any language.

    An ordinary row may well hold the largest values, so one must be named, or be a sum or a mean.
    """
    for rest, end in ends_of(columns.shape[1]):
        if not all(map(may_be, end)):
            continue
        body = columns[:, rest]
        sums, means = np.nansum(body, axis=1), np.nanmean(body, axis=1)
        least, most = np.nanmin(body, axis=1), np.nanmax(body, axis=1)
        sure = {at for at in end if _matches(columns[:, at], sums)}
        sure |= {at for at in end if (least < most).any() and _matches(columns[:, at], means)}
        if not sure and not any(map(is_named, end)):
            continue
        others = [np.nanmedian(body, axis=1), least, most]
        others += [
            each(body, axis=1, ddof=ddof) for each in (np.nanstd, np.nanvar) for ddof in (0, 1)
        ]
        others.append(np.isfinite(body).sum(axis=1))
        if all(at in sure or any(_matches(columns[:, at], each) for each in others) for at in end):
            return sorted(end)
    return []


def _matches(written: Floats, exact: Floats) -> bool:
    """Whether a row holds these values, within rounding. One in four may be an id or a class."""
    filled = ~np.isnan(written)
    written, exact = written[filled], exact[filled]
    slack = 1e-9 * abs(exact)
    for places in range(9, 0, -1):
        is_rounded = np.isclose(written.round(places), written, 1e-12, 0) & (written % 1 != 0)
        slack = np.where(is_rounded, np.minimum(0.51 * 10.0**-places, abs(exact) / 20), slack)
    agrees = abs(written - exact) <= slack
    is_mostly_filled = 2 * written.size > filled.size
    return bool(is_mostly_filled and agrees.mean() >= 3 / 4 and written[agrees].any())


def summary_question(rows: Sequence[Row], noun: str) -> list[Question]:
    if not rows:
        return []
    numbers = [number for number, _ in rows]
    words = [next(filter(_is_a_word, sorted(cells, key=_is_plain)), "") for _, cells in rows]
    seen = "may be a summary of other rows, such as their average"
    says = ticking("drop", numbers), ticking("keep", numbers)
    return [yes_or_no_about(numbers, words, (seen, seen), noun, *says)]


def _is_plain(cell: str) -> bool:
    return _subject(cell) is None


def _is_a_word(cell: str) -> bool:
    return not is_missing(cell) and not looks_like_a_number(cell)
