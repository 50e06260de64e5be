"""The perceptron rule, run from every start at once.

A deterministic learner maps starts to ends, so its posterior is the prior pushed through that map.
The prior is uniform here, and every mass is a count of starts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats, Indices
from zviz.core.finite.partition import Partition, partition_by
from zviz.core.finite.spaces import BooleanSpace
from zviz.core.finite.split import Decomposition, split_over


class LabelledInput(NamedTuple):
    row: int  # of the space's inputs
    label: bool


def distinct_sample(
    labels: NDArray[np.bool_], *, size: int, seed: int, flip_first: bool = False
) -> list[LabelledInput]:
    """Rows of a truth table in random order. A seed's larger samples extend its smaller ones."""
    rows = np.random.default_rng(seed).permutation(labels.size)[:size].tolist()
    return [LabelledInput(row, bool(labels[row]) ^ (flip_first and row == rows[0])) for row in rows]


class PerceptronRule:
    """After a mistake on (x, y), add (2y − 1)·(x, 1) to (w, b), and clip to the space's weights.

    `space` must come from `perceptron_space`. A pass takes the sample in its order.

    >>> from zviz.core.finite.spaces import perceptron_space
    >>> rule = PerceptronRule(perceptron_space(inputs=1, max_weight=1), [LabelledInput(1, True)])
    >>> rule.after(0).fitting_share, rule.after(2).fitting_share
    (0.3333333333333333, 1.0)
    """

    def __init__(self, space: BooleanSpace, sample: Sequence[LabelledInput]) -> None:
        self.space, self.sample = space, sample
        self.fibers: Partition = partition_by(space.maps["function"].codes)
        rows, labels = [each.row for each in sample], [each.label for each in sample]
        self.mistakes: Indices = (space.outputs[:, rows] != labels).sum(axis=1)
        self.fits: NDArray[np.bool_] = self.mistakes == 0
        self.fitting_fibers: Indices = np.unique(self.fibers.fiber_of[self.fits])
        self.fitting_sizes: Indices = self.fibers.sizes[self.fitting_fibers]
        self._one_pass = _one_pass(space, sample)

    def ends(self, passes: int) -> Indices:
        """Where each start stands after these passes. Squaring the map doubles its passes."""
        ends, leap = np.arange(len(self.space)), self._one_pass
        for bit in range(passes.bit_length()):
            if passes >> bit & 1:
                ends = leap[ends]
            leap = leap[leap]
        return ends

    def after(self, passes: int) -> "EndsOfStarts":
        return EndsOfStarts(self, self.ends(passes))

    @property  # not cached: it points back here, and a cycle would keep the arrays alive
    def kept(self) -> "EndsOfStarts | None":
        """The posterior that keeps the starts which fit without training, or None if none do."""
        return EndsOfStarts(self, np.flatnonzero(self.fits)) if self.fits.any() else None

    @cached_property
    def cycling_share(self) -> float:
        """The share of starts that never fit. After a pass per configuration, all cycle."""
        return float(np.mean(~self.fits[self.ends(len(self.space))]))


@dataclass(frozen=True, eq=False)
class EndsOfStarts:
    """A posterior that gives each entry of `ends`, a configuration, an equal share."""

    rule: PerceptronRule
    ends: Indices

    @cached_property
    def split(self) -> Decomposition:
        size = len(self.rule.space)
        posterior = np.bincount(self.ends, minlength=size) / self.ends.size
        return split_over(self.rule.fibers, posterior=posterior, prior=np.full(size, 1 / size))

    @cached_property
    def fiber_counts(self) -> Indices:
        """How many ends lie in each fiber. Whole numbers keep ties exact."""
        fibers = self.rule.fibers
        return np.bincount(fibers.fiber_of[self.ends], minlength=len(fibers.labels))

    @property
    def fitting_counts(self) -> Indices:
        return self.fiber_counts[self.rule.fitting_fibers]

    @property
    def fitting_share(self) -> float:
        return int(self.fitting_counts.sum()) / self.ends.size

    @property
    def mass_by_mistakes(self) -> Floats:
        counts = np.bincount(self.rule.mistakes[self.ends], minlength=len(self.rule.sample) + 1)
        return counts / self.ends.size

    @property
    def mean_fiber_size(self) -> float | None:
        """The size of the fiber that an end lies in, averaged over the ends that fit."""
        counts = self.fitting_counts
        return float(np.average(self.rule.fitting_sizes, weights=counts)) if counts.size else None

    @cached_property
    def size_correlation(self) -> float | None:
        """The rank correlation of π_P and π_Q, among the behaviors that fit."""
        return rank_correlation(self.rule.fitting_sizes, self.fitting_counts)


def arrivals_correlation(rule: PerceptronRule, passes: int) -> float | None:
    """`size_correlation` without the starts that already fit, which stay where they are."""
    return EndsOfStarts(rule, rule.ends(passes)[~rule.fits]).size_correlation


def mass_across_fibers(one: EndsOfStarts, other: EndsOfStarts) -> float:
    """The least mass that must change its fiber to turn one π_Q into the other."""
    gaps = one.fiber_counts / one.ends.size - other.fiber_counts / other.ends.size
    return float(np.abs(gaps).sum() / 2)


def rank_correlation(first: Indices, second: Indices) -> float | None:
    """Spearman's, where ties share their mean rank. None unless both vary."""
    a, b = _centered_ranks(first), _centered_ranks(second)
    scale = np.sqrt((a @ a) * (b @ b))
    return float(a @ b / scale) if scale else None


def _centered_ranks(values: Indices) -> Floats:
    _, group, tied = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(tied) - tied / 2 - values.size / 2)[group]
    return ranks


def _one_pass(space: BooleanSpace, sample: Sequence[LabelledInput]) -> Indices:
    reach = int(space.configurations.max())
    # Configurations are in counting order, so weights are the digits of their own index.
    place_values = (2 * reach + 1) ** np.arange(len(space.parameter_names))[::-1]
    ends = np.arange(len(space))
    for row, label in sample:
        wrong = space.outputs[ends, row] != label
        step = (1 if label else -1) * np.append(space.inputs[row], 1)
        moved = np.clip(space.configurations[ends[wrong]] + step, -reach, reach)
        ends[wrong] = (moved + reach) @ place_values
    return ends
