"""Proposition 6: the loss's gradient is perpendicular to the fiber."""

import numpy as np

from zviz.core.checks import Floats
from zviz.core.plane import landscape
from zviz.core.plane.fibers import MAPS, unit
from zviz.kit.page.prose import Note
from zviz.kit.views.colors import INK, REALIZATION
from zviz.kit.views.marks import Area, Axis, Chart, Handle, Label, Line, Mark, dot
from zviz.kit.views.plane import EDGE, POSTERIOR, plane
from zviz.kit.views.view import Frame, Readout, View
from zviz.kit.views.wording import (
    number_readout,
)
from zviz.text import fixed
from zviz.topics.continuous import backdrop, controls
from zviz.topics.continuous.settings import FARTHEST, ContinuousSettings

_EDGES = (EDGE, 6.0, 8.0, 14.0)
_STEPS = np.linspace(-1, 1, 41)
_NOTES = (
    Note(
        "Proposition 6",
        "A loss that depends only on behavior is constant on each fiber. Its slope along the "
        "fiber is then 0, so its gradient has no part in that direction.",
    ),
    Note(
        "First order only",
        "A straight step along the tangent leaves a curved fiber, and the loss then changes with "
        "the square of the step. The arrows show directions, not lengths.",
    ),
)


def _arrow(start: Floats, way: Floats, label: str, color: str, edge: float) -> list[Mark]:
    """A labelled arrow. Near the edge it is shorter, so that its head stays in sight."""
    way = way * edge / EDGE
    reach = (edge - np.sign(way) * start) / np.maximum(np.abs(way), 1e-9)
    side, head = np.array([-way[1], way[0]]), start + min(1.4, reach.min() - 0.1) * way
    neck = head - 0.35 * way
    (x, y), tip = (
        np.transpose([start, neck]),
        np.transpose([head, neck + 0.15 * side, neck - 0.15 * side]),
    )
    across, up = np.clip(head + 0.4 * (way if reach.min() > 2 else side), -0.92 * edge, 0.92 * edge)
    name = Label(across, up, color, text=label, bold=True)
    return [Line(x, y, color, width=3), Area(tip[0], tip[1], color), name] if way.any() else []


def frame(now: ContinuousSettings) -> Frame:
    fibers = MAPS[now.map]
    # Rounded, so that a point meant to be on the valley's floor or at the origin is.
    point = now.placement.posterior.mean.round(12)
    # The sliders can take the dot further than the usual plane reaches, which then zooms out.
    edge = next((each for each in _EDGES if np.abs(point).max() <= 0.76 * each), _EDGES[-1])
    gradient = landscape.loss_gradient(fibers, point).round(9)
    uphill, tangent = unit(gradient), unit(fibers.velocity(point))
    here, product = float(landscape.loss(fibers, *point)), float(gradient @ tangent)

    # The hyperbolas close in on the two axes, which are the product's fiber at 0.
    behavior = float(fibers.behavior(*point))
    corner = np.transpose(point + 0.075 * edge * np.array([uphill, uphill + tangent, tangent]))
    moving = [
        backdrop.one_fiber(now.map, behavior if abs(behavior) > 1e-4 else 1e-4, edge),
        Line(corner[0], corner[1], width=1.5),
        *_arrow(point, uphill, "∇L", INK, edge),
        *_arrow(point, tangent, "v", POSTERIOR, edge),
        dot(*point),
    ]
    up, aside = (landscape.loss_on_line(fibers, point, way, _STEPS) for way in (uphill, tangent))
    along = landscape.loss_on_fiber(fibers, point, _STEPS)
    changes = [
        Line(_STEPS, up - here, INK, "along the gradient"),
        Line(_STEPS, aside - here, POSTERIOR, "along the tangent v"),
        Line(_STEPS, along - here, REALIZATION, "along the fiber", "dash"),
        dot(0, 0),
    ]
    title = f"Loss L = ({backdrop.FORMULAS[now.map]} − 1)²"
    x, y = Axis("step from the dot", (-1, 1)), Axis("change in the loss", (-2, 2))
    handle = Handle(tuple(point.tolist()), [dot(0, 0)], FARTHEST, "Drag the dot")
    charts = [
        plane(title, backdrop.loss(now.map, edge), moving, handle=handle, edge=edge),
        Chart("Step away, and the loss changes by…", x, y, moving=changes),
    ]
    readouts = [
        number_readout("loss", "loss:", here),
        Readout("gradient", "gradient ∇L:", _pair(gradient), float(np.hypot(*gradient))),
        Readout("tangent", "tangent v:", _pair(tangent), float(np.hypot(*tangent))),
        number_readout("slope", "slope along v:", product),
    ]
    return Frame(charts, _sentence(gradient, tangent, product), readouts)


def _quotable(now: ContinuousSettings) -> dict[str, float]:
    """The slope of ‖θ‖² along the fiber, for an objective that the behavior does not determine."""
    point = now.placement.posterior.mean
    return {"decay-slope": float(2 * point @ unit(MAPS[now.map].velocity(point)))}


def _pair(vector: Floats) -> str:
    return f"({fixed(vector[0], 2)}, {fixed(vector[1], 2)})"


def _sentence(gradient: Floats, tangent: Floats, product: float) -> str:
    if not tangent.any():
        return "At the origin this fiber has no single tangent. Move the dot anywhere else."
    if not gradient.any():
        return (
            "On the valley's floor the gradient is 0. At a smooth minimum every direction is flat "
            "to first order, whether it follows the fiber or not."
        )
    return (
        "The loss cannot change along a fiber, so its gradient stands at a right angle to the "
        f"fiber's tangent: their dot product is {fixed(product)}."
    )


VIEW = View[ContinuousSettings](
    key="gradient",
    tab="Gradient",
    lead="The shading is the loss L: the squared error of the model at each point. One "
    "arrow, the gradient ∇L, points straight uphill. The other, the tangent v, points along "
    "the fiber.",
    sliders=[controls.ALONG, controls.ACROSS],
    controls=[controls.MAP, controls.set_q()],
    pictures=["plane", "slopes"],
    frame=frame,
    dropped=controls.placed,
    notes=_NOTES,
    results=["prop6"],
    quotable=_quotable,
)
