"""How much of a best fit is luck, in two problems whose true risks are known exactly.

In both, the rules and a uniform prior on them are fixed before the sample, and the learner keeps
one rule. That costs KL = log N for N rules.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtrc

from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.checks import Floats

BOUNDARY = 0.5
NOISE = 0.2
THRESHOLDS = np.linspace(0, 1, 51)


@dataclass(frozen=True)
class BestFit:
    empirical_risk: float
    true_risk: float
    certificate: float

    @property
    def luck(self) -> float:
        return self.true_risk - self.empirical_risk


@dataclass(frozen=True, eq=False)
class LineSample:
    """Points from 0 to 1, labelled yes right of BOUNDARY, and flipped with chance NOISE."""

    places: Floats
    labels: NDArray[np.bool_]

    @classmethod
    def drawn(cls, n: int, seed: int) -> "LineSample":
        """Draw n points uniformly. A larger sample of one seed starts with the smaller one."""
        places, chances = np.random.default_rng(seed).random((n, 2)).T
        return cls(places, (places > BOUNDARY) != (chances < NOISE))

    def mistaken(self, threshold: float | Floats) -> NDArray[np.bool_]:
        return np.not_equal(self.places > threshold, self.labels)

    def best_threshold(self) -> float:
        """The threshold with the fewest mistakes, or the middle one of those that tie."""
        mistakes = self.mistaken(THRESHOLDS[:, None]).sum(axis=1)
        tied = THRESHOLDS[mistakes == mistakes.min()]
        return float(tied[tied.size // 2])

    def best_fit(self, delta: float) -> BestFit:
        threshold, kl = self.best_threshold(), math.log(THRESHOLDS.size)
        risk = float(self.mistaken(threshold).mean())
        return BestFit(
            risk,
            NOISE + (1 - 2 * NOISE) * abs(threshold - BOUNDARY),
            pac_bayes_bound(empirical_risk=risk, kl=kl, n=self.places.size, delta=delta),
        )


def average_best_fit(rules: int, *, n: int, delta: float) -> BestFit:
    """The exact mean over samples, for one rule with risk NOISE among guessers with risk 1/2.

    Guessers err independently, so each brings new luck; close thresholds would share theirs.
    The good rule wins ties.
    """
    counts = np.arange(-1, n + 1)
    good_has_more = bdtrc(counts, n, NOISE)
    guessers_have_more = bdtrc(counts, n, 0.5) ** (rules - 1)
    fewest = -np.diff(good_has_more * guessers_have_more)
    good_wins = float(-np.diff(good_has_more) @ guessers_have_more[:-1])
    risks = counts[1:] / n
    certificates = pac_bayes_bound(empirical_risk=risks, kl=math.log(rules), n=n, delta=delta)
    return BestFit(
        float(fewest @ risks), 0.5 - good_wins * (0.5 - NOISE), float(fewest @ certificates)
    )
