"""The certificate of a learner on one growing sample."""

from functools import lru_cache

import numpy as np

from zviz.core.bounds.certificate import Certificate
from zviz.core.bounds.learners import Learner, learn
from zviz.core.bounds.problem import Problem
from zviz.kit.view import View
from zviz.topics.bounds import controls
from zviz.topics.bounds.both_bounds import SIZE, Growth
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.bounds.worked import explained

_AGREEMENT = (
    "Here a fiber is all perceptrons with one truth table. They agree on every input, so Q "
    "and Q★ have the same risks, and Q★'s certificate covers Q."
)


def _growth(now: BoundsSettings) -> Growth:
    sizes = SIZE.stops(now)
    return _learned(now.problem, now.chosen_learner, sizes, now.seed, now.delta, now.square_root)


@lru_cache(maxsize=64)
def _learned(
    problem: Problem, learner: Learner, sizes: tuple[int, ...], seed: int, delta: float, root: bool
) -> Growth:
    learned = learn(problem, learner, np.array([problem.sample(n, seed) for n in sizes]))
    columns = (each.tolist() for each in (learned.empirical_risk, learned.total, learned.selection))
    certificates = [
        Certificate(risk, total, selection, n, delta, root)
        for risk, total, selection, n in zip(*columns, sizes, strict=True)
    ]
    return Growth(certificates, learned.true_risk)


VIEW = View[BoundsSettings](
    key="certificate",
    tab="The certificate",
    lead="A PAC-Bayes bound turns the error rate on a sample, the empirical risk, into a "
    "certificate: a ceiling on the true risk, on new examples.",
    sliders=[SIZE],
    controls=lambda now: [*controls.problem_and_learner(now), controls.DELTA, controls.SQUARE_ROOT],
    frame=lambda now: _growth(now).frame(now.n),
    notes=lambda now: explained(_growth(now).at(now.n), _AGREEMENT),
)
