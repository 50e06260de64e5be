"""Z is not flatness: Z moves on a fixed landscape, and curvature moves for a fixed predictor."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from zviz.core.checks import Floats
from zviz.core.plane import landscape
from zviz.core.plane.fibers import unit
from zviz.core.plane.placement import FULL_RESCALING, Placement
from zviz.kit.page.controls import Tabs
from zviz.kit.page.prose import Note
from zviz.kit.views.colors import GREEN, INK, REALIZATION
from zviz.kit.views.marks import Axis, Chart, Line, dot
from zviz.kit.views.plane import POSTERIOR, density, ellipses, plane
from zviz.kit.views.view import Frame, View
from zviz.kit.views.wording import number_readout
from zviz.text import fixed
from zviz.topics.continuous import backdrop, controls
from zviz.topics.continuous.settings import ContinuousSettings

_WIDTH = 0.25
_STEPS = np.linspace(-1, 1, 61)
_SLIDERS = {"squeeze": controls.SQUEEZE, "rescale": controls.RESCALE}
_EXPERIMENTS = {"squeeze": "Same landscape, new Z", "rescale": "Same behavior, new curvature"}
_NOTES = (
    Note(
        "Z compares two distributions",
        "Z is minus the realization term: how far Q is from the prior within the fibers. The "
        "loss does not enter it. In the experiment on a + b, it is 0 when Q is as wide along the "
        "line as the prior, and falls on either side.",
        tone="realization",
    ),
    Note(
        "Curvature belongs to a point",
        "Curvature here is the largest eigenvalue of the loss's Hessian at Q's center. It differs "
        "between points that make the very same predictions.",
    ),
)


def _placed(experiment: str, amount: float) -> Placement:
    """Q in an experiment, centered on the valley's floor."""
    if experiment == "squeeze":
        return Placement("sum", (0.5, 0.5), (amount, _WIDTH), -45)
    return Placement("product", (1, 1), (_WIDTH, _WIDTH), along=math.log(amount, FULL_RESCALING))


def _curvature(placement: Placement) -> float:
    return landscape.curvature(placement.fibers, placement.posterior.mean)


def _valley(placement: Placement) -> Floats:
    fibers, center = placement.fibers, placement.posterior.mean
    return landscape.loss_on_line(fibers, center, unit(fibers.gradient(center)), _STEPS)


def _tracked(placement: Placement) -> float:
    return (placement.terms.realization or 0) if placement.map == "sum" else _curvature(placement)


@cache
def _track(experiment: str) -> tuple[Chart, int]:
    """What the slider changes, over its whole range, and the end of the bar."""
    amounts = list(_SLIDERS[experiment].grid)
    trials = [_placed(experiment, amount) for amount in amounts]
    values, bar_end = list(map(_tracked, trials)), int(max(each.terms.total for each in trials)) + 1
    ends, heights = (0, 1.05 * amounts[-1]), (-0.05 * max(values), 1.1 * max(values))
    if experiment == "squeeze":
        curve = Line(amounts, values, REALIZATION, dash="dash")
        return Chart(
            "Realization, −Z", Axis("Q's width", ends), Axis("nats", heights), [curve]
        ), bar_end
    curve = Line(amounts, values, GREEN)
    return Chart("Curvature", Axis("factor c", ends), Axis("curvature", heights), [curve]), bar_end


def frame(settings: ContinuousSettings) -> Frame:
    experiment, squeezed = settings.experiment, settings.experiment == "squeeze"
    amount, (track, bar_end) = getattr(settings, experiment), _track(experiment)
    now, start = _placed(experiment, amount), _placed(experiment, 1.0)
    valleys = [
        Line(_STEPS, _valley(now), GREEN, "now", width=3),
        Line(_STEPS, _valley(start), INK, "at width 1" if squeezed else "at c = 1", "dot", 2),
    ]
    title, still = f"Q on the loss L = ({backdrop.FORMULAS[now.map]} − 1)²", backdrop.loss(now.map)
    x, y = Axis("step across the valley", (-1, 1)), Axis("loss", (0, 2))
    charts = [
        plane(title, [*still, *backdrop.prior()], density(ellipses(now.posterior), POSTERIOR, "Q")),
        Chart("The loss at Q's center", x, y, moving=valleys),
        replace(track, moving=[dot(amount, _tracked(now), track.still[0].color)]),
    ]
    readouts = [
        number_readout("risk", "mean squared error:", now.risk),
        number_readout("curvature", "curvature:", _curvature(now)),
    ]
    sentence = _squeezed(now, start) if squeezed else _rescaled(now, start)
    return Frame(charts, sentence, readouts, now.terms, bar_end)


def _squeezed(now: Placement, start: Placement) -> str:
    curvature = fixed(_curvature(now))
    still = f"The landscape does not move: its curvature is {curvature} at every width."
    here, there = fixed(now.terms.z_information), fixed(start.terms.z_information)
    if here == there:
        return f"{still} Z is {here} at the prior's width of 1. Move away from it, and Z falls."
    return f"{still} Yet Z is {here} here, and {there} at the prior's width of 1."


def _rescaled(now: Placement, start: Placement) -> str:
    still = (
        f"Rescaling changes no behavior: at every c, the error is {fixed(now.risk)} and selection "
        f"is {fixed(now.terms.selection)}."
    )
    here, there = fixed(_curvature(now)), fixed(_curvature(start))
    if here == there:
        return f"{still} The valley's curvature is {here} at c = 1. Move away, and it rises."
    return f"{still} Yet the valley's curvature is {here} here, and {there} at c = 1."


VIEW = View[ContinuousSettings](
    key="flatness",
    tab="Z ≠ flatness",
    lead="The loss is the squared error at each point, and it forms a valley. It is tempting to "
    "think that Z measures how flat that valley is. These two experiments change one "
    "without the other.",
    sliders=lambda now: [_SLIDERS[now.experiment]],
    controls=[Tabs("experiment", "Experiment", _EXPERIMENTS)],
    pictures=["plane", "loss", "realization"],
    frame=frame,
    notes=_NOTES,
    results=["def2", "prop6"],
)
