"""The sliders and controls that move Q."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from zviz.core.plane.placement import Placement
from zviz.kit.page.controls import Number, Popover, Tabs
from zviz.kit.views.view import Slider
from zviz.text import fixed, significant
from zviz.topics.continuous.settings import ContinuousSettings

_BOXES = {
    "length": ("Width along its axis", 0.1),
    "width": ("Width across its axis", 0.05),
    "tilt": ("Tilt of its axis, degrees", 15),
    "a": ("Center, a", 0.1),
    "b": ("Center, b", 0.1),
}


def _grid(field: str, count: int) -> list[float]:
    limits = ContinuousSettings.declared(field)
    return list(np.linspace(limits["low"], limits["high"], count).tolist())


def _slide_text(now: ContinuousSettings) -> str:
    slide = now.placement.slide
    return {
        "sum": significant(slide, 4),
        "product": f"a × {significant(math.exp(slide), 4)}",
        "radius": f"{significant(math.degrees(slide), 4)}°",
    }[now.map]


def chosen_text(now: ContinuousSettings) -> str:
    return fixed(now.placement.behavior_at(now.fiber), 2)


def _placing(drawn: Placement) -> dict[str, float]:
    """The fields that would place Q where it is drawn, with neither move."""
    settled = drawn.settled
    values = (*settled.stds, settled.tilt, *settled.center)
    return {field: round(value, 10) + 0.0 for field, value in zip(_BOXES, values, strict=True)}


def placed(now: ContinuousSettings, a: float, b: float) -> ContinuousSettings:
    """Place Q at (a, b), with both moves undone, so that it lands under the pointer."""
    return replace(now, a=a, b=b, along=0, across=0)


def set_q(drawn: Callable[[ContinuousSettings], Placement] = lambda now: now.placement) -> Popover:
    """Boxes for the Q that a view has `drawn`. Typing in one keeps the others."""

    def shown(field: str, now: ContinuousSettings) -> float:
        return _placing(drawn(now))[field]

    def edit(field: str, now: ContinuousSettings, value: float) -> ContinuousSettings:
        before = drawn(now)
        wanted = _placing(before) | {field: value}
        center, stds = (wanted["a"], wanted["b"]), (wanted["length"], wanted["width"])
        unslid = _placing(Placement(before.map, center, stds, wanted["tilt"], 0, -before.along))
        # The moves reach further than Q can be placed, and must then stay.
        ways: list[dict[str, Any]] = [wanted | {"along": 0, "across": 0}, unslid | {"across": 0}]
        if field not in ("a", "b"):
            ways.append(unslid | {"a": now.a, "b": now.b})
        for way in ways:
            with suppress(ValueError):
                return replace(now, **way)
        raise ValueError("Q is too far out to be set by these boxes. Slide it back a little first.")

    boxes = [
        Number(key, label, step, digits=6, shown=partial(shown, key), edit=partial(edit, key))
        for key, (label, step) in _BOXES.items()
    ]
    return Popover("More", boxes, follows_sliders=True)


ALONG = Slider("along", "Along the fibers", _grid("along", 25), _slide_text)
ACROSS = Slider("across", "Across the fibers", _grid("across", 25))
CHOSEN = Slider("fiber", "Chosen fiber", _grid("fiber", 17), chosen_text)
SQUEEZE = Slider("squeeze", "Q's width along the line", _grid("squeeze", 39))
RESCALE = Slider(
    "rescale",
    "Multiply a, and divide b, by a factor c",
    _grid("rescale", 22),
    lambda now: f"c = {significant(now.rescale)}",
)

MAP = Tabs("map", "Behavior map", {"sum": "Sum", "product": "Product", "radius": "Radius"})
