"""A square plane of two parameters, and Gaussians on it."""

import math
from collections.abc import Sequence

import numpy as np

from zviz.core.checks import Floats
from zviz.core.plane.normal import Normal
from zviz.kit.views.colors import VIOLET
from zviz.kit.views.marks import Area, Axis, Chart, Handle, Mark
from zviz.text import significant

EDGE = 4.0
POSTERIOR = VIOLET
# Regions end where the density falls this far, in log, below its peak: for a Gaussian, at one
# and at two standard deviations.
DROPS = (0.5, 2.0)
TURN = np.linspace(-math.pi, math.pi, 49)

_CIRCLE = np.array([np.cos(TURN), np.sin(TURN)])


def plane(
    title: str,
    still: Sequence[Mark],
    moving: Sequence[Mark],
    *,
    names: tuple[str, str] = ("parameter a", "parameter b"),
    handle: Handle | None = None,
    edge: float = EDGE,
) -> Chart:
    ticks = {at: significant(at) for at in np.linspace(-edge, edge, 5).tolist()}
    x, y = (Axis(name, (-edge, edge), ticks=ticks, grid=False) for name in names)
    return Chart(title, x, y, still, moving, boxed=True, square=True, handle=handle)


def ellipses(normal: Normal) -> list[Floats]:
    return [normal.mean[:, None] + math.sqrt(2 * drop) * normal.factor @ _CIRCLE for drop in DROPS]


def density(regions: Sequence[Floats], color: str, name: str, opacity: float = 0.8) -> list[Area]:
    """Draw a density as an inner and an outer region, which are darker where they overlap."""
    inner, outer = regions
    return [
        Area(outer[0], outer[1], color, opacity=opacity / 2),
        Area(inner[0], inner[1], color, name, opacity=opacity),
    ]
