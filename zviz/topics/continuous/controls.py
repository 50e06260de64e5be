"""The sliders and controls that move Q."""

import math
from dataclasses import replace

import numpy as np

from zviz.kit.controls import Number, Popover, Tabs
from zviz.kit.view import Slider
from zviz.text import fixed, significant
from zviz.topics.continuous.settings import ContinuousSettings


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


def placed(now: ContinuousSettings, a: float, b: float) -> ContinuousSettings:
    """With both moves undone, so that Q lands under the pointer."""
    return replace(now, a=a, b=b, along=0, across=0)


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
SET_Q = Popover(
    "Set Q",
    [
        Number("length", "Width along its axis", 0.1),
        Number("width", "Width across its axis", 0.05),
        Number("tilt", "Tilt of its axis, degrees", 15),
        Number("a", "Center, a", 0.1),
        Number("b", "Center, b", 0.1),
    ],
)
