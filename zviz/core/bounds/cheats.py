"""Two ways to claim that the best fit costs nothing, and the valid certificates beside them.

Lump every classifier into one fiber, and the selection term is 0. Move the prior onto the best
fit after seeing the sample, and the whole KL is 0. Both make the same false claim.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from zviz.core.bounds.claims import Claims
from zviz.core.bounds.learners import Learner, learn
from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.bounds.problem import Problem, risk_of
from zviz.core.checks import Floats


@dataclass(frozen=True, eq=False)
class Contest:
    """On many samples: the best of `size` classifiers, Q, and one picked at random, Q★."""

    size: int
    n: int
    best_empirical: Floats
    best_true: Floats
    average_empirical: Floats
    average_true: Floats

    def cheat(self, delta: float) -> Claims:
        return self._claims(self.best_empirical, self.best_true, 0, delta)

    def classical(self, delta: float) -> Claims:
        """Valid claims for Q, whose KL from the uniform prior is log(size)."""
        return self._claims(self.best_empirical, self.best_true, np.log(self.size), delta)

    def symmetrized(self, delta: float) -> Claims:
        """Valid claims for Q★ of the lumped map, which has no KL but its own empirical risk."""
        return self._claims(self.average_empirical, self.average_true, 0, delta)

    def _claims(self, empirical: Floats, true: Floats, kl: float, delta: float) -> Claims:
        return Claims(pac_bayes_bound(empirical_risk=empirical, kl=kl, n=self.n, delta=delta), true)


def coin_contests(sizes: Sequence[int], *, n: int, draws: int, seed: int) -> list[Contest]:
    """Classifiers that each guess by their own coin, so that every true risk is 1/2.

    `sizes` must increase. Each contest keeps the classifiers of the one before.
    """
    rng = np.random.default_rng(seed)
    fewest, added_up, half = np.full(draws, n), np.zeros(draws), np.full(draws, 0.5)
    contests = []
    for before, size in pairwise([0, *sizes]):
        for _ in range(before, size):
            mistakes = rng.binomial(n, 0.5, draws)
            fewest = np.minimum(fewest, mistakes)
            added_up += mistakes
        contests.append(Contest(size, n, fewest / n, half, added_up / (size * n), half))
    return contests


def perceptron_contest(problem: Problem, *, n: int, draws: int, seed: int) -> Contest:
    models, samples = problem.models, problem.resamples(n, draws, seed)
    best = learn(problem, Learner("point"), samples)
    votes = models.votes(models.behavior_prior)
    average = risk_of(votes, samples), np.full(draws, risk_of(votes, problem.distribution))
    return Contest(len(models), n, best.empirical_risk, best.true_risk, *average)
