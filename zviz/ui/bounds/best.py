"""The best posterior: the Gibbs family, with a point mass beside it."""

from functools import lru_cache

from zviz.charts.posteriors import frontier_chart, temperature_chart
from zviz.core.bounds import pac_bayes_bound
from zviz.core.certificate import Certificate
from zviz.core.learners import Learner
from zviz.core.problem import Problem
from zviz.core.tradeoff import Standing, objective_floor, standing_of
from zviz.settings.bounds import BoundsSettings
from zviz.text import fixed, operands, significant
from zviz.ui import live, prose
from zviz.ui.bounds.panel import BoundsPage, beside_picture
from zviz.ui.bounds.worked import working
from zviz.ui.wording import bound_readout, number_readout

_STRENGTHS = (
    *(0.1, 0.3),
    *(step * 10**power for power in (0, 1, 2) for step in (1, 1.5, 2, 2.5, 3, 4, 5, 7)),
    *(1000, 3000, 10_000),
)


@lru_cache(maxsize=1024)
def _standing(problem: Problem, learner: Learner, n: int, seed: int) -> Standing:
    return standing_of(problem, learner, problem.sample(n, seed))


def show(page: BoundsPage) -> None:
    settings = page.settings
    problem, n, seed = settings.problem, settings.n, settings.seed
    strengths = live.stops(_STRENGTHS, settings.inverse_temperature)
    family = [
        _standing(problem, Learner("gibbs", inverse_temperature=each), n, seed)
        for each in strengths
    ]
    point, sample = _standing(problem, Learner("point"), n, seed), problem.sample(n, seed)
    floors = [objective_floor(problem, sample, each) for each in strengths]
    certificates = pac_bayes_bound(
        empirical_risk=[each.empirical_risk for each in family],
        kl=[each.total for each in family],
        n=n,
        delta=settings.delta,
    )

    def frame(stop: int) -> live.Frame:
        strength, gibbs = strengths[stop], family[stop]
        slack = point.slack(strength, floors[stop])
        figures = [
            frontier_chart(family, gibbs, point, strength, slack),
            temperature_chart(strengths, family, certificates, strength),
        ]
        readouts = [
            number_readout("total", "KL(Q‖P), nats", gibbs.total),
            number_readout("realization", "realization, −Z", gibbs.realization, "realization"),
            bound_readout("behavior-bound", "certificate", certificates[stop], "selection"),
            number_readout("true-risk", "true risk", gibbs.true_risk),
            number_readout("vote-risk", "majority vote's risk", gibbs.vote_risk),
        ]
        sentence = (
            f"The Gibbs posterior pays {fixed(gibbs.total)} nats for an empirical risk of "
            f"{fixed(gibbs.empirical_risk)}, none of it for realization. One best-fitting "
            f"configuration lies {fixed(slack)} nats to the right of the tangent: that is its "
            f"slack, and {fixed(point.realization)} of it is realization."
        )
        return live.Frame(figures, sentence, readouts)

    frames, texts = list(map(frame, range(len(family)))), list(map(significant, strengths))
    label = "Weight on fitting the sample, λ"
    with beside_picture(page):
        live.show(
            page, "best", [live.Sweep("inverse_temperature", label, strengths, texts, frames)]
        )
    now = strengths.index(settings.inverse_temperature)
    prose.section("Reading the trade-off")
    prose.notes(notes(settings, family[now], point, floors[now]))


def notes(
    settings: BoundsSettings, gibbs: Standing, point: Standing, floor: float
) -> list[prose.Note]:
    strength = settings.inverse_temperature
    named = Certificate(
        point.empirical_risk, point.total, point.selection, settings.n, settings.delta
    )
    # Rounded too far, a vote at nearly twice the risk would seem to pass it.
    vote, risk = operands([gibbs.vote_risk, gibbs.true_risk], lambda a, b: [a <= 2 * b], [True])
    return [
        prose.Note(
            "Gibbs has Z = 0",
            "Q ∝ P·exp(−λ·empirical risk) minimizes risk + KL/λ. It scales a whole fiber by one "
            "factor, so it equals its own Q★. Z never improves the best achievable bound: it "
            "refunds learners that pick a realization.",
            (f"selection = {fixed(gibbs.selection)}", f"Z = {fixed(-gibbs.realization)}"),
        ),
        prose.Note(
            "Change of measure",
            "For any score f, Q's average of f is at most KL(Q‖P) + log of P's average of exp(f). "
            "With f = −λ·empirical risk this is the dotted tangent, and the slack is the "
            "divergence from Q to the Gibbs posterior.",
            (
                f"slack of Gibbs = {fixed(gibbs.slack(strength, floor))}",
                f"slack of the best fit = {fixed(point.slack(strength, floor))}",
            ),
        ),
        prose.Note(
            "A point mass",
            f"Naming one of N = {len(settings.problem.models.space):,} configurations costs log N. "
            "Naming only its behavior k costs log 1/π_P(k), where π_P(k) is the prior's mass on "
            "that fiber.",
            (
                f"log N = {fixed(point.total)}",
                ", so ".join(working(named, point.total, named.classical)),
                f"log 1/π_P(k) = {fixed(point.selection)}",
                ", so ".join(working(named, point.selection, named.behavior_level)),
            ),
            "selection",
        ),
        prose.Note(
            "The majority vote",
            "The certificate is about the randomized classifier, which draws from Q for each "
            "prediction. Q's majority vote may do better or worse, and is only promised at most "
            "twice that risk.",
            (f"vote {vote} ≤ 2 × {risk}",),
        ),
    ]
