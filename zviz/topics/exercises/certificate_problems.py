"""Exercises on certificates, in the square-root form, which a calculator can do."""

from dataclasses import replace

import numpy as np

from zviz.core.bounds.pac_bayes import square_root_bound
from zviz.core.finite.divergence import kl_terms
from zviz.space.scenario import Scenario
from zviz.text import fixed, probability, rounded_up
from zviz.topics.exercises.draws import Draw, mosaic, two_by_two, whole
from zviz.topics.exercises.exercise import Exercise

_DELTA = 0.05
_RISK_TOLERANCE = 0.001
_FORM = "empirical risk + √((KL + log(2√n/δ)) / (2n))"
_WIDTHS_TRIED = np.arange(101) / 100


def what_z_saves(draw: Draw) -> Exercise:
    start, n = two_by_two(draw, skewed=True), whole(draw, 20, 60)
    total, selection = start.split.total, start.split.selection
    classical, behavioral = (
        square_root_bound(empirical_risk=0, kl=kl, n=n, delta=_DELTA) for kl in (total, selection)
    )
    return Exercise(
        "What Z saves",
        f"The square-root certificate is {_FORM}. Take n = {n} and δ = {_DELTA}. This Q's total "
        f"is {fixed(total)} nats, and its selection term {fixed(selection)}. By how much does its "
        "certificate fall when realization is left out?",
        "Compute the root twice, with the total and with selection as the KL. The empirical risk "
        "is the same both times, so you do not need it.",
        f"The root falls from {fixed(classical, 4)} to {fixed(behavioral, 4)}. Q★ has Q's risks, "
        "so its certificate holds for Q. The term log(2√n/δ) stays, and limits the gain.",
        start,
        classical - behavioral,
        tolerance=f"Answer within {_RISK_TOLERANCE}.",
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
        f"Behavior A has an empirical risk of {risk_a}, and B of {risk_b}. Move Q until its "
        f"certificate, {_FORM}, is at most {target}. Here KL is the total, n = {n} and "
        f"δ = {_DELTA}.",
        "Cuts change no risk, so take the cheapest. A wider A then saves risk, but costs "
        "selection: find the balance. After one Check, the certificate follows every move.",
        f"The best Q has Z = 0 and gives A a width of about {probability(width)}: it is a Gibbs "
        "posterior. All mass on A would fit better, but cost more in KL than it saves in risk.",
        start,
        best,
        (low_enough,),
        "There is no tolerance, but the target leaves a little room.",
    )


def _best_width(start: Scenario, risks: tuple[float, float], n: int) -> float:
    """Of A, to a hundredth. With the prior's cuts, the total is the selection term."""
    widths = np.column_stack([_WIDTHS_TRIED, 1 - _WIDTHS_TRIED])
    priors = np.tile(start.split.p.masses, len(widths))
    selections = kl_terms(widths.ravel(), priors).reshape(widths.shape).sum(axis=1)
    bounds = square_root_bound(empirical_risk=widths @ risks, kl=selections, n=n, delta=_DELTA)
    return float(_WIDTHS_TRIED[np.argmin(bounds)])
