"""The numbers and layers of one placement of Q, which several views share."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from zviz.charts import plane, style
from zviz.charts.continuous import SPANS
from zviz.charts.style import Figure
from zviz.core.checks import Floats
from zviz.core.fibers import MAPS
from zviz.core.gaussian import split_on_plane
from zviz.core.normal import STANDARD
from zviz.core.plane import BehaviorLevel, Conditionals, behavior_level, conditionals, ellipses
from zviz.core.split import Terms
from zviz.settings.continuous import ContinuousSettings
from zviz.ui.continuous import backdrop

_PRIOR_RANGE = {"sum": (-4, 4), "product": (-2, 3), "radius": (0, 4)}


@dataclass(frozen=True)
class Windows:
    """The ends of the axes. They follow where Q is placed, and hold still while it is moved."""

    behavior: tuple[float, float, float]
    conditional: float
    bar: float


def terms(settings: ContinuousSettings) -> Terms:
    return _terms(replace(settings, fiber=0))


def level(settings: ContinuousSettings) -> BehaviorLevel:
    return _level(replace(settings, fiber=0, along=0))


def windows(settings: ContinuousSettings) -> Windows:
    return _windows(replace(settings, fiber=0, along=0, across=0))


def on_chosen_fiber(settings: ContinuousSettings) -> Conditionals:
    k, span = settings.chosen_behavior, SPANS[settings.map]
    return conditionals(settings.fibers, settings.posterior, k, span)


@cache
def prior_behaviors(name: str) -> Floats:
    return behavior_level(MAPS[name], STANDARD).density


def plane_figure(settings: ContinuousSettings) -> Figure:
    layers = [
        backdrop.fibers(settings.map),
        *backdrop.prior(),
        *plane.density_layers(level(settings).symmetrized, "Q★", style.SELECTION, edge=0),
        *plane.density_layers(ellipses(settings.posterior), "Q", plane.POSTERIOR, edge=1.5),
        backdrop.one_fiber(settings.map, settings.chosen_behavior),
    ]
    return plane.plane(f"Fibers of {backdrop.FORMULAS[settings.map]}. Click to place Q", layers)


@lru_cache(maxsize=512)
def _terms(settings: ContinuousSettings) -> Terms:
    return split_on_plane(settings.posterior, STANDARD, settings.map)


@lru_cache(maxsize=128)
def _level(settings: ContinuousSettings) -> BehaviorLevel:
    return behavior_level(settings.fibers, settings.unslid)


@lru_cache(maxsize=64)
def _windows(placed: ContinuousSettings) -> Windows:
    limit = placed.declared("across")["high"]
    crossed = [replace(placed, across=end) for end in (-limit, 0, limit)]
    curves = [level(each).density for each in crossed]
    bulk = np.concatenate([k[density > 0.02 * density.max()] for k, density in curves])
    ends = [*_PRIOR_RANGE[placed.map], bulk.min(), bulk.max()]
    # The product's spike at 0 has no top, so it may run off the chart.
    k, density = np.hstack([*curves, prior_behaviors(placed.map)])
    height = density[(np.abs(k) > 0.05) | (placed.map != "product")].max()
    on_fibers = [on_chosen_fiber(each) for each in crossed]
    peak = max(curve[1].max() for each in on_fibers for curve in (*each.posterior, *each.prior))
    moved = [*crossed, *(replace(placed, along=end) for end in (-1, 1))]
    # The total is the same under every map, and the sum's is a closed form.
    total = max(split_on_plane(each.posterior, STANDARD, "sum").total for each in moved)
    return Windows((min(ends), max(ends), 1.1 * height), 1.15 * peak, float(np.ceil(total)))
