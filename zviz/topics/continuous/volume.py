"""Proposition 8: on a circle, log volume − entropy is the KL within the fiber."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from zviz.core.plane.conditionals import circle_entropies, circle_log_volumes
from zviz.core.plane.placement import Placement
from zviz.kit.page.prose import Note
from zviz.kit.views.colors import MUTED, REALIZATION, soft
from zviz.kit.views.marks import Axis, Chart, Line, Mark, between, dot
from zviz.kit.views.plane import POSTERIOR
from zviz.kit.views.view import Frame, Readout, View
from zviz.text import equals_sign, fixed, operands, significant
from zviz.topics.continuous import controls, scene
from zviz.topics.continuous.settings import ContinuousSettings

_NOTES = (
    Note(
        "Proposition 8",
        "Where the prior is uniform on a fiber, the KL within it is the log of the fiber's volume "
        "minus Q's entropy there. A circle's volume is its length, 2πr.",
        tone="realization",
    ),
    Note(
        "Only the difference is intrinsic",
        "Measure length in another unit, and the log volume and the entropy shift together; the "
        "entropy can even be negative. On lines and hyperbolas this prior is not uniform, and the "
        "identity does not hold.",
    ),
)


def _on_circles(now: ContinuousSettings) -> ContinuousSettings:
    return replace(now, map="radius", along=0)


@lru_cache(maxsize=256)
def _every_circle(placement: Placement) -> tuple[Axis, list[Mark], list[Mark]]:
    limit = ContinuousSettings.declared("across")["high"]
    farthest = math.ceil(math.hypot(*placement.center) + 2 * max(placement.stds) + limit)
    radii = farthest * np.linspace(0.1, 1, 40) ** 2
    volumes, entropies = circle_log_volumes(radii), circle_entropies(placement.posterior, radii)
    gap = between(radii, entropies, volumes, soft(REALIZATION), name="KL", stripes=REALIZATION)
    still = Line(radii, volumes, MUTED, "log volume", "dot", 2)
    return (
        Axis("radius r", (0, farthest)),
        [still],
        [gap, Line(radii, entropies, POSTERIOR, "entropy")],
    )


def frame(now: ContinuousSettings) -> Frame:
    placement = _on_circles(now).placement
    radius = placement.behavior_at(now.fiber)
    log_volume = float(circle_log_volumes(np.array(radius)))
    entropy = float(circle_entropies(placement.posterior, np.array([radius]))[0])
    on_fiber, within = scene.fiber_chart(placement, radius)
    x, still, curves = _every_circle(placement)
    chosen = [
        Line([radius] * 2, [log_volume, entropy], width=3),
        dot(radius, log_volume),
        dot(radius, entropy),
    ]
    gap = Chart("The gap is the KL", x, Axis("nats", (-1.5, 4)), still, [*curves, *chosen])
    charts = [scene.plane_chart(placement, radius), on_fiber, gap]
    volume, spread, kl = fixed(log_volume), fixed(entropy), fixed(within)
    sign = equals_sign(volume, spread, kl)
    readouts = [
        Readout("log-volume", "log volume", volume, log_volume),
        Readout("entropy", "entropy", spread, entropy),
        Readout("within-fiber", f"difference {sign} KL here", kl, within, "realization"),
    ]
    length, arc = operands(
        np.exp([log_volume, entropy]).tolist(),
        lambda length, arc: [np.log(length / arc)],
        [within],
        write=significant,
    )
    sentence = (
        f"The prior spreads evenly over this circle, which is {length} long. Q in effect uses an "
        f"arc of {arc}. The log of their ratio, {kl} nats, is the KL on this circle."
    )
    return Frame(charts, sentence, readouts)


_RADIUS = replace(
    controls.CHOSEN,
    label="Chosen circle's radius",
    text=lambda now: controls.chosen_text(_on_circles(now)),
)
VIEW = View[ContinuousSettings](
    key="volume",
    tab="Volume",
    lead="Here the fibers are circles, and the prior P is even on each. On one circle, the KL is "
    "log(its length) − log(the length of Q's arc). These two are called the log volume and "
    "the entropy.",
    sliders=[_RADIUS, controls.ACROSS],
    controls=[controls.set_q(lambda now: _on_circles(now).placement)],
    pictures=["plane", "fiber", "gap"],
    frame=frame,
    dropped=controls.placed,
    notes=_NOTES,
)
