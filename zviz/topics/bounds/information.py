"""The split of the mutual information between a sample and what is learned from it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from zviz.core.bounds.information import CoinLearner
from zviz.kit.board.settings import TERMS
from zviz.kit.page.prose import Note
from zviz.kit.views.colors import GREEN, INK, REALIZATION, SELECTION, VIOLET, soft
from zviz.kit.views.marks import Axis, Chart, Dots, Label, Line, Mark, between, dot
from zviz.kit.views.view import Frame, Slider, View
from zviz.kit.views.wording import bound_readout, number_readout, percent
from zviz.text import equals_sign, fixed, precisely, rounded_up
from zviz.topics.bounds.settings import MAX_FLIPS, BoundsSettings

_CHANCES = np.linspace(0, 1, 21)
_NOTHING = 1e-12
_NOTES = (
    Note(
        "The same two terms",
        "The mutual information I(S; θ) says how much the configuration θ tells about the sample "
        "S. It is the KL from the learner's average posterior, averaged over samples. So it "
        "splits as every KL does. We count it exactly, over all samples.",
        notation="I(S; θ) = I(S; β(θ)) + I(S; θ | β(θ))",
    ),
    Note(
        "The bound needs only the first",
        "For a loss from 0 to 1, the true risk exceeds the risk on the sample by at most "
        "√(I / 2n), on average. That is from Xu and Raginsky (NeurIPS 2017). The loss here "
        "depends only on the guess, so what the guess tells may serve as I.",
        tone="selection",
    ),
    Note(
        "Compression",
        "If sender and receiver share random numbers, sending a draw of the behavior takes about "
        "the first term, and sending the configuration both, plus a logarithmic overhead.",
    ),
    Note(
        "This goes beyond the paper",
        "Its section 8.3 leaves analyses by information and by compression to future work. This "
        "is one small example of ours.",
    ),
)


@lru_cache(maxsize=256)
def _bounds_by_total(flips: int, heads_chance: float) -> list[float]:
    learners = (CoinLearner(flips, heads_chance, chance) for chance in _CHANCES.tolist())
    return [each.gap_bound(each.information.total) for each in learners]


def _learned(learner: CoinLearner) -> Chart:
    """A dot for each sample and note, whose area is the chance of both."""
    shares = np.linspace(0, 1, learner.flips + 1)
    chances = learner.sample_chances[:, None] * learner.note_chances
    heads, notes = np.nonzero(chances > 2e-4)
    marks: list[Mark] = [
        Line([0.5, 0.5], [-1, 2], SELECTION, width=2),
        Label(0.25, 1.14, SELECTION, text="it guesses tails"),
        Label(0.75, 1.14, SELECTION, text="it guesses heads"),
    ]
    sizes = np.sqrt(chances[heads, notes]) * 160 / np.sqrt(learner.flips + 10)
    dots = Dots(shares[heads], shares[notes], VIOLET, sizes=sizes, opacity=0.75)
    x = Axis("heads in the sample", (-0.08, 1.08), ticks={0: "0", 1: "n"}, grid=False)
    y = replace(x, title="its note", range=(-0.1, 1.24))
    return Chart("What the learner keeps. Larger is likelier", x, y, marks, [dots])


def frame(now: BoundsSettings) -> Frame:
    learner = CoinLearner(now.flips, now.heads_chance, now.note_chance)
    terms, gap = learner.information, learner.gap
    realization = terms.realization or 0.0
    needed, whole = learner.gap_bound(terms.selection), learner.gap_bound(terms.total)
    by_total = _bounds_by_total(now.flips, now.heads_chance)
    curves = [
        between(_CHANCES, needed, by_total, soft(REALIZATION)),
        Line(_CHANCES, by_total, INK, "bound by all", "dash"),
        Line([0, 1], [needed] * 2, SELECTION, "bound by the guess"),
        Line([0, 1], [gap] * 2, GREEN, "true gap"),
        dot(now.note_chance, whole),
    ]
    x = Axis("chance that it notes its sample", (-0.03, 1.03), percent=True)
    gaps = Chart(
        "The gap, and two bounds on it", x, Axis("gap in the risk", (0, 0.62)), moving=curves
    )
    sign = equals_sign(*map(fixed, (terms.total, terms.selection, realization)))
    readouts = [
        number_readout("total", "all that θ tells", terms.total),
        number_readout("selection", f"{sign} by its guess", terms.selection, "selection"),
        number_readout("realization", "+ by its note", realization, "realization"),
        number_readout("gap", "true gap", gap),
        bound_readout("behavior-bound", "bound on the gap, by the guess", needed, "selection"),
        bound_readout("classical-bound", "bound by all that θ tells", whole),
    ]
    noted = (
        f"The note tells {precisely(realization)} nats more, but changes no prediction."
        if realization > _NOTHING
        else "The note tells nothing more."
    )
    sentence = (
        f"The guess tells {precisely(terms.selection)} nats about the sample. {noted} On average, "
        f"the error rate on new flips is {precisely(gap)} higher than on the sample. What the "
        f"guess tells is enough to bound that gap by {rounded_up(needed)}."
    )
    return Frame([_learned(learner), gaps], sentence, readouts, adds_up=TERMS)


VIEW = View[BoundsSettings](
    key="information",
    tab="Information",
    lead="A learner flips a coin n times, and guesses its likelier side. It may also note how many "
    "heads it saw, in a parameter that no prediction uses. How much does it then tell about its "
    "sample?",
    sliders=[
        Slider(
            "note_chance",
            "Chance that it notes its sample",
            _CHANCES.tolist(),
            lambda now: percent(now.note_chance),
            plays=True,
        ),
        Slider("flips", "Flips, n", range(1, MAX_FLIPS + 1, 2)),
        Slider(
            "heads_chance",
            "Chance of heads",
            _CHANCES[2:-2].tolist(),
            lambda now: percent(now.heads_chance),
        ),
    ],
    pictures=["learned", "gap"],
    frame=frame,
    notes=_NOTES,
    results=["information"],
)
