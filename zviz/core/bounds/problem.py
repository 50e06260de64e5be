"""A learning problem whose true risk is known exactly: perceptrons, a target and label noise.

A sample is a table of counts, `[label, input]`, so its cost does not depend on its size.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats, Indices
from zviz.core.finite.partition import Partition, partition_by
from zviz.core.finite.spaces import BooleanSpace, Integers, perceptron_space

TARGETS: dict[str, Callable[[Integers], NDArray[np.bool_]]] = {
    "first": lambda points: points[:, 0] == 1,
    "majority": lambda points: 2 * points.sum(axis=1) > points.shape[1],
    "and": lambda points: points.sum(axis=1) == points.shape[1],
    "or": lambda points: points.sum(axis=1) > 0,
    "parity": lambda points: points.sum(axis=1) % 2 == 1,
}

# A seed's sample grows through these sizes. Links rely on them, so they never change.
SAMPLE_SIZES = (
    *(5, 7),
    *(step * 10**power for power in (0, 1) for step in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)),
    *(1000, 1500, 2000, 3000, 5000, 10_000, 20_000, 50_000, 100_000, 300_000, 1_000_000),
)


@dataclass(frozen=True, eq=False)
class Perceptrons:
    """A perceptron space under the uniform prior, grouped by truth table."""

    space: BooleanSpace
    partition: Partition

    @cached_property
    def prior(self) -> Floats:
        return np.full(len(self.space), 1 / len(self.space))

    @cached_property
    def behavior_prior(self) -> Floats:
        return self.partition.sizes / len(self.space)

    @cached_property
    def centers(self) -> Indices:
        """For each behavior, the configuration nearest to the middle of its fiber."""
        weights, fibers = self.space.configurations.astype(float), self.partition
        sums = np.column_stack([fibers.add_up(column) for column in weights.T])
        offsets = weights * fibers.sizes[fibers.fiber_of, None] - sums[fibers.fiber_of]
        order = np.lexsort(((offsets**2).sum(axis=1), fibers.fiber_of))
        centers: Indices = order[np.cumsum(fibers.sizes) - fibers.sizes]
        return centers

    @cached_property
    def tables(self) -> Floats:
        """Each behavior's answer, 0 or 1, on each input."""
        return self.space.outputs[self.centers].astype(np.float64)


@lru_cache(maxsize=9)
def _perceptrons(inputs: int, max_weight: int) -> Perceptrons:
    space = perceptron_space(inputs=inputs, max_weight=max_weight)
    return Perceptrons(space, partition_by(space.maps["function"].codes))


@dataclass(frozen=True)
class Problem:
    """Inputs are uniform, and each label is the target's answer, flipped with chance `noise`."""

    inputs: int
    max_weight: int
    target: str
    noise: float

    @property
    def models(self) -> Perceptrons:
        return _perceptrons(self.inputs, self.max_weight)

    @cached_property
    def distribution(self) -> Floats:
        """The probability of each `[label, input]`."""
        answers = TARGETS[self.target](self.models.space.inputs)
        ones = np.where(answers, 1 - self.noise, self.noise)
        chances: Floats = np.stack([1 - ones, ones]) / ones.size
        return chances

    def sample(self, n: int, seed: int) -> Integers:
        """The seed's sample. It contains the seed's sample of every smaller `SAMPLE_SIZES`."""
        additions = np.diff([0, *(size for size in SAMPLE_SIZES if size < n), n])
        parts = np.random.default_rng(seed).multinomial(additions, self.distribution.ravel())
        counts: Integers = parts.sum(axis=0).reshape(2, -1)
        return counts

    def resamples(self, n: int, draws: int, seed: int) -> Integers:
        """Independent samples of size n."""
        rng = np.random.default_rng([seed, n])
        return rng.multinomial(n, self.distribution.ravel(), draws).reshape(draws, 2, -1)

    def mistakes(self, samples: Integers) -> Floats:
        """How many examples each behavior gets wrong. The counts are exact, and so are ties."""
        zeros, ones = samples[..., 0, :], samples[..., 1, :]
        counts: Floats = (zeros - ones).astype(np.float64) @ self.models.tables.T
        counts += ones.sum(axis=-1, keepdims=True)
        return counts


def risk_of(votes: Floats, examples: Floats | Integers) -> Floats:
    """The error rate of answering 1 on each input with the chance in `votes`.

    `examples` is a sample, for the empirical risk, or the distribution, for the true risk.
    """
    wrong = votes * examples[..., 0, :] + (1 - votes) * examples[..., 1, :]
    risks: Floats = np.clip(wrong.sum(axis=-1) / examples.sum(axis=(-2, -1)), 0, 1)
    return risks
