"""What "with probability 1 − δ" means: the same learner on many samples."""

from zviz.core.bounds.claims import Claims
from zviz.core.bounds.learners import Outcomes, learn
from zviz.core.checks import Floats
from zviz.kit.page.prose import Note, Section
from zviz.kit.views.colors import DANGER, INK, SELECTION, soft
from zviz.kit.views.marks import Area, Axis, Chart, Dots, Label
from zviz.kit.views.view import Frame, Slider, View
from zviz.kit.views.wording import (
    bound_readout,
    counted,
    misses_readout,
    percent,
)
from zviz.topics.bounds import controls
from zviz.topics.bounds.settings import MAX_DRAWS, BoundsSettings
from zviz.topics.bounds.subject import Subject, subject_of

_DRAWS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, MAX_DRAWS)
_DELTAS = (0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.99)
_NOTES = (
    Section("What the probability is about"),
    Note(
        "δ counts samples",
        "The sample is what is random. Once it is drawn, its certificate is simply right or "
        "wrong. So δ says how often samples mislead us, and not how sure we are about this one "
        "risk.",
    ),
    Note(
        "Why misses are so rare",
        "The theorem must hold for every data distribution, and for every posterior at once. "
        "One learner on one problem seldom comes near that worst case, even at a large δ.",
    ),
    Note(
        "What it rests on",
        "The examples are independent, and the prior and the behavior map are fixed before the "
        "sample is seen. The posterior may depend on the sample in any way.",
    ),
)


def _resampled(subject: Subject, n: int, seed: int) -> Outcomes:
    problem, learner = subject.problem, subject.learner
    return subject.remembered(
        ("resampled", learner, n, seed),
        lambda: learn(problem, learner, problem.resamples(n, MAX_DRAWS, seed)),
        50 * MAX_DRAWS,
    )


def _chart(title: str, claims: Claims, color: str, reach: float) -> Chart:
    """Certificate against true risk, with a larger dot where more samples coincide."""
    outcomes, counts = claims.tallied()
    x, y, missed = outcomes.true_risk, outcomes.certificate, outcomes.margin < 0
    sizes, warning = 4 + 1.6 * counts**0.5, "misses: the true risk\nis above the certificate"
    region = [
        Area([0, reach, reach], [0, reach, 0], soft(DANGER)),
        Label(0.98 * reach, 0, DANGER, text=warning, side="right", shift=(0, 24)),
    ]
    dots = [
        Dots(x[~missed], y[~missed], color, sizes=sizes[~missed], opacity=0.55),
        Dots(x[missed], y[missed], DANGER, symbol="x", sizes=sizes[missed] + 5),
    ]
    return Chart(
        title, Axis("true risk", (0, reach)), Axis("certificate", (0, reach)), region, dots
    )


def frame(now: BoundsSettings) -> Frame:
    subject = subject_of(now)
    learned = _resampled(subject, now.n, now.seed)

    def certificates(delta: float) -> tuple[Floats, Floats]:
        key = "certificates", subject.learner, now.n, now.seed, delta
        return subject.remembered(key, lambda: learned.certificates(delta), 20 * MAX_DRAWS)

    draws, delta, truth = now.draws, now.delta, learned.true_risk
    classical, behavior_level = (
        Claims(each[:draws], truth[:draws]) for each in certificates(delta)
    )
    loosest = certificates(min(delta, _DELTAS[0]))[0]
    reach, misses = 1.05 * max(loosest.max(), truth.max()), behavior_level.misses
    charts = [
        _chart("The behavior-level bound", behavior_level, SELECTION, reach),
        _chart("The classical bound", classical, INK, reach),
    ]
    readouts = [
        misses_readout("behavior-misses", "behavior-level misses", misses, draws, delta),
        bound_readout(
            "behavior-bound", "behavior-level median", behavior_level.median, "selection"
        ),
        misses_readout("classical-misses", "classical misses", classical.misses, draws, delta),
        bound_readout("classical-bound", "classical median", classical.median),
    ]
    verdict = (
        "A few samples can go above that by chance."
        if misses > delta * draws
        else "So δ is a limit, and not a forecast."
    )
    sentence = (
        "Each dot is a sample, and it grows where samples coincide. The behavior-level bound "
        f"misses on {misses:,} of {counted(draws, 'sample')}. In the long run it may miss on up "
        f"to {percent(delta)} of them. {verdict}"
    )
    return Frame(charts, sentence, readouts)


VIEW = View[BoundsSettings](
    key="coverage",
    tab="How often it holds",
    lead="A certificate misses if the true risk turns out to be above it. We allow a small "
    "chance of that, called δ. Here we draw many samples, and count how many of their "
    "certificates miss.",
    sliders=[
        Slider("draws", "Samples drawn", _DRAWS, plays=True),
        Slider("delta", "Chance of a miss, δ", _DELTAS, lambda now: percent(now.delta)),
    ],
    controls=lambda now: controls.problem_and_learner(now, controls.size()),
    pictures=["behavior-level", "classical"],
    frame=frame,
    notes=lambda now: [*_NOTES, *subject_of(now).notes],
    results=["thm2", "thm3"],
)
