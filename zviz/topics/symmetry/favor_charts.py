"""The three charts of the view on large fibers."""

import math
from functools import lru_cache

import numpy as np

from zviz.core.finite.split import Terms
from zviz.core.finite.training import EndsOfStarts, PerceptronRule
from zviz.kit.views.colors import (
    GREEN,
    INK,
    MUTED,
    PAPER,
    REALIZATION,
    REALIZATION_TEXT,
    SELECTION,
    VIOLET,
    soft,
)
from zviz.kit.views.marks import Axis, Bars, Chart, Dots, Label, Line, Mark
from zviz.text import fixed
from zviz.topics.symmetry.settings import MAX_PASSES

_DECADES = {10.0**-power: f"{10.0 ** (2 - power):g}%" for power in range(5)}
_PLACES_PER_DECADE = 30  # closer dots would differ by about a pixel
_BAR_WIDTH = 0.4


def gathering_chart(trained: EndsOfStarts, unflipped: EndsOfStarts | None) -> Chart:
    rule, shares = trained.rule, trained.mass_by_mistakes
    mistakes = np.arange(shares.size)
    bars = [Bars(mistakes, shares, VIOLET, "Q")]
    if unflipped:
        judged_alike = EndsOfStarts(rule, unflipped.ends).mass_by_mistakes
        bars = [
            Bars(mistakes - 0.21, shares, VIOLET, "Q", width=0.42),
            Bars(
                mistakes + 0.21, judged_alike, soft(INK), "Q without the flip", edge=INK, width=0.42
            ),
        ]
    prior = Line(mistakes, rule.after(0).mass_by_mistakes, MUTED, "P", "dot", 2)
    ticks = {float(count): str(count) for count in mistakes[:: 1 + shares.size // 10]}
    x = Axis("mistakes on the sample", (-0.6, shares.size - 0.4), ticks=ticks, grid=False)
    y = Axis("share of belief", (0, 1.02), percent=True)
    return Chart("Where belief gathers", x, y, moving=[*bars, prior])


def fibers_chart(trained: EndsOfStarts) -> Chart:
    """Plot π_Q against π_P. A start that fits stays, so both are positive and suit log axes."""
    rule, starts = trained.rule, trained.ends.size
    least, most = 0.6 / starts, 2 * rule.fitting_sizes.max(initial=10) / starts
    x = Axis("fiber's size, as a share of P", (least, most), log=True, ticks=_DECADES)
    y = Axis("share of Q", (least, 1.3), log=True, ticks=_DECADES)
    title = "A dot for each behavior that fits"
    share = float(rule.fits.mean())
    if not share:
        middle = math.sqrt(least * most), math.sqrt(least)
        return Chart(title, x, y, [Label(*middle, MUTED, text="No behavior fits.")])
    lines = [
        Line([least, share], [least / share, 1], GREEN, "keeping", "dash", 2),
        Line([least, 1], [least, 1], MUTED, "P", "dot", 2),
    ]
    masses = np.array([rule.fitting_sizes, trained.fitting_counts]) / starts
    _, distinct = np.unique(np.rint(_PLACES_PER_DECADE * np.log10(masses)), True, axis=1)
    across, up = masses[:, distinct]
    return Chart(title, x, y, lines, [Dots(across, up, VIOLET, "training", sizes=7, opacity=0.75)])


def split_chart(trained: EndsOfStarts) -> Chart:
    kept, tallest = _kept_and_tallest(trained.rule)
    splits = [each for each in (trained.split, kept) if each]
    places = np.arange(len(splits))
    selection = [each.selection for each in splits]
    realization = [each.realization or 0 for each in splits]
    marks: list[Mark] = [
        Bars(places, selection, SELECTION, "selection", width=_BAR_WIDTH),
        Bars(
            places,
            realization,
            REALIZATION,
            "realization",
            base=selection,
            stripes=PAPER,
            width=_BAR_WIDTH,
        ),
    ]
    for edge, low, high in zip(places + _BAR_WIDTH / 2, selection, realization, strict=True):
        # The two numbers flank the border between the parts, so they never collide.
        border = max(low, 0.1 * tallest)
        marks += [
            Label(edge, border, SELECTION, text=fixed(low), side="left", shift=(5, -9)),
            Label(edge, border, REALIZATION_TEXT, text=fixed(high), side="left", shift=(5, 9)),
        ]
    absent = [] if kept else [Label(1, tallest / 2, MUTED, text="nothing to keep")]
    x = Axis("how Q is found", (-0.3, 1.7), ticks={0: "training", 1: "keeping"}, grid=False)
    y = Axis("nats", (0, 1.12 * tallest))
    return Chart("The split of KL(Q‖P)", x, y, absent, marks)


@lru_cache(maxsize=16)
def _kept_and_tallest(rule: PerceptronRule) -> tuple[Terms | None, float]:
    """The terms without training, and the largest total. That of training is at its last pass."""
    kept = rule.kept.split if rule.kept else None
    return kept, max(each.total for each in (rule.after(MAX_PASSES).split, kept) if each)
