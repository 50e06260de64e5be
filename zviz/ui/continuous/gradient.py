"""Proposition 6: the loss's gradient is perpendicular to the fiber."""

import numpy as np

from zviz.charts import plane, style
from zviz.charts.continuous import steps_chart
from zviz.core import landscape
from zviz.core.checks import Floats
from zviz.core.fibers import unit
from zviz.settings.continuous import ContinuousSettings
from zviz.text import fixed
from zviz.ui import live, prose
from zviz.ui.continuous import backdrop, stage
from zviz.ui.state import Page
from zviz.ui.wording import number_readout

_STEPS = np.linspace(-1, 1, 41)
_NOTES = (
    prose.Note(
        "Proposition 6",
        "A loss that depends only on behavior is constant on each fiber. Its slope along the "
        "fiber is then 0, so its gradient has no part in that direction.",
    ),
    prose.Note(
        "First order only",
        "A straight step along the tangent leaves a curved fiber, and the loss then changes with "
        "the square of the step. The arrows show directions, not lengths.",
    ),
)


def show(page: Page[ContinuousSettings]) -> None:
    stage.show(page, page.settings, (stage.ALONG, stage.ACROSS), frame)
    prose.notes(_NOTES)


def frame(settings: ContinuousSettings) -> live.Frame:
    fibers, center = settings.fibers, settings.posterior
    # Rounded, so that a point meant to be on the valley's floor or at the origin is.
    point = center.mean.round(12)
    gradient = landscape.loss_gradient(fibers, point).round(9)
    uphill, tangent = unit(gradient), unit(fibers.velocity(point))
    here, product = float(landscape.loss(fibers, *point)), float(gradient @ tangent)

    layers = [*backdrop.loss(settings.map), _fiber_through(settings, point)]
    layers += [plane.right_angle(point, uphill, tangent), plane.dot(point)]
    arrows = [(uphill, "∇L", style.INK), (tangent, "v", plane.POSTERIOR)]
    drawn = [part for each in arrows if each[0].any() for part in plane.arrow(point, *each)]
    slid = np.array([fibers.slide(center, step).mean for step in _STEPS / _speed(settings, point)])
    changes = [
        *(landscape.loss_on_line(fibers, point, way, _STEPS) - here for way in (uphill, tangent)),
        landscape.loss(fibers, *slid.T) - here,
    ]
    title = f"Loss L = ({backdrop.FORMULAS[settings.map]} − 1)²"
    readouts = [
        number_readout("loss", "loss:", here),
        live.Readout("gradient", "gradient ∇L:", _pair(gradient), float(np.hypot(*gradient))),
        live.Readout("tangent", "tangent v:", _pair(tangent), float(np.hypot(*tangent))),
        number_readout("slope", "∇L·v:", product),
    ]
    figures = [plane.plane(title, layers, drawn), steps_chart(_STEPS, *changes)]
    return live.Frame(figures, _sentence(gradient, tangent, product), readouts)


def _speed(settings: ContinuousSettings, point: Floats) -> float:
    return max(0.1, float(np.hypot(*settings.fibers.velocity(point))))


def _fiber_through(settings: ContinuousSettings, point: Floats) -> style.Trace:
    # The hyperbolas close in on the two axes, which are the product's fiber at 0.
    behavior = float(settings.fibers.behavior(*point))
    return backdrop.one_fiber(settings.map, behavior if abs(behavior) > 1e-4 else 1e-4)


def _pair(vector: Floats) -> str:
    return f"({fixed(vector[0], 2)}, {fixed(vector[1], 2)})"


def _sentence(gradient: Floats, tangent: Floats, product: float) -> str:
    if not tangent.any():
        return "At the origin this fiber has no single tangent. Click anywhere else on the plane."
    if not gradient.any():
        return (
            "On the valley's floor the gradient is 0. At a smooth minimum every direction is flat "
            "to first order, whether it follows the fiber or not."
        )
    return (
        "The loss cannot change along a fiber, so its gradient stands at a right angle to the "
        f"fiber's tangent: their dot product is {fixed(product)}."
    )
