"""What "with probability 1 − δ" means: the same learner on many samples."""

from functools import lru_cache

from zviz.charts import style
from zviz.charts.misses import coverage_chart
from zviz.core.claims import Claims
from zviz.core.learners import Learner, Outcomes, learn
from zviz.core.problem import Problem
from zviz.settings.bounds import MAX_DRAWS
from zviz.ui import live, prose
from zviz.ui.bounds.panel import BoundsPage, beside_picture
from zviz.ui.wording import bound_readout, counted, misses_readout, percent

_DRAWS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, MAX_DRAWS)
_DELTAS = (0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.99)


@lru_cache(maxsize=32)
def resampled(problem: Problem, learner: Learner, n: int, seed: int) -> Outcomes:
    return learn(problem, learner, problem.resamples(n, MAX_DRAWS, seed))


def show(page: BoundsPage) -> None:
    settings = page.settings
    learned = resampled(settings.problem, settings.chosen_learner, settings.n, settings.seed)
    counts, deltas = live.stops(_DRAWS, settings.draws), live.stops(_DELTAS, settings.delta)
    bounds = {delta: learned.certificates(delta) for delta in deltas}
    reach = 1.05 * max(bounds[deltas[0]][0].max(), learned.true_risk.max())

    def frame(draws: int, delta: float) -> live.Frame:
        truth = learned.true_risk[:draws]
        classical, behavior_level = (Claims(each[:draws], truth) for each in bounds[delta])
        return _frame(classical, behavior_level, delta, reach)

    by_count = [frame(draws, settings.delta) for draws in counts]
    by_delta = [frame(settings.draws, delta) for delta in deltas]
    sweeps = [
        live.Sweep("draws", "Samples drawn", counts, [f"{each:,}" for each in counts], by_count),
        live.Sweep("delta", "Chance of a miss, δ", deltas, list(map(percent, deltas)), by_delta),
    ]
    with beside_picture(page):
        live.show(page, "coverage", sweeps)
    prose.section("What the probability is about")
    prose.notes(_NOTES)


def _frame(classical: Claims, behavior_level: Claims, delta: float, reach: float) -> live.Frame:
    draws, misses = len(classical), behavior_level.misses
    figures = [
        coverage_chart(
            "The behavior-level bound", *behavior_level.tallied(), style.SELECTION, reach
        ),
        coverage_chart("The classical bound", *classical.tallied(), style.INK, reach),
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
        "A short run can pass that by chance."
        if misses > delta * draws
        else "That is a ceiling, not a forecast."
    )
    sentence = (
        "Each sample gives its own certificate, and a dot grows where samples coincide. The "
        f"behavior-level bound misses on {misses:,} of {counted(draws, 'sample')}. In the long "
        f"run it may miss on up to {percent(delta)}. {verdict}"
    )
    return live.Frame(figures, sentence, readouts)


_NOTES = (
    prose.Note(
        "δ counts samples",
        "The sample is what is random. Once it is drawn, its certificate is simply right or "
        "wrong. δ is a frequency over samples, and no belief about this one risk.",
    ),
    prose.Note(
        "Why misses are so rare",
        "The theorem must hold for every data distribution, and for every posterior at once. "
        "One learner on one problem seldom comes near that worst case, even at a large δ.",
    ),
    prose.Note(
        "What it rests on",
        "The examples are independent, and the prior and the behavior map are fixed before the "
        "sample is seen. The posterior may depend on the sample in any way.",
    ),
)
