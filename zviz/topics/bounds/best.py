"""The best posterior: the Gibbs family, with a point mass beside it."""

from collections.abc import Sequence

import numpy as np

from zviz.core.bounds.certificate import Certificate
from zviz.core.bounds.learners import Learner
from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.bounds.tradeoff import Standing, objective_floor, standing_of
from zviz.kit.page.prose import Note, Section
from zviz.kit.views.colors import GREEN, INK, MUTED, REALIZATION, SELECTION, VIOLET, soft
from zviz.kit.views.marks import Axis, Chart, Dots, Label, Line, cursor, log_axis
from zviz.kit.views.view import Frame, Slider, View
from zviz.kit.views.wording import (
    bound_readout,
    counted,
    number_readout,
)
from zviz.text import fixed, operands
from zviz.topics.bounds import controls
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.bounds.subject import Subject, subject_of
from zviz.topics.bounds.worked import working

_STRENGTHS = (
    *(0.1, 0.3),
    *(step * 10**power for power in (0, 1, 2) for step in (1, 1.5, 2, 2.5, 3, 4, 5, 7)),
    *(1000, 3000, 10_000),
)
_STRENGTH = Slider("inverse_temperature", "Weight on fitting the sample, λ", _STRENGTHS)
_STANDING_BYTES = 1000


def _standing(subject: Subject, learner: Learner, n: int, seed: int) -> Standing:
    problem = subject.problem
    return subject.remembered(
        ("standing", learner, n, seed),
        lambda: standing_of(problem, learner, problem.sample(n, seed)),
        _STANDING_BYTES,
    )


def _family(now: BoundsSettings, strengths: Sequence[float]) -> list[Standing]:
    subject, learners = (
        subject_of(now),
        (Learner("gibbs", inverse_temperature=each) for each in strengths),
    )
    return [_standing(subject, learner, now.n, now.seed) for learner in learners]


def _rivals(now: BoundsSettings) -> tuple[Standing, Standing, float]:
    """The Gibbs posterior, the best fit, and the least that λ·risk + KL can be."""
    subject, strength = subject_of(now), now.inverse_temperature
    floor = objective_floor(subject.problem, subject.problem.sample(now.n, now.seed), strength)
    return _family(now, [strength])[0], _standing(subject, Learner("point"), now.n, now.seed), floor


def _frontier_chart(
    family: Sequence[Standing], gibbs: Standing, point: Standing, strength: float, slack: float
) -> Chart:
    """Risk against KL. The slack is the horizontal distance to the tangent of slope −1/λ."""
    widest, level = 1.08 * max(point.total, 0.1), point.empirical_risk
    highest = 1.25 * max(0.5, family[0].empirical_risk)
    tangent = [gibbs.empirical_risk + (gibbs.total - kl) / strength for kl in (0, widest)]
    still = [
        Line([each.total for each in family], [each.empirical_risk for each in family]),
        Line([point.selection, point.total], [level] * 2, REALIZATION, "realization", "dash"),
        Dots(point.selection, level, SELECTION, "best fit's Q★", "triangle-up", 13),
        Dots(point.total, level, symbol="square", sizes=9),
        Label(point.total, level, text="best fit", shift=(0, 18)),
    ]
    moving = [
        Line(
            [point.total - slack, point.total], [level] * 2, soft(VIOLET), "needless KL", width=14
        ),
        Line([0, widest], tangent, MUTED, "as good as Gibbs", "dot"),
        Dots(gibbs.total, gibbs.empirical_risk, sizes=14),
        Label(gibbs.total, gibbs.empirical_risk, text="Gibbs", side="left", shift=(6, 22)),
    ]
    x = Axis("KL(Q‖P), nats", (0, widest))
    y = Axis("risk on the sample", (min(0, level - highest / 20), highest))
    return Chart("No posterior lies below the Gibbs curve", x, y, still, moving)


