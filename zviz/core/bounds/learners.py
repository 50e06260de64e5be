"""Three ways to turn a sample into a posterior, and what each posterior risks and costs."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from zviz.core.bounds.models import Models
from zviz.core.bounds.pac_bayes import gibbs_posterior, pac_bayes_bound, square_root_bound
from zviz.core.bounds.problem import Problem, risk_of
from zviz.core.checks import Floats, Indices
from zviz.core.finite.divergence import log_ratio
from zviz.core.finite.spaces import Integers

LEARNERS = ("point", "blur", "gibbs")

_BLOCK = 50  # samples at a time, so that a table of samples × behaviors stays small


@dataclass(frozen=True)
class Learner:
    """One best-fitting configuration, a Gaussian blur around it, or the Gibbs posterior.

    A blur needs models that have `weights`.
    """

    kind: str
    blur: float = 0.5
    inverse_temperature: float = 1.0


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The risks and the terms, in nats, with an entry for each posterior."""

    n: Integers
    empirical_risk: Floats
    true_risk: Floats
    total: Floats
    selection: Floats

    def certificates(self, delta: float, *, square_root: bool = False) -> tuple[Floats, Floats]:
        """The classical and the behavior-level bounds."""
        bound = square_root_bound if square_root else pac_bayes_bound
        costs = np.stack([self.total, self.selection])
        both = bound(empirical_risk=self.empirical_risk, kl=costs, n=self.n, delta=delta)
        return both[0], both[1]


def outcomes_of(
    problem: Problem, samples: Integers, votes: Floats, total: Floats, selection: Floats
) -> Outcomes:
    """The outcomes of posteriors, whose chances of answering 1 on each input are in `votes`."""
    risks = risk_of(votes, samples), risk_of(votes, problem.distribution)
    sizes = np.broadcast_to(samples.sum(axis=(-2, -1)), total.shape)
    return Outcomes(sizes, *risks, total, selection)


def posterior_of(problem: Problem, learner: Learner, sample: Integers) -> Floats:
    """The learner's probability for each configuration."""
    models, mistakes = problem.models, problem.models.mistakes(sample)
    if learner.kind == "gibbs":
        risks = (mistakes / sample.sum())[models.partition.fiber_of]
        strength = learner.inverse_temperature
        return gibbs_posterior(prior=models.prior, risks=risks, inverse_temperature=strength)
    best = int(_best_fit(models, mistakes))
    if learner.kind == "blur":
        return _product(_factors(models, learner.blur, best))
    point = np.zeros(len(models))
    point[models.picks[best]] = 1
    return point


def learn(problem: Problem, learner: Learner, samples: Integers) -> Outcomes:
    """Run the learner on each sample. It agrees with `posterior_of`, and is far faster."""
    models = problem.models
    blocks = np.split(samples, range(_BLOCK, len(samples), _BLOCK))
    if learner.kind == "gibbs":
        parts = [_gibbs(models, learner.inverse_temperature, block) for block in blocks]
        votes, selection = map(np.concatenate, zip(*parts, strict=True))
        # Inside a fiber the risk is constant, so the prior's conditional is kept and Z = 0.
        return outcomes_of(problem, samples, votes, selection, selection)
    best = np.concatenate([_best_fit(models, models.mistakes(block)) for block in blocks])
    if learner.kind == "point":
        total = 0.0 - np.log(models.prior[models.picks[best]])
        selection = np.clip(0.0 - np.log(models.behavior_prior[best]), 0, total)
        votes = models.answers[best].astype(np.float64)
        return outcomes_of(problem, samples, votes, total, selection)
    distinct, position = np.unique(best, return_inverse=True)
    summaries = zip(*(_blurred(models, learner.blur, fiber) for fiber in distinct), strict=True)
    return outcomes_of(problem, samples, *(np.array(each)[position] for each in summaries))


def _best_fit(models: Models, mistakes: Floats) -> Indices:
    """The behavior with the fewest mistakes. A tie goes to the one that the prior likes most."""
    fewest = mistakes == mistakes.min(axis=-1, keepdims=True)
    best: Indices = np.argmax(fewest * models.behavior_prior, axis=-1)
    return best


def _factors(models: Models, blur: float, fiber: int) -> Floats:
    """One distribution for each weight, around the middle of `fiber`."""
    if (weights := models.weights) is None:
        raise ValueError("A blur needs models with weights.")
    offsets = np.arange(weights[0, 0], weights[-1, 0] + 1) - weights[models.picks[fiber], :, None]
    shape = np.exp(-(offsets**2) / 2 / blur**2)
    factors: Floats = shape / shape.sum(axis=1, keepdims=True)
    return factors


def _product(factors: Floats) -> Floats:
    return reduce(lambda later, factor: np.outer(factor, later).ravel(), list(factors[::-1]))


def _blurred(models: Models, blur: float, fiber: int) -> tuple[Floats, float, float]:
    """The votes, the total and the selection term of a blur."""
    factors = _factors(models, blur, fiber)
    masses = models.partition.add_up(_product(factors))
    shares = factors.ravel()
    # The weights are independent under both Q and P, so their divergences add.
    total = float(shares @ log_ratio(shares, np.full_like(shares, 1 / factors.shape[1])))
    selection = float(masses @ log_ratio(masses, models.behavior_prior))
    return models.votes(masses), total, min(selection, total)


def _gibbs(models: Models, strength: float, samples: Integers) -> tuple[Floats, Floats]:
    """The votes and the selection term of the Gibbs posterior on each sample."""
    mistakes = models.mistakes(samples)
    excess = mistakes - mistakes.min(axis=1, keepdims=True)
    logs = -strength * excess / samples.sum(axis=(1, 2))[:, None]
    tilted = logs + np.log(models.behavior_prior)
    peak = tilted.max(axis=1)
    # The floor changes nothing at double precision, and avoids slow subnormal numbers.
    masses = np.exp(np.maximum(tilted - peak[:, None], -600))
    normalizer = masses.sum(axis=1)
    masses /= normalizer[:, None]
    selection = (masses * logs).sum(axis=1) - peak - np.log(normalizer)
    return models.votes(masses), np.maximum(selection, 0)
