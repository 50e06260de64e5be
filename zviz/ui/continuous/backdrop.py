"""What stays put on the plane: each map's name, its fibers and its loss."""

from functools import cache

import numpy as np

from zviz.charts import plane, style
from zviz.charts.style import Trace
from zviz.core import landscape
from zviz.core.fibers import MAPS
from zviz.core.normal import STANDARD
from zviz.core.plane import ellipses, fiber_curves

FORMULAS = {"sum": "a + b", "product": "a·b", "radius": "√(a² + b²)"}

_CORNER = 1.5 * plane.EDGE
_DRAWN = {
    "sum": range(-7, 8),
    "product": [sign * k for sign in (-1, 1) for k in (0.25, 1, 2, 4, 6, 9, 12)],
    "radius": [k / 2 for k in range(1, 12)],
}


@cache
def fibers(name: str) -> Trace:
    return plane.fibers_layer(fiber_curves(MAPS[name], _DRAWN[name], _CORNER))


@cache
def prior() -> list[Trace]:
    return plane.prior_layers(ellipses(STANDARD))


@cache
def loss(name: str) -> list[Trace]:
    grid = np.linspace(-plane.EDGE, plane.EDGE, 61)
    losses = landscape.loss(MAPS[name], *np.meshgrid(grid, grid))
    floor = fiber_curves(MAPS[name], [landscape.TARGET], _CORNER)
    shading = plane.loss_layer(grid, losses / (losses + 3))
    return [shading, fibers(name), plane.curve(floor, "loss 0", style.GREEN)]


def one_fiber(name: str, behavior: float) -> Trace:
    curves = fiber_curves(MAPS[name], [behavior], _CORNER)
    return plane.curve(curves, "fiber", style.REALIZATION, 2, "dash")
