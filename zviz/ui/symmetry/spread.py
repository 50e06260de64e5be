"""Proposition 5: on an orbit of m copies, the realization term runs from 0 to log m."""

import math
from functools import cache

import numpy as np

from zviz.charts.symmetry import orbit_chart, spread_chart
from zviz.core.orbit import ORDERS, UNITS, spread_over
from zviz.settings.symmetry import SymmetrySettings
from zviz.text import fixed
from zviz.ui import live, prose
from zviz.ui.state import Page
from zviz.ui.symmetry.shuffle import order_name
from zviz.ui.wording import number_readout

_SIZE = len(ORDERS)
_NOTES = (
    prose.Note(
        "Proposition 5",
        "If the prior is uniform on an orbit of m copies, the KL within it lies between 0 and "
        "log m. A posterior that is even on j of them pays log(m/j).",
        tone="realization",
    ),
    prose.Note(
        "Nothing else moves",
        "Every copy computes the same function, so the predictions, the risk and the selection "
        "term are the same at every stop of the slider.",
        tone="selection",
    ),
)


def show(page: Page[SymmetrySettings]) -> None:
    live.show(page, "spread", [_sweep()])
    prose.notes(_NOTES)


@cache
def _sweep() -> live.Sweep:
    counts, names = list(range(1, _SIZE + 1)), list(map(order_name, range(_SIZE)))
    splits = [spread_over(used, _SIZE) for used in counts]
    terms = np.array([split.realization for split in splits])

    def frame(used: int) -> live.Frame:
        split, term, most = splits[used - 1], terms[used - 1], math.log(_SIZE)
        figures = [
            orbit_chart(names, split.q.shares, split.p.shares),
            spread_chart(terms, used - 1),
        ]
        readouts = [
            number_readout("realization", "realization, −Z", term, "realization"),
            number_readout("most", f"the most it can be, log {_SIZE}", most),
        ]
        return live.Frame(figures, _sentence(used, fixed(term)), readouts)

    texts = [f"{used} of {_SIZE}" for used in counts]
    return live.Sweep("used", "Copies that Q uses", counts, texts, list(map(frame, counts)))


def _sentence(used: int, term: str) -> str:
    if used == 1:
        return f"Q insists on one of the {_SIZE} orders, and pays the most: {term} nats."
    if used == _SIZE:
        return f"Q uses all {_SIZE} orders alike, as the prior does. It is its own Q★, and Z = 0."
    return (
        f"The posterior Q uses {used} of the {_SIZE} orders of {UNITS} units, and pays "
        f"log({_SIZE}/{used}) = {term} nats for ruling out the rest."
    )
