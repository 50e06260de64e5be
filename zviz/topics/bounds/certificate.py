"""The certificate of a learner on one growing sample."""

import numpy as np

from zviz.core.bounds.certificate import Certificate
from zviz.core.bounds.learners import learn, posterior_of
from zviz.core.bounds.pac_bayes import kl_budget, required_budget
from zviz.kit.page.prose import Block
from zviz.kit.views.view import Frame, View
from zviz.text import quoted
from zviz.topics.bounds import controls
from zviz.topics.bounds.both_bounds import SIZE, Growth
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.bounds.subject import subject_of
from zviz.topics.bounds.worked import explained

_GROWTH_BYTES = 30_000


def _growth(now: BoundsSettings) -> Growth:
    subject, sizes = subject_of(now), SIZE.notches(now)
    problem, learner = subject.problem, subject.learner

    def make() -> Growth:
        learned = learn(problem, learner, np.array([problem.sample(n, now.seed) for n in sizes]))
        columns = learned.empirical_risk, learned.total, learned.selection
        certificates = [
            Certificate(risk, total, selection, n, now.delta, now.square_root)
            for (risk, total, selection), n in zip(
                np.transpose(columns).tolist(), sizes, strict=True
            )
        ]
        return Growth(certificates, learned.true_risk)

    key = "growth", learner, sizes, now.seed, now.delta, now.square_root
    return subject.remembered(key, make, _GROWTH_BYTES)


def frame(now: BoundsSettings) -> Frame:
    subject, picked = subject_of(now), ""
    if subject.model_names and subject.learner.kind == "point":
        sample = subject.problem.sample(now.n, now.seed)
        best = posterior_of(subject.problem, subject.learner, sample).argmax()
        picked = f"The best fit on this sample is {quoted(subject.model_names[best])}."
    return _growth(now).frame(now.n, picked, subject.population)


def _quotable(now: BoundsSettings) -> dict[str, float]:
    """The two sides of the bounds, as the paper writes them."""
    growth = _growth(now)
    bound, truth = growth.at(now.n), np.asarray(growth.true_risks)[[growth.sizes.index(now.n)]]
    return {
        "total": bound.total,
        "selection": bound.selection,
        "z": bound.selection - bound.total,
        "risk-divergence": float(required_budget(bound.empirical_risk, truth)[0]),
        "classical-budget": kl_budget(kl=bound.total, n=now.n, delta=now.delta),
        "behavior-budget": kl_budget(kl=bound.selection, n=now.n, delta=now.delta),
    }


def notes(now: BoundsSettings) -> list[Block]:
    subject = subject_of(now)
    agreement = (
        f"Here a fiber is {subject.fiber}. They agree on every {subject.input_noun}, so Q and Q★ "
        "have the same risks, and Q★'s certificate covers Q."
    )
    return [*explained(_growth(now).at(now.n), agreement), *subject.notes]


VIEW = View[BoundsSettings](
    key="certificate",
    tab="The certificate",
    lead="We can measure a model's risk on a sample, but we care about its true risk, on all "
    "data. A PAC-Bayes bound gives a certificate, which limits the true risk. A larger KL "
    "raises that limit.",
    sliders=[SIZE],
    controls=lambda now: controls.problem_and_learner(now, controls.DELTA, controls.SQUARE_ROOT),
    pictures=["inversion", "bounds"],
    frame=frame,
    notes=notes,
    results=["thm2", "thm3", "cor2"],
    quotable=_quotable,
)
