"""Nearly the same behavior: merge along one tree, and certify Q★."""

from functools import lru_cache

import numpy as np

from zviz.charts.posteriors import merge_charts
from zviz.core.checks import Floats
from zviz.core.learners import Learner, Outcomes
from zviz.core.merging import merged_behaviors, merged_outcomes
from zviz.core.problem import Problem
from zviz.ui import live, prose
from zviz.ui.bounds.panel import BoundsPage, beside_picture
from zviz.ui.wording import bound_readout, certified, counted, is_vacuous, number_readout


@lru_cache(maxsize=64)
def _merged(problem: Problem, learner: Learner, n: int, seed: int) -> Outcomes:
    return merged_outcomes(problem, learner, problem.sample(n, seed))


def show(page: BoundsPage) -> None:
    settings = page.settings
    merged = _merged(settings.problem, settings.chosen_learner, settings.merge_n, settings.seed)
    fibers = [len(each.labels) for each in merged_behaviors(settings.problem.models)]
    certificates, _ = merged.certificates(settings.delta)
    # Cuts that tie, up to rounding error, go to the least merging.
    best = int(np.argmax(certificates <= certificates.min() + 1e-12))

    def frame(at: int) -> live.Frame:
        readouts = [
            live.Readout("fibers", "fibers", f"{fibers[at]:,}", fibers[at]),
            number_readout("selection", "behavior selection", merged.selection[at], "selection"),
            number_readout("empirical-risk", "Q★'s empirical risk", merged.empirical_risk[at]),
            number_readout("true-risk", "Q★'s true risk", merged.true_risk[at]),
            bound_readout("behavior-bound", "Q★'s certificate", certificates[at], "selection"),
        ]
        figures = merge_charts(merged, certificates, best, at)
        return live.Frame(figures, _sentence(certificates, best, at), readouts)

    # A smaller problem may have fewer inputs than the distance that was chosen before.
    distances = live.stops(range(len(fibers)), settings.merge_distance)
    cuts = [min(distance, len(fibers) - 1) for distance in distances]
    texts = [f"up to {cut} of {len(fibers) - 1} inputs" if cut else "no input" for cut in cuts]
    label = "Merge behaviors that differ on"
    with beside_picture(page):
        sweep = live.Sweep("merge_distance", label, distances, texts, list(map(frame, cuts)))
        live.show(page, "merge", [sweep])
    prose.section("What merging trades")
    prose.notes(_NOTES)


def _sentence(certificates: Floats, best: int, at: int) -> str:
    scope = (
        "A fiber's members now disagree, so the behavior-level bound does not cover Q. It covers "
        "Q★, with Q★'s own empirical risk."
        if at
        else "Nothing is merged: a fiber's members agree on every input, so the bound covers Q."
    )
    lowest, unmerged = certified(certificates[best]), certified(certificates[0])
    if is_vacuous(certificates[best]):
        return f"{scope} On this sample every certificate is vacuous, merged or not."
    if not best:
        return f"{scope} On this sample merging never helps: unmerged, {unmerged}, is best."
    if lowest == unmerged:
        return f"{scope} On this sample merging helps too little to show: the best stays {lowest}."
    return (
        f"{scope} On this sample it is best to merge up to {counted(best, 'input')} apart: "
        f"{lowest}, against {unmerged} unmerged."
    )


_NOTES = (
    prose.Note(
        "One tree, cut at any height",
        "The distance between two behaviors is the number of inputs on which they differ. "
        "Complete linkage keeps every pair in a fiber within the slider's distance. Merges are "
        "nested, so the selection term can only fall.",
    ),
    prose.Note(
        "The honest form of “nearly”",
        "The paper leaves approximate equivalence open. Q★ spreads Q's mass over each merged "
        "fiber as the prior does, and Theorem 2 holds for every posterior at once. So you may "
        "pick the best cut after seeing the sample, if you then predict with that Q★.",
        tone="selection",
    ),
    prose.Note(
        "When merging wins",
        "The saving in KL is divided by n, and the loss of fit is not. So merging tends to win "
        "only on small samples, and not on all of those. Try New sample, and compare n = 10 "
        "with n = 100.",
    ),
)
