"""Proposition 5: on an orbit of m copies, the realization term runs from 0 to log m."""

import math
from functools import cache

from zviz.core.symmetry.orbit import (
    ORDERS,
    UNITS,
    spread_over,
)
from zviz.kit.page.prose import Note
from zviz.kit.views.colors import INK, MUTED, REALIZATION, VIOLET
from zviz.kit.views.marks import Axis, Bars, Chart, Line, dot
from zviz.kit.views.view import Frame, Slider, View
from zviz.kit.views.wording import (
    number_readout,
)
from zviz.text import fixed
from zviz.topics.symmetry.settings import SymmetrySettings
from zviz.topics.symmetry.shuffle import order_name

_SIZE = len(ORDERS)
_COUNTS = range(1, _SIZE + 1)
_NOTES = (
    Note(
        "Proposition 5",
        "The copies that a symmetry makes of one configuration are called its orbit. If the "
        "prior is even on an orbit of m copies, the KL within it lies between 0 and log m. For a "
        "posterior that is even on j of them, it is log(m/j).",
        tone="realization",
    ),
    Note(
        "Nothing else moves",
        "Every copy computes the same function, so the predictions, the risk and the selection "
        "term are the same at every notch of the slider.",
        tone="selection",
    ),
)


@cache
def _terms() -> list[float]:
    return [spread_over(used, _SIZE).realization or 0 for used in _COUNTS]


def frame(now: SymmetrySettings) -> Frame:
    split, term, most = spread_over(now.used, _SIZE), _terms()[now.used - 1], math.log(_SIZE)
    places, ticks = (
        range(_SIZE),
        {1 / _SIZE: f"1/{_SIZE}", 1 / 8: "1/8", 1 / 4: "1/4", 1 / 2: "1/2"},
    )
    shares = [
        Bars(places, split.q.shares, VIOLET, "Q"),
        Line(places, split.p.shares, INK, "prior P", "dot"),
    ]
    named = {float(at): order_name(at) for at in places[:: _SIZE // UNITS]}
    orders = Axis(f"the {_SIZE} orders of A to D", (-0.5, _SIZE - 0.5), ticks=named, grid=False)
    probability = Axis("probability", (0, 1.02), ticks={**ticks, 1: "1"})
    curves = [
        Line([0, _SIZE + 1], [most] * 2, MUTED, f"log {_SIZE}, the most", "dot", 2),
        Line(_COUNTS, _terms(), REALIZATION, "realization", "dash"),
    ]
    x, y = Axis("copies that Q uses", (0, _SIZE + 1)), Axis("nats", (-0.15, 1.08 * most))
    here = dot(now.used, term, REALIZATION)
    charts = [
        Chart("Every order computes the same output", orders, probability, [], shares),
        Chart("Realization, for each number of copies", x, y, curves, [here]),
    ]
    readouts = [
        number_readout("realization", "realization, −Z", term, "realization"),
        number_readout("most", f"the most it can be, log {_SIZE}", most),
    ]
    return Frame(charts, _sentence(now.used, fixed(term)), readouts)


def _sentence(used: int, term: str) -> str:
    if used == 1:
        return (
            f"Q believes in only one of the {_SIZE} orders, so realization is as large as it can "
            f"be: {term} nats."
        )
    if used == _SIZE:
        return (
            f"Q believes in all {_SIZE} orders equally, just as the prior does. So realization "
            "is 0, and Q is its own Q★."
        )
    return (
        f"Q believes in {used} of the {_SIZE} orders of {UNITS} units, and rules out the rest. So "
        f"realization is log({_SIZE}/{used}) = {term} nats."
    )


VIEW = View[SymmetrySettings](
    key="spread",
    tab="Spread over them",
    lead="Four units have 24 orders, and the prior P believes in each equally. The more of these "
    "copies the posterior Q believes in, the closer it is to P, and the smaller realization "
    "is.",
    sliders=[
        Slider(
            "used", "Copies that Q uses", _COUNTS, lambda now: f"{now.used} of {_SIZE}", plays=True
        )
    ],
    pictures=["orbit", "range"],
    frame=frame,
    notes=_NOTES,
    results=["prop5"],
)
