"""Nearly the same behavior: merge along one tree, and certify Q★."""

from bisect import bisect_right

import numpy as np

from zviz.core.bounds.learners import Outcomes
from zviz.core.bounds.merging import distances_up_to, merged_behaviors, merged_outcomes
from zviz.core.checks import Floats
from zviz.core.finite.partition import Partition
from zviz.kit.page.prose import Block, Note, Section
from zviz.kit.views.colors import GREEN, INK, MUTED, SELECTION, soft
from zviz.kit.views.marks import Axis, Bars, Chart, Dots, Line, cursor
from zviz.kit.views.view import Frame, Readout, Slider, View
from zviz.kit.views.wording import (
    bound_readout,
    certified,
    counted,
    is_vacuous,
    number_readout,
)
from zviz.topics.bounds import controls
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.bounds.subject import Subject, subject_of

_OUTCOMES_BYTES = 4000
_TICKS = 9


def _cuts(subject: Subject) -> tuple[Partition, ...]:
    models = subject.problem.models
    size = 60 * len(models.answers) * len(_distances(subject))
    return subject.remembered_of_models("cuts", lambda: merged_behaviors(models), size)


def _merged(subject: Subject, n: int, seed: int) -> Outcomes:
    problem, learner = subject.problem, subject.learner
    return subject.remembered(
        ("merged", learner, n, seed),
        lambda: merged_outcomes(problem, learner, problem.sample(n, seed), _cuts(subject)),
        _OUTCOMES_BYTES,
    )


def _distances(subject: Subject) -> tuple[int, ...]:
    return distances_up_to(len(subject.problem.labels))


def _cut_at(distances: tuple[int, ...], distance: int) -> int:
    """The position of the last cut up to `distance`, which may come from another problem."""
    return bisect_right(distances, distance) - 1


def _sliders(now: BoundsSettings) -> list[Slider]:
    subject = subject_of(now)
    distances, noun = _distances(subject), subject.input_noun

    def text(at: BoundsSettings) -> str:
        cut = distances[_cut_at(distances, at.merge_distance)]
        return f"up to {cut:,} of {counted(distances[-1], noun)}" if cut else f"no {noun}"

    return [Slider("merge_distance", "Merge behaviors that differ on", distances, text)]


def _distance_axis(distances: tuple[int, ...], noun: str) -> Axis:
    """An axis with the notches at equal steps, also where their distances are not."""
    every = -(-len(distances) // _TICKS)
    ticks = {float(at): f"{distances[at]:,}" for at in range(0, len(distances), every)}
    title = f"{noun}s on which merged behaviors may differ"
    return Axis(title, (-0.5, len(distances) - 0.5), ticks=ticks, grid=False)


def frame(now: BoundsSettings) -> Frame:
    subject = subject_of(now)
    merged, distances = _merged(subject, now.merge_n, now.seed), _distances(subject)
    certificates, _ = merged.certificates(now.delta)
    # Cuts that tie, up to rounding error, go to the least merging.
    best = int(np.argmax(certificates <= certificates.min() + 1e-12))
    cuts, at = np.arange(len(distances)), _cut_at(distances, now.merge_distance)
    unmerged, fibers = (len(_cuts(subject)[cut].labels) for cut in (0, at))

    x = _distance_axis(distances, subject.input_noun)
    nats = Axis("nats", (0, 1.05 * max(merged.selection[0], 0.1)))
    bars, chosen = (
        Bars(cuts, merged.selection, soft(SELECTION)),
        Bars(at, merged.selection[at], SELECTION),
    )
    risks = [
        Line(cuts, merged.empirical_risk, MUTED, "on the sample", "dot"),
        Line(cuts, merged.true_risk, GREEN, "true risk"),
        Line(cuts, certificates, SELECTION, "certificate"),
        Dots(best, certificates[best], INK, "best", "star", 15),
    ]
    charts = [
        Chart("Selection as behaviors merge", x, nats, [bars], [chosen]),
        Chart("Q★'s risks and certificate", x, Axis("risk", (0, 1.05)), risks, [cursor(at)]),
    ]
    readouts = [
        number_readout("selection", "behavior selection", merged.selection[at], "selection"),
        number_readout("empirical-risk", "Q★'s risk on the sample", merged.empirical_risk[at]),
        number_readout("true-risk", "Q★'s true risk", merged.true_risk[at]),
        bound_readout("behavior-bound", "Q★'s certificate", certificates[at], "selection"),
        Readout("fibers", "fibers after merging", f"{fibers:,}", fibers),
    ]
    scope = (
        "A fiber's members now disagree, so the behavior-level bound does not cover Q. It covers "
        "Q★, using Q★'s own risk on the sample."
        if fibers < unmerged
        else f"Nothing is merged: a fiber's members agree on every {subject.input_noun}, so the "
        "bound covers Q."
    )
    verdict = _verdict(certificates, best, counted(distances[best], subject.input_noun))
    return Frame(charts, f"{scope} {verdict}", readouts)


def _verdict(certificates: Floats, best: int, distance: str) -> str:
    lowest, unmerged = certified(certificates[best]), certified(certificates[0])
    if is_vacuous(certificates[best]):
        return "On this sample every certificate is vacuous, merged or not."
    if not best:
        return (
            f"On this sample merging never helps: the best certificate, {unmerged}, has no merging."
        )
    if lowest == unmerged:
        return f"On this sample merging helps too little to show: the best stays {lowest}."
    return (
        f"On this sample it is best to merge behaviors that differ on up to {distance}. That "
        f"improves the certificate from {unmerged} to {lowest}."
    )


def notes(now: BoundsSettings) -> list[Block]:
    subject = subject_of(now)
    tree = Note(
        "One tree, cut at any height",
        f"The distance between two behaviors is the number of {subject.input_noun}s on which they "
        "differ. Complete linkage keeps every pair in a fiber within the slider's distance. Merges "
        "are nested, so the selection term can only fall.",
    )
    return [Section("What merging trades"), tree, *_NOTES, *subject.notes]


_NOTES = (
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
    lead="Some behaviors differ on only a few inputs. If we merge them into one fiber, selection "
    "falls. But the certificate then holds only for Q★, which spreads belief over the whole "
    "merged fiber.",
    sliders=_sliders,
    controls=lambda now: controls.problem_and_learner(
        now, controls.size("merge_n"), controls.DELTA
    ),
    pictures=["selection", "risks"],
    frame=frame,
    notes=notes,
    results=["thm3", "g"],
)
