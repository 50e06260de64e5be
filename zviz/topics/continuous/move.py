"""Move Q along the fibers and across them, and watch the split."""

import math
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from zviz.core.plane.conditionals import behavior_densities, sensitivities
from zviz.core.plane.fibers import MAPS
from zviz.core.plane.normal import STANDARD
from zviz.core.plane.placement import Placement
from zviz.kit.page.prose import Note
from zviz.kit.views.colors import MUTED, REALIZATION
from zviz.kit.views.marks import Axis, Chart, Line
from zviz.kit.views.view import Frame, View
from zviz.kit.views.wording import (
    change,
    number_readout,
)
from zviz.text import fixed
from zviz.topics.continuous import backdrop, controls, scene
from zviz.topics.continuous.settings import ContinuousSettings

_PRIOR_RANGE = {"sum": (-4, 4), "product": (-2, 3), "radius": (0, 4)}
_SLIDING = {
    "sum": "Shifting Q along the lines",
    "product": "Multiplying a and dividing b by one factor",
    "radius": "Rotating Q",
}
_NOTES = (
    Note(
        "Which behavior?",
        "Add up the probability on each fiber, and P and Q become distributions over behaviors. "
        "Their KL is behavior selection. The error, which is the mean of (behavior − 1)², "
        "depends on nothing else.",
        tone="selection",
    ),
    Note(
        "Where on the fiber?",
        "On one fiber, Q and P are each a distribution over ways to realize one behavior. Their "
        "KL, averaged over the fibers that Q uses, is realization. A place is measured as "
        "(a − b)/2 on a line, and as ½·log|a/b| on each branch of the product's fibers.",
        tone="realization",
    ),
    Note(
        "Reading the plane",
        "The prior P is a standard normal. Q★ takes Q's behaviors and spreads each over its fiber "
        "as P does. Each is drawn where its density passes 61% and 14% of its peak.",
    ),
)


@cache
def _prior_behaviors(name: str) -> Line:
    k, log_p, _ = behavior_densities(MAPS[name], STANDARD)
    return Line(k, np.exp(log_p), MUTED, "P", "dot", 2)


@lru_cache(maxsize=256)
def _axes(placed: Placement) -> tuple[Axis, Axis, float]:
    """The axes of the behaviors' chart, and the end of the bar."""
    name, crossed = placed.map, scene.ends_of_crossing(placed)
    marks = scene.behavior_level(placed)[0], _prior_behaviors(name)
    middle, prior = (np.array([each.x, each.y]) for each in marks)
    # Of the two ends only the curves count, so their Q★ is not outlined.
    outer = (behavior_densities(each.fibers, each.posterior) for each in crossed if each.across)
    curves = [middle, *(np.array([k, np.exp(log_q)]) for k, log_q, _ in outer)]
    bulk = np.concatenate([k[heights > 0.02 * heights.max()] for k, heights in curves])
    ends = [*_PRIOR_RANGE[name], bulk.min(), bulk.max()]
    # The product's spike at 0 has no top, so it may run off the chart.
    k, heights = np.hstack([*curves, prior])
    top = 1.1 * heights[(np.abs(k) > 0.05) | (name != "product")].max()
    moved = [*crossed, replace(placed, along=-1), replace(placed, along=1)]
    bar_end = math.ceil(max(each.posterior.kl_to_standard for each in moved))
    x = Axis(f"behavior, {backdrop.FORMULAS[name]}", (min(ends), max(ends)))
    return x, Axis("density", (0, top)), bar_end


def frame(now: ContinuousSettings) -> Frame:
    placement = now.placement
    chosen = placement.behavior_at(now.fiber)
    x, y, bar_end = _axes(placement.placed)
    filled, _ = scene.behavior_level(placement.unslid)
    moving = [
        filled,
        Line([chosen] * 2, [0, 1e3], REALIZATION, dash="dash", width=2),
    ]
    behaviors = Chart("Which behavior?", x, y, [_prior_behaviors(now.map)], moving)
    on_fiber, kl = scene.fiber_chart(placement, chosen)
    within = f"KL on the chosen fiber, {backdrop.FORMULAS[now.map]} = {fixed(chosen, 2)}:"
    readouts = [
        number_readout("risk", "average squared distance from 1:", placement.risk),
        number_readout("within-fiber", within, kl, "realization"),
    ]
    charts = [scene.plane_chart(placement, chosen), behaviors, on_fiber]
    return Frame(charts, sentence(placement), readouts, placement.terms, bar_end)


def _quotable(now: ContinuousSettings) -> dict[str, float]:
    own, symmetrized = sensitivities(now.placement.fibers, now.placement.posterior)
    return {"sensitivity": own, "star-sensitivity": symmetrized}


def sentence(moved: Placement) -> str:
    """Say what each move of Q changed: first across the fibers, and then along them."""
    stages = moved.placed, moved.unslid, moved
    placed, crossed, now = (each.terms for each in stages)
    selection, realization = fixed(now.selection), fixed(now.realization)
    slid = change(crossed.realization, now.realization)
    if moved.across:
        risks = (each.risk for each in stages[:2])
        crossing = (
            f"the error {change(*risks)}, selection {change(placed.selection, now.selection)} and "
            f"realization {change(placed.realization, crossed.realization)}."
        )
        if moved.along:
            return (
                f"Across the fibers, {crossing} The slide along them changes no behavior, and "
                f"realization {slid}."
            )
        return f"Crossing the fibers can change what the model does. Here {crossing}"
    if moved.along:
        held = (
            f"{_SLIDING[moved.map]} changes no behavior, so the error holds still, and selection "
            f"stays {selection}."
        )
        if moved.map == "radius":
            return f"{held} Realization stays {realization} too, as the prior has this symmetry."
        return f"{held} Realization {slid}."
    return (
        f"The behaviors that Q picks add {selection} nats to the KL, and its place along the "
        f"fibers adds {realization}. Q★ spreads along the fibers as the prior does, so it has "
        "only the first part."
    )


VIEW = View[ContinuousSettings](
    key="move",
    tab="Move Q",
    lead="This model has two parameters, a and b, but it predicts with only one number made from "
    "them. Each thin curve joins the points that give the same number, so it is a fiber.",
    sliders=[controls.ALONG, controls.ACROSS, controls.CHOSEN],
    controls=[controls.MAP, controls.set_q()],
    pictures=["plane", "behaviors", "fiber"],
    frame=frame,
    dropped=controls.placed,
    notes=_NOTES,
    results=["prop2", "thm1"],
    quotable=_quotable,
)
