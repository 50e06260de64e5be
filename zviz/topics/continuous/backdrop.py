"""What stays put on the plane: each map's name, its fibers and its loss."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np

from zviz.core.plane import landscape
from zviz.core.plane.fibers import MAPS
from zviz.core.plane.normal import STANDARD
from zviz.kit.views.colors import FAINT, GREEN, MUTED, REALIZATION
from zviz.kit.views.marks import Line, Mark, Shading
from zviz.kit.views.plane import EDGE, ellipses
from zviz.topics.continuous.outlines import fiber_curves

FORMULAS = {"sum": "a + b", "product": "a·b", "radius": "√(a² + b²)"}

_DRAWN = {
    "sum": range(-7, 8),
    "product": [sign * k for sign in (-1, 1) for k in (0.25, 1, 2, 4, 6, 9, 12)],
    "radius": [k / 2 for k in range(1, 12)],
}


def _curves(
    name: str,
    behaviors: Iterable[float],
    color: str,
    label: str = "",
    edge: float = EDGE,
    **look: Any,
) -> Line:
    x, y = fiber_curves(MAPS[name], behaviors, 1.5 * edge)
    return Line(x, y, color, label, **look)


@cache
def fibers(name: str, edge: float = EDGE) -> Line:
    wider = (edge / EDGE) ** (2 if name == "product" else 1)
    return _curves(name, wider * np.array(_DRAWN[name]), FAINT, edge=edge, width=1)


@cache
def prior() -> list[Line]:
    pairs = zip(ellipses(STANDARD), ("P", ""), strict=True)
    return [Line(x, y, MUTED, name, "dot", 1.5) for (x, y), name in pairs]


@cache
def loss(name: str, edge: float = EDGE) -> list[Mark]:
    grid = np.linspace(-edge, edge, 61)
    losses = landscape.loss(MAPS[name], *np.meshgrid(grid, grid))
    shading = Shading(grid, grid, MUTED, z=losses / (losses + 3), smooth=True, opacity=0.4)
    return [shading, fibers(name, edge), _curves(name, [landscape.TARGET], GREEN, "loss 0", edge)]


@lru_cache(maxsize=512)
def one_fiber(name: str, behavior: float, edge: float = EDGE) -> Line:
    return _curves(name, [behavior], REALIZATION, "fiber", edge, dash="dash", width=2)
