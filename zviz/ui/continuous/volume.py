"""Proposition 8: on a circle, log volume − entropy is the KL within the fiber."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from zviz.charts.continuous import TALL, conditional_chart, volume_chart
from zviz.core.checks import Floats
from zviz.core.plane import circle_entropies, circle_log_volumes
from zviz.settings.continuous import ContinuousSettings
from zviz.text import equals_sign, fixed, operands, significant
from zviz.ui import live, prose
from zviz.ui.continuous import scene, stage
from zviz.ui.state import Page

_SLIDERS = (replace(stage.CHOSEN, label="Chosen circle's radius"), stage.ACROSS)
_NOTES = (
    prose.Note(
        "Proposition 8",
        "Where the prior is uniform on a fiber, the KL within it is the log of the fiber's volume "
        "minus Q's entropy there. A circle's volume is its length, 2πr.",
        tone="realization",
    ),
    prose.Note(
        "Only the difference is intrinsic",
        "Measure length in another unit, and the log volume and the entropy shift together; the "
        "entropy can even be negative. On lines and hyperbolas this prior is not uniform, and the "
        "identity does not hold.",
    ),
)


def show(page: Page[ContinuousSettings]) -> None:
    stage.show(page, replace(page.settings, map="radius", along=0), _SLIDERS, frame)
    prose.notes(_NOTES)


@lru_cache(maxsize=128)
def frame(settings: ContinuousSettings) -> live.Frame:
    radius, on_fiber = np.array([settings.chosen_behavior]), scene.on_chosen_fiber(settings)
    log_volume = float(circle_log_volumes(radius)[0])
    entropy = float(circle_entropies(settings.posterior, radius)[0])
    figures = [
        scene.plane_figure(settings),
        conditional_chart(on_fiber, "radius", scene.windows(settings).conditional, height=TALL),
        volume_chart(*_every_circle(replace(settings, fiber=0)), (radius[0], log_volume, entropy)),
    ]
    volume, spread, kl = fixed(log_volume), fixed(entropy), fixed(on_fiber.kl)
    sign = equals_sign(volume, spread, kl)
    readouts = [
        live.Readout("log-volume", "log volume", volume, log_volume),
        live.Readout("entropy", "entropy", spread, entropy),
        live.Readout("within-fiber", f"difference {sign} KL here", kl, on_fiber.kl, "realization"),
    ]
    length, arc = operands(
        np.exp([log_volume, entropy]).tolist(),
        lambda length, arc: [np.log(length / arc)],
        [on_fiber.kl],
        write=significant,
    )
    sentence = (
        f"The prior spreads evenly over this circle, which is {length} long. Q in effect uses an "
        f"arc of {arc}. The log of their ratio, {kl} nats, is the price of that choice."
    )
    return live.Frame(figures, sentence, readouts)


@lru_cache(maxsize=32)
def _every_circle(settings: ContinuousSettings) -> tuple[Floats, Floats, Floats]:
    farthest = np.hypot(settings.a, settings.b) + 2 * max(settings.length, settings.width)
    radii = np.ceil(farthest + settings.declared("across")["high"]) * np.linspace(0.1, 1, 40) ** 2
    return radii, circle_log_volumes(radii), circle_entropies(settings.posterior, radii)
