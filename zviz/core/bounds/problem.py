"""A learning problem whose true risk is known exactly: models, a label for each input, and noise.

A sample is a table of counts, `[label, input]`, so its cost does not depend on its size.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from zviz.core.bounds.models import Answers, Models
from zviz.core.checks import Floats
from zviz.core.finite.partition import partition_by
from zviz.core.finite.spaces import Integers, perceptron_space

TARGETS: dict[str, Callable[[Integers], Answers]] = {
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
class Problem:
    """Models, and a label for each input. Examples are uniform, and flipped with chance `noise`."""

    models: Models
    labels: Answers
    noise: float = 0.0

    @cached_property
    def distribution(self) -> Floats:
        """The probability of each `[label, input]`."""
        ones = np.where(self.labels, 1 - self.noise, self.noise)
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


def perceptron_problem(inputs: int, max_weight: int, target: str, noise: float) -> Problem:
    """Every perceptron on that many bits, under the uniform prior, learns one of the `TARGETS`."""
    models, points = _perceptrons(inputs, max_weight)
    return Problem(models, TARGETS[target](points), noise)


@lru_cache(maxsize=9)
def _perceptrons(inputs: int, max_weight: int) -> tuple[Models, Integers]:
    space = perceptron_space(inputs=inputs, max_weight=max_weight)
    partition, prior = (
        partition_by(space.maps["function"].codes),
        np.full(len(space), 1 / len(space)),
    )
    answers = space.outputs[partition.firsts]
    return Models(prior, partition, answers, space.configurations), space.inputs


def risk_of(votes: Floats, examples: Floats | Integers) -> Floats:
    """The error rate of answering 1 on each input with the chance in `votes`.

    `examples` is a sample, for the empirical risk, or the distribution, for the true risk.
    """
    wrong = votes * examples[..., 0, :] + (1 - votes) * examples[..., 1, :]
    risks: Floats = np.clip(wrong.sum(axis=-1) / examples.sum(axis=(-2, -1)), 0, 1)
    return risks
