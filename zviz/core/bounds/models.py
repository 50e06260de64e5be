"""Yes/no classifiers under a prior, grouped by their answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats, Indices
from zviz.core.finite.partition import Partition, partition_by
from zviz.core.finite.spaces import Integers

Answers = NDArray[np.bool_]

_CELLS = 1 << 19  # answers that are turned into floats at a time, as those take 8 times the memory


@dataclass(frozen=True, eq=False)
class Models:
    """Classifiers under a prior that is never 0. `answers` is behaviors × inputs."""

    prior: Floats
    partition: Partition
    answers: Answers
    weights: Integers | None = None  # of each configuration, if they fill a cube of whole numbers

    @classmethod
    def allowed_by(cls, prior: Floats, partition: Partition, answers: Answers) -> "Models":
        """The models that the prior allows. No posterior with a finite KL uses the others."""
        allowed = prior > 0
        if allowed.all():
            return cls(prior, partition, answers)
        kept = partition_by(partition.fiber_of[allowed])
        return cls(prior[allowed], kept, answers[np.array(kept.labels)])

    @classmethod
    def listed(cls, answers: Answers) -> "Models":
        """Models from a row of answers each, under the uniform prior. Equal rows are one fiber."""
        fiber_of = partition_by(row.tobytes() for row in answers).fiber_of
        partition, count = partition_by(fiber_of), len(answers)
        return cls(np.full(count, 1 / count), partition, answers[partition.firsts])

    def __len__(self) -> int:
        return len(self.prior)

    @cached_property
    def is_uniform(self) -> bool:
        return bool(self.prior.min() == self.prior.max())

    @cached_property
    def behavior_prior(self) -> Floats:
        if self.is_uniform:
            return self.partition.sizes / len(self)
        return self.partition.masses(self.prior)

    @cached_property
    def picks(self) -> Indices:
        """For each behavior, the configuration that a point mass takes: the prior's favorite.

        Among equals that is the one nearest to the middle of the fiber's `weights`, or the first.
        """
        fibers, spread = self.partition, np.zeros(len(self))
        if self.weights is not None:
            weights = self.weights.astype(float)
            sums = np.column_stack([fibers.add_up(column) for column in weights.T])
            offsets = weights * fibers.sizes[fibers.fiber_of, None] - sums[fibers.fiber_of]
            spread = (offsets**2).sum(axis=1)
        order = np.lexsort((spread, -self.prior, fibers.fiber_of))
        picks: Indices = order[np.cumsum(fibers.sizes) - fibers.sizes]
        return picks

    def votes(self, masses: Floats) -> Floats:
        """The chance of answering 1 on each input, given the behaviors' masses on the last axis."""
        votes = np.zeros((*masses.shape[:-1], self.answers.shape[1]))
        for rows, answers in self._in_blocks():
            votes += masses[..., rows] @ answers
        return votes

    def mistakes(self, samples: Integers) -> Floats:
        """How many examples each behavior gets wrong. The counts are exact, and so are ties."""
        zeros, ones = samples[..., 0, :], samples[..., 1, :]
        excess = (zeros - ones).astype(np.float64)
        counts: Floats = np.concatenate([excess @ each.T for _, each in self._in_blocks()], axis=-1)
        counts += ones.sum(axis=-1, keepdims=True)
        return counts

    def size_in_bytes(self) -> int:
        return self.answers.nbytes + 24 * len(self) + 100 * len(self.answers)

    def _in_blocks(self) -> Iterator[tuple[slice, Floats]]:
        height = max(1, _CELLS // self.answers.shape[1])
        for start in range(0, len(self.answers), height):
            rows = slice(start, start + height)
            yield rows, self.answers[rows].astype(np.float64)
