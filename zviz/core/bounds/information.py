"""What a learner's choice says about its sample, and how that splits over the fibers."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from zviz.core.checks import Floats
from zviz.core.finite.split import Decomposition, decompose


@dataclass(frozen=True)
class CoinLearner:
    """It guesses the side that most of an odd number of flips show, and keeps a note beside it.

    With `note_chance` the note is the number of heads, and otherwise any number up to `flips`.
    """

    flips: int
    heads_chance: float
    note_chance: float

    @cached_property
    def _heads(self) -> Floats:
        return np.arange(self.flips + 1.0)

    @cached_property
    def guesses_heads(self) -> Floats:
        """For each number of heads, 1 if the learner then guesses heads, and else 0."""
        return np.asarray(self._heads > self.flips / 2, float)

    @cached_property
    def sample_chances(self) -> Floats:
        n, p = self.flips, self.heads_chance
        ways = np.array([math.comb(n, heads) for heads in range(n + 1)], float)
        return np.asarray(ways * p**self._heads * (1 - p) ** (n - self._heads))

    @cached_property
    def note_chances(self) -> Floats:
        """The chance of each note, in a row for each number of heads."""
        size = self.flips + 1
        return np.asarray(self.note_chance * np.eye(size) + (1 - self.note_chance) / size)

    @cached_property
    def information(self) -> Decomposition:
        """I(S; θ) as the total, I(S; β(θ)) as selection, and I(S; θ | β(θ)) as realization.

        A mutual information is the KL of a joint distribution from the product of its marginals.
        """
        sides = np.column_stack([1 - self.guesses_heads, self.guesses_heads])
        joint = np.einsum("s,sk,sm->skm", self.sample_chances, sides, self.note_chances)
        product = self.sample_chances[:, None, None] * joint.sum(axis=0)
        samples_and_sides = np.arange(sides.size).repeat(self.flips + 1)
        return decompose(
            posterior=joint.ravel(), prior=product.ravel(), behaviors=samples_and_sides
        )

    @property
    def gap(self) -> float:
        """By how much the guess's true risk exceeds its risk on the sample, on average."""
        luck = (2 * self.guesses_heads - 1) * (self._heads / self.flips - self.heads_chance)
        return float(self.sample_chances @ luck)

    def gap_bound(self, information: float) -> float:
        """√(I / 2n), by Xu and Raginsky (NeurIPS 2017)."""
        return math.sqrt(information / (2 * self.flips))
