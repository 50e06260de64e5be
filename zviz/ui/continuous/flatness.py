"""Z is not flatness: Z moves on a fixed landscape, and curvature moves for a fixed predictor."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from zviz.charts import plane
from zviz.charts.continuous import track_chart, valley_chart
from zviz.core import landscape
from zviz.core.checks import Floats
from zviz.core.fibers import MAPS, unit
from zviz.core.gaussian import split_on_plane
from zviz.core.normal import STANDARD, Normal
from zviz.core.plane import ellipses
from zviz.core.split import Terms
from zviz.settings.continuous import ContinuousSettings
from zviz.text import fixed, significant
from zviz.ui import live, prose
from zviz.ui.continuous import backdrop, stage
from zviz.ui.state import Page
from zviz.ui.wording import number_readout

_WIDTH = 0.25
_STEPS = np.linspace(-1, 1, 61)
_MAPS = {"squeeze": "sum", "rescale": "product"}
_SLIDERS = {
    "squeeze": stage.Slider(
        "squeeze", "Q's width along the line", 39, lambda s: significant(s.squeeze)
    ),
    "rescale": stage.Slider(
        "rescale", "Rescale to (c·a, b/c)", 22, lambda s: f"c = {significant(s.rescale)}"
    ),
}
_NOTES = (
    prose.Note(
        "Z compares two distributions",
        "Z is minus the realization term: how far Q is from the prior within the fibers. The "
        "loss does not enter it. In the experiment on a + b, it is 0 when Q is as wide along the "
        "line as the prior, and falls on either side.",
        tone="realization",
    ),
    prose.Note(
        "Curvature belongs to a point",
        "Curvature here is the largest eigenvalue of the loss's Hessian at Q's center. It differs "
        "between points that make the very same predictions.",
    ),
)


@dataclass(frozen=True, eq=False)
class _Trial:
    posterior: Normal
    terms: Terms
    risk: float
    curvature: float
    valley: Floats


def show(page: Page[ContinuousSettings]) -> None:
    settings = page.settings
    stage.show(page, settings, [_SLIDERS[settings.experiment]], frame, placing=False)
    prose.notes(_NOTES)


def frame(settings: ContinuousSettings) -> live.Frame:
    experiment = settings.experiment
    name, amount = _MAPS[experiment], getattr(settings, experiment)
    now, start = _trial(experiment, amount), _trial(experiment, 1.0)
    layers = plane.density_layers(ellipses(now.posterior), "Q", plane.POSTERIOR, edge=1.5)
    title = f"Loss L = ({backdrop.FORMULAS[name]} − 1)²"
    figures = [plane.plane(title, [*backdrop.loss(name), *backdrop.prior(), *layers])]
    if experiment == "squeeze":
        dot = amount, now.terms.realization or 0.0
        figures += [
            valley_chart(_STEPS, now.valley, start.valley, "at width 1"),
            track_chart("Realization, −Z", _track(experiment), dot, "Q's width", realization=True),
        ]
        sentence = _squeezed(now, start)
    else:
        dot = amount, now.curvature
        figures += [
            valley_chart(_STEPS, now.valley, start.valley, "at c = 1"),
            track_chart("Curvature", _track(experiment), dot, "factor c", realization=False),
        ]
        sentence = _rescaled(now, start)
    readouts = [
        number_readout("risk", "risk of Q:", now.risk),
        number_readout("curvature", "curvature:", now.curvature),
    ]
    return live.Frame(figures, sentence, readouts, now.terms)


def _squeezed(now: _Trial, start: _Trial) -> str:
    still = f"The landscape does not move: its curvature is {fixed(now.curvature)} at every width."
    here, there = fixed(now.terms.z_information), fixed(start.terms.z_information)
    if here == there:
        return f"{still} Z is {here} at the prior's width of 1. Move away from it, and Z falls."
    return f"{still} Yet Z is {here} here, and {there} at the prior's width of 1."


def _rescaled(now: _Trial, start: _Trial) -> str:
    still = (
        f"Rescaling changes no predictor: at every c, the risk is {fixed(now.risk)} and selection "
        f"{fixed(now.terms.selection)}."
    )
    here, there = fixed(now.curvature), fixed(start.curvature)
    if here == there:
        return f"{still} The valley's curvature is {here} at c = 1. Move away, and it rises."
    return f"{still} Yet the valley's curvature is {here} here, and {there} at c = 1."


@lru_cache(maxsize=128)
def _trial(experiment: str, amount: float) -> _Trial:
    """Q is centered on the valley's floor."""
    name = _MAPS[experiment]
    fibers = MAPS[name]
    if experiment == "squeeze":
        posterior = Normal.tilted([0.5, 0.5], [amount, _WIDTH], -45)
    else:
        posterior = fibers.slide(Normal.tilted([1, 1], [_WIDTH, _WIDTH], 0), math.log(amount))
    center = posterior.mean
    return _Trial(
        posterior,
        split_on_plane(posterior, STANDARD, name),
        landscape.risk(fibers, posterior),
        landscape.curvature(fibers, center),
        landscape.loss_on_line(fibers, center, unit(fibers.gradient(center)), _STEPS),
    )


@cache
def _track(experiment: str) -> Floats:
    amounts = _SLIDERS[experiment].grid
    trials = [_trial(experiment, amount) for amount in amounts]
    squeezed = experiment == "squeeze"
    return np.array([amounts, [t.terms.realization if squeezed else t.curvature for t in trials]])
