"""Proposition 8: on a circle, log volume − entropy is the KL within the fiber."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from zviz.core.plane.placement import Placement
from zviz.core.plane.rulers import RULERS, circle_entropies, circle_log_volumes, unit_marks
from zviz.kit.page.prose import Note
from zviz.kit.views.colors import INK, MUTED, REALIZATION, soft
from zviz.kit.views.marks import Axis, Chart, Line, Mark, between, dot
from zviz.kit.views.plane import POSTERIOR
from zviz.kit.views.view import Frame, Readout, Slider, View
from zviz.text import equals_sign, fixed, operands, significant
from zviz.topics.continuous import controls, scene
from zviz.topics.continuous.settings import ContinuousSettings

_NOTES = (
    Note(
        "Proposition 8",
        "Where the prior is uniform on a fiber, the KL within it is the log of the fiber's volume "
        "minus Q's entropy there. A circle's volume is what the ruler reads around it: by "
        "length, 2πr. On the lines and hyperbolas of the other views, this prior is not uniform.",
        tone="realization",
    ),
    Note(
        "Only the difference is intrinsic",
        "The paper calls a ruler a reference measure. With another even ruler, the log volume and "
        "the entropy shift together, and the entropy can even be negative. By an uneven ruler the "
        "prior is not uniform, and the identity does not hold. The KL needs no ruler.",
    ),
)
_SUMMED = ("log-volume", "entropy", "within-fiber")
_RULER_NAMES = {
    "length": "length",
    "halves": "half units",
    "angle": "angle",
    "prior": "the prior",
    "uneven": "uneven",
}


def _on_circles(now: ContinuousSettings) -> ContinuousSettings:
    return replace(now, map="radius", along=0)


@lru_cache(maxsize=256)
def _every_circle(placement: Placement, ruler: str) -> tuple[Axis, list[Mark]]:
    limit = ContinuousSettings.declared("across")["high"]
    farthest = math.ceil(math.hypot(*placement.center) + 2 * max(placement.stds) + limit)
    radii = farthest * np.linspace(0.1, 1, 40) ** 2
    volumes = circle_log_volumes(radii, ruler)
    entropies = circle_entropies(placement.posterior, radii, ruler)
    # By an uneven ruler the gap is not the KL. It stays in the legend, so Plotly need not redraw.
    shaded = slice(0 if ruler == "uneven" else None)
    edges = radii[shaded], entropies[shaded], volumes[shaded]
    return Axis("radius r", (0, farthest)), [
        between(*edges, soft(REALIZATION), name="KL", stripes=REALIZATION),
        Line(radii, volumes, MUTED, "log volume", "dot", 2),
        Line(radii, entropies, POSTERIOR, "entropy"),
    ]


def _ruler_on(radius: float, ruler: str) -> Line:
    """A stroke across the circle at each of the ruler's whole numbers."""
    angles, reach = unit_marks(ruler, radius), [max(0, radius - 0.16), radius + 0.16, np.nan]
    a, b = (np.outer(side(angles), reach).ravel() for side in (np.cos, np.sin))
    return Line(a, b, INK, width=2)


def frame(now: ContinuousSettings) -> Frame:
    placement, ruler = _on_circles(now).placement, RULERS[now.ruler]
    radius = placement.behavior_at(now.fiber)
    log_volume = float(circle_log_volumes(np.array([radius]), ruler)[0])
    entropy = float(circle_entropies(placement.posterior, np.array([radius]), ruler)[0])
    on_fiber, within = scene.fiber_chart(placement, radius)
    x, curves = _every_circle(placement, ruler)
    chosen = [
        Line([radius] * 2, [log_volume, entropy], width=3),
        dot(radius, log_volume),
        dot(radius, entropy),
    ]
    gap = Chart("Their gap, on every circle", x, Axis("nats", (-3.5, 4.5)), [], [*curves, *chosen])
    plane = scene.plane_chart(placement, radius)
    charts = [replace(plane, moving=[*plane.moving, _ruler_on(radius, ruler)]), on_fiber, gap]
    volume, spread, kl = fixed(log_volume), fixed(entropy), fixed(within)
    label = (
        "KL here" if ruler == "uneven" else f"difference {equals_sign(volume, spread, kl)} KL here"
    )
    readouts = [
        Readout("log-volume", "log volume", volume, log_volume),
        Readout("entropy", "entropy", spread, entropy),
        Readout("within-fiber", label, kl, within, "realization"),
    ]
    if ruler == "uneven":
        sentence = (
            "By this ruler the prior is not even, so Proposition 8 does not apply. Log volume "
            f"minus entropy is {fixed(log_volume - entropy)}, while the KL on this circle stays "
            f"{kl} nats."
        )
        return Frame(charts, sentence, readouts, adds_up=_SUMMED)
    length, arc = operands(
        np.exp([log_volume, entropy]).tolist(),
        lambda length, arc: [np.log(length / arc)],
        [within],
        write=significant,
    )
    sentence = (
        f"The prior spreads evenly over this circle, which the ruler measures as {length}. Q in "
        f"effect uses an arc of {arc}. The log of their ratio, {kl} nats, is the KL on this circle."
    )
    return Frame(charts, sentence, readouts, adds_up=_SUMMED)


_RADIUS = replace(
    controls.CHOSEN,
    label="Chosen circle's radius",
    text=lambda now: controls.chosen_text(_on_circles(now)),
)
_RULER = Slider("ruler", "Ruler", range(len(RULERS)), lambda now: _RULER_NAMES[RULERS[now.ruler]])
VIEW = View[ContinuousSettings](
    key="volume",
    tab="Volume",
    lead="Here the fibers are circles, and the prior P is even on each. On one circle, the KL is "
    "log(its length) − log(the length of Q's arc). These two are called the log volume and "
    "the entropy. The strokes on the circle are the ruler that measures both.",
    sliders=[_RADIUS, _RULER, controls.ACROSS],
    controls=[controls.set_q(lambda now: _on_circles(now).placement)],
    pictures=["plane", "fiber", "gap"],
    frame=frame,
    dropped=controls.placed,
    notes=_NOTES,
    results=["prop8"],
)
