"""Subtotals that a table's author has named as such. They may stand anywhere."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zviz.core.checks import Floats
from zviz.core.finite.partition import partition_by

TOTAL = re.compile(r"(?i)(?<![a-z])(sub-?)?totals?(?![a-z])|[Σ∑]$")

_TRIED = 20  # of the rows that say total, each against every behavior


def named_totals(
    columns: Floats, labels: Sequence[str], names: Sequence[str], close: float, rounding: float
) -> list[int]:
    """The rows that say total, in any language, provided that one of them adds up a behavior."""
    partition = partition_by(labels)
    rows_of = partition.sizes[partition.fiber_of]

    def match(values: Floats, sums: Floats, count: ArrayLike) -> NDArray[np.bool_]:
        slack = np.maximum(close * values, np.minimum(rounding * np.add(count, 1), values / 4))
        return np.asarray((abs(sums - values) <= slack).all(axis=0) & values.any(axis=0))

    def by_fiber(values: Floats) -> Floats:
        return np.array([partition.add_up(each) for each in values])

    adds_up = match(columns, by_fiber(columns)[:, partition.fiber_of] - columns, rows_of - 1)
    says = _saying_total(labels, names, adds_up, rows_of > 2)
    sums, sizes = by_fiber(columns * ~says), partition.add_up((~says).astype(float))
    tried = (match(columns[:, [at]], sums, sizes) for at in np.flatnonzero(says)[:_TRIED])
    if not (says & adds_up).any() and not any((sizes[each] > 1).any() for each in tried):
        return []
    whole = sums.sum(axis=1, keepdims=True)
    # Where the rest is one distribution already, a row that holds half of it is no grand total.
    if not np.isclose(whole, (1, 100), close).any():
        says |= (rows_of == 1) & match(columns, whole - columns, sizes.sum())
    return list(map(int, np.flatnonzero(says)))


def _saying_total(
    labels: Sequence[str],
    names: Sequence[str],
    adds_up: NDArray[np.bool_],
    among_several: NDArray[np.bool_],
) -> NDArray[np.bool_]:
    """Which rows say total, in English or in a word such as "yht." that marks several sums."""
    pairs = list(zip(names, labels, strict=True))
    words = [name.replace(label, "", 1) if label in name else "" for name, label in pairs]
    behaviors = defaultdict(set)
    for at in np.flatnonzero(adds_up).tolist():
        behaviors[words[at]].add(labels[at])
    usable = {words[at] for at in np.flatnonzero(adds_up & among_several).tolist()}
    learned = {word for word in usable if len(behaviors[word]) > 1 and re.search(r"[^\W\d_]", word)}
    english = set(filter(TOTAL.search, {*names, *labels}))
    return np.array(
        [w in learned or not english.isdisjoint(p) for w, p in zip(words, pairs, strict=True)]
    )
