"""Exercises on certificates, in the square-root form, which a calculator can do."""

from dataclasses import replace

import numpy as np

from zviz.core.bounds.pac_bayes import square_root_bound
from zviz.core.finite.divergence import kl_terms
from zviz.course.exercise import Exercise
from zviz.space.scenario import Scenario
from zviz.text import fixed, probability, rounded_up
from zviz.topics.exercises.draws import Draw, mosaic, two_by_two, whole

_DELTA = 0.05
_RISK_TOLERANCE = 0.001
_FORM = "(risk on the sample) + √((KL + log(2√n/δ)) / (2n))"
_WIDTHS_TRIED = np.arange(101) / 100


def what_z_saves(draw: Draw) -> Exercise:
    start, n = two_by_two(draw, skewed=True), whole(draw, 20, 60)
    total, selection = start.split.total, start.split.selection
    classical, behavioral = (
        square_root_bound(empirical_risk=0, kl=kl, n=n, delta=_DELTA) for kl in (total, selection)
    )
    return Exercise(
        "What leaving out realization gains",
        f"A simple certificate is {_FORM}. The sample has n = {n} examples, and we allow a chance "
        f"δ = {_DELTA} of a miss. This Q has a KL of {fixed(total)} nats, of which "
        f"{fixed(selection)} is selection. By how much does the certificate fall when we leave "
        "realization out?",
        "Compute the square root twice: once with the whole KL, and once with selection in its "
        "place. The risk on the sample is the same both times, so you do not need it.",
        f"The square root falls from {fixed(classical, 4)} to {fixed(behavioral, 4)}. Q★ predicts "
        "as Q does, so its certificate holds for Q. The term log(2√n/δ) stays, which limits the "
        "gain.",
        start,
        classical - behavioral,
        tolerance=f"Give your answer to within {_RISK_TOLERANCE}.",
        number_tolerance=_RISK_TOLERANCE,
    )


def earn_a_certificate(draw: Draw) -> Exercise:
    unscored, n, risk_a = two_by_two(draw, skewed=True), whole(draw, 20, 40), draw(5, 15)
    risk_b = round(risk_a + draw(3, 5), 2)
    start = replace(unscored, risks=(("A", risk_a), ("B", risk_b)))

    def certificate(board: Scenario) -> float:
        # The task's risks, as a link could bring others.
        risk = float(board.split.q.masses @ (risk_a, risk_b))
        return square_root_bound(empirical_risk=risk, kl=board.split.total, n=n, delta=_DELTA)

    width = _best_width(start, (risk_a, risk_b), n)
    best = replace(start, posterior=mosaic(width, *start.split.p.shares[::2].tolist()))
    target = rounded_up(certificate(best) + _RISK_TOLERANCE)

    def low_enough(board: Scenario) -> str | None:
        reached = certificate(board)
        if reached <= float(target):
            return None
        return f"This Q's certificate is {rounded_up(reached)}, which is above {target}."

    return Exercise(
        "Earn a certificate",
        f"On a sample of n = {n} examples, behavior A has a risk of {risk_a}, and B has {risk_b}. "
        f"A simple certificate is {_FORM}, with the whole KL and δ = {_DELTA}. Change Q until its "
        f"certificate is at most {target}.",
        "The cuts do not change the risk, so give Q the prior's cuts. A wider A then lowers the "
        "risk but raises selection, so look for a balance.",
        f"The best Q has no realization, and gives A a width of about {probability(width)}. "
        "Putting all belief on A would fit the sample better, but the larger KL would outweigh "
        "that.",
        start,
        best,
        (low_enough,),
        "",
        "After one Check, you see your certificate at every move.",
    )


def _best_width(start: Scenario, risks: tuple[float, float], n: int) -> float:
    """The width of A, to a hundredth, that gives the best certificate under the prior's cuts."""
    widths = np.column_stack([_WIDTHS_TRIED, 1 - _WIDTHS_TRIED])
    priors = np.tile(start.split.p.masses, len(widths))
    selections = kl_terms(widths.ravel(), priors).reshape(widths.shape).sum(axis=1)
    bounds = square_root_bound(empirical_risk=widths @ risks, kl=selections, n=n, delta=_DELTA)
    return float(_WIDTHS_TRIED[np.argmin(bounds)])