def frame(now: BoundsSettings) -> Frame:
    strengths, strength = _STRENGTH.notches(now), now.inverse_temperature
    family = _family(now, strengths)
    risks, kls, truths, votes = np.transpose(
        [(each.empirical_risk, each.total, each.true_risk, each.vote_risk) for each in family]
    )
    bounds = pac_bayes_bound(empirical_risk=risks, kl=kls, n=now.n, delta=now.delta)
    gibbs, point, floor = _rivals(now)
    slack = point.slack(strength, floor)
    curves = [
        Line(strengths, bounds, SELECTION, "certificate"),
        Line(strengths, truths, GREEN, "true risk"),
        Line(strengths, votes, VIOLET, "majority vote", "dot"),
        Dots(strengths[np.argmin(bounds)], np.min(bounds), INK, "best", "star", 15),
    ]
    x = log_axis("weight on fitting the sample, λ", strengths[0], strengths[-1])
    y = Axis("risk", (0, 1.08 * np.max([bounds, votes])))
    charts = [
        _frontier_chart(family, gibbs, point, strength, slack),
        Chart("The Gibbs posterior's risks", x, y, curves, [cursor(strength)]),
    ]
    bound = np.take(bounds, strengths.index(strength))
    readouts = [
        number_readout("total", "KL(Q‖P), nats", gibbs.total),
        number_readout("realization", "realization, −Z", gibbs.realization, "realization"),
        bound_readout("behavior-bound", "certificate", bound, "selection"),
        number_readout("true-risk", "true risk", gibbs.true_risk),
        number_readout(
            "vote-risk",
            "true risk of the answer that most of Q gives (majority vote)",
            gibbs.vote_risk,
        ),
    ]
    sentence = (
        f"The Gibbs posterior reaches a risk of {fixed(gibbs.empirical_risk)} on the sample with "
        f"a KL of {fixed(gibbs.total)} nats, and has no realization. The single best-fitting rule "
        f"has {fixed(slack)} more nats than its fit is worth. Of those, "
        f"{fixed(point.realization)} are realization."
    )
    return Frame(charts, sentence, readouts)


def _naming(subject: Subject) -> tuple[str, str]:
    """What it costs to name one configuration, in words and as a formula."""
    models = subject.problem.models
    if models.is_uniform:
        among = f"one of N = {counted(len(models), subject.model_noun)}"
        allowed = " that the prior allows" if subject.ruled_out else ""
        return f"Picking {among}{allowed} has a KL of log N.", "log N"
    words = (
        "Picking one configuration θ has a KL of log 1/P(θ), so we take the best fit that the "
        "prior favors most in its fiber."
    )
    return words, "log 1/P(θ)"


def notes(settings: BoundsSettings, gibbs: Standing, point: Standing, floor: float) -> list[Note]:
    strength = settings.inverse_temperature
    naming, cost = _naming(subject_of(settings))
    named = Certificate(
        point.empirical_risk, point.total, point.selection, settings.n, settings.delta
    )
    # Rounded too far, a vote at nearly twice the risk would seem to pass it.
    vote, risk = operands([gibbs.vote_risk, gibbs.true_risk], lambda a, b: [a <= 2 * b], [True])
    return [
        Note(
            "Gibbs has Z = 0",
            "The posterior Q ∝ P·exp(−λ·empirical risk) minimizes risk + KL/λ. It scales a whole "
            "fiber by one factor, so it equals its own Q★. Leaving out realization therefore "
            "cannot improve on the best possible bound. It helps the learners that pick one "
            "member of a fiber.",
            (f"selection = {fixed(gibbs.selection)}", f"Z = {fixed(-gibbs.realization)}"),
        ),
        Note(
            "Change of measure",
            "For any score f, Q's average of f is at most KL(Q‖P) + log of P's average of exp(f). "
            "With f = −λ·empirical risk this is the dotted tangent, and the needless KL, or slack, "
            "is the divergence from Q to the Gibbs posterior.",
            (
                f"slack of Gibbs = {fixed(gibbs.slack(strength, floor))}",
                f"slack of the best fit = {fixed(point.slack(strength, floor))}",
            ),
        ),
        Note(
            "A point mass",
            f"{naming} Picking only its behavior k has a KL of log 1/π_P(k), where π_P(k) is the "
            "prior's probability of that fiber.",
            (
                f"{cost} = {fixed(point.total)}",
                ", so ".join(working(named, point.total, named.classical)),
                f"log 1/π_P(k) = {fixed(point.selection)}",
                ", so ".join(working(named, point.selection, named.behavior_level)),
            ),
            "selection",
        ),
        Note(
            "The majority vote",
            "The certificate is about the randomized classifier, which draws from Q for each "
            "prediction. Q's majority vote may do better or worse, and is only promised at most "
            "twice that risk.",
            (f"vote {vote} ≤ 2 × {risk}",),
        ),
    ]


VIEW = View[BoundsSettings](
    key="best",
    tab="The best posterior",
    lead="To fit the sample, Q must move away from the prior, and that raises the KL. The Gibbs "
    "posterior tilts the prior toward good fits. No Q fits better with so little KL.",
    sliders=[_STRENGTH],
    controls=lambda now: controls.problem(now, controls.size(), controls.DELTA),
    pictures=["curve", "risks"],
    frame=frame,
    notes=lambda now: [
        Section("Reading the trade-off"),
        *notes(now, *_rivals(now)),
        *subject_of(now).notes,
    ],
    results=["thm1", "thm2"],
)
