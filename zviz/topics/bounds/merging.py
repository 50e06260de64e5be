"""Nearly the same behavior: merge along one tree, and certify Q★."""

from functools import lru_cache

import numpy as np

from zviz.core.bounds.learners import Learner, Outcomes
from zviz.core.bounds.merging import merged_behaviors, merged_outcomes
from zviz.core.bounds.problem import Problem
from zviz.core.checks import Floats
from zviz.kit.colors import GREEN, INK, MUTED, SELECTION, soft
from zviz.kit.marks import Axis, Bars, Chart, Dots, Line, cursor
from zviz.kit.prose import Note, Section
from zviz.kit.view import Frame, Readout, Slider, View
from zviz.kit.wording import (
    bound_readout,
    certified,
    counted,
    is_vacuous,
    number_readout,
)
from zviz.topics.bounds import controls
from zviz.topics.bounds.settings import BoundsSettings


@lru_cache(maxsize=64)
def _merged(problem: Problem, learner: Learner, n: int, seed: int) -> Outcomes:
    return merged_outcomes(problem, learner, problem.sample(n, seed))


def _sliders(now: BoundsSettings) -> list[Slider]:
    inputs = 2**now.inputs

    def text(at: BoundsSettings) -> str:
        cut = min(at.merge_distance, inputs)
        return f"up to {cut} of {inputs} inputs" if cut else "no input"

    return [Slider("merge_distance", "Merge behaviors that differ on", range(inputs + 1), text)]


def frame(now: BoundsSettings) -> Frame:
    merged = _merged(now.problem, now.chosen_learner, now.merge_n, now.seed)
    certificates, _ = merged.certificates(now.delta)
    # Cuts that tie, up to rounding error, go to the least merging.
    best = int(np.argmax(certificates <= certificates.min() + 1e-12))
    # A smaller problem may have fewer inputs than the distance that was chosen before.
    cuts = np.arange(len(certificates))
    at = min(now.merge_distance, len(cuts) - 1)
    fibers = len(merged_behaviors(now.problem.models)[at].labels)

    x = Axis("inputs on which merged behaviors may differ", (-0.5, len(cuts) - 0.5), grid=False)
    nats = Axis("nats", (0, 1.05 * max(merged.selection[0], 0.1)))
    bars, chosen = (
        Bars(cuts, merged.selection, soft(SELECTION)),
        Bars(at, merged.selection[at], SELECTION),
    )
    risks = [
        Line(cuts, merged.empirical_risk, MUTED, "empirical", "dot"),
        Line(cuts, merged.true_risk, GREEN, "true"),
        Line(cuts, certificates, SELECTION, "certificate"),
        Dots(best, certificates[best], INK, "best", "star", 15),
    ]
    charts = [
        Chart("Selection as behaviors merge", x, nats, [bars], [chosen]),
        Chart("Q★'s risks and certificate", x, Axis("risk", (0, 1.05)), risks, [cursor(at)]),
    ]
    readouts = [
        Readout("fibers", "fibers", f"{fibers:,}", fibers),
        number_readout("selection", "behavior selection", merged.selection[at], "selection"),
        number_readout("empirical-risk", "Q★'s empirical risk", merged.empirical_risk[at]),
        number_readout("true-risk", "Q★'s true risk", merged.true_risk[at]),
        bound_readout("behavior-bound", "Q★'s certificate", certificates[at], "selection"),
    ]
    return Frame(charts, _sentence(certificates, best, at), readouts)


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
    Section("What merging trades"),
    Note(
        "One tree, cut at any height",
        "The distance between two behaviors is the number of inputs on which they differ. "
        "Complete linkage keeps every pair in a fiber within the slider's distance. Merges are "
        "nested, so the selection term can only fall.",
    ),
    Note(
        "The honest form of “nearly”",
        "The paper leaves approximate equivalence open. Q★ spreads Q's mass over each merged "
        "fiber as the prior does, and Theorem 2 holds for every posterior at once. So you may "
        "pick the best cut after seeing the sample, if you then predict with that Q★.",
        tone="selection",
    ),
    Note(
        "When merging wins",
        "The saving in KL is divided by n, and the loss of fit is not. So merging tends to win "
        "only on small samples, and not on all of those. Try New sample, and compare n = 10 "
        "with n = 100.",
    ),
)

VIEW = View[BoundsSettings](
    key="merge",
    tab="Nearly the same behavior",
    lead="Merging similar behaviors can make selection cheaper. But then the certificate is for "
    "Q★, which spreads Q over each merged fiber.",
    sliders=_sliders,
    controls=lambda now: [
        *controls.problem_and_learner(now),
        controls.size("merge_n"),
        controls.DELTA,
    ],
    frame=frame,
    notes=_NOTES,
)
