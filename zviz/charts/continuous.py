"""The charts beside the plane."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from zviz.charts import style
from zviz.charts.plane import LEGEND, POSTERIOR, curve, dot
from zviz.charts.style import Figure, Trace
from zviz.core.checks import Floats
from zviz.core.plane import Conditionals

SPANS = {"sum": 5.5, "product": 3.5, "radius": math.pi}

_SHORT, TALL = 215, 325
_BRANCH = SPANS["product"] + 0.2
_POSITIONS: dict[str, dict[str, Any]] = {
    "sum": style.axis("place on the line, (a − b)/2", range=[-SPANS["sum"], SPANS["sum"]]),
    "product": style.axis(
        "place on each branch, ½·log|a/b|",
        range=[-2 * _BRANCH, 2 * _BRANCH],
        tickvals=[side * _BRANCH + u for side in (-1, 1) for u in (-2, 0, 2)],
        ticktext=["−2", "0", "2"] * 2,
    ),
    "radius": style.axis(
        "place on the circle",
        range=[-math.pi, math.pi],
        tickvals=[math.radians(degrees) for degrees in (-90, 0, 90)],
        ticktext=["−90°", "0°", "90°"],
    ),
}


def behavior_chart(
    posterior: Floats, prior: Floats, chosen: float, formula: str, window: Sequence[float]
) -> Figure:
    low, high, top = window
    traces = [
        curve(prior, "P", style.MUTED, 2, "dot"),
        _filled(curve(posterior, "Q and Q★", style.SELECTION), style.SELECTION),
        curve(np.array([[chosen, chosen], [0, top]]), "", style.REALIZATION, 2, "dash"),
    ]
    x = style.axis(f"behavior, {formula}", range=[low, high])
    return _beside("Which behavior?", traces, x, _density_axis(top), _SHORT)


def conditional_chart(
    on_fiber: Conditionals, name: str, top: float, *, height: int = _SHORT
) -> Figure:
    def side_by_side(branches: Sequence[Floats]) -> Floats:
        offsets = [0] if len(branches) == 1 else [-_BRANCH, _BRANCH]
        pairs = zip(branches, offsets, strict=True)
        return np.hstack([[u + offset, density] for (u, density), offset in pairs])

    posterior = curve(side_by_side(on_fiber.posterior), "Q", style.REALIZATION)
    traces = [
        _hatched(posterior, "tozeroy"),
        curve(side_by_side(on_fiber.prior), "P and Q★", style.MUTED, 2, "dot"),
    ]
    figure = _beside("Where on the fiber?", traces, _POSITIONS[name], _density_axis(top), height)
    if name == "product":
        note = {"y": 1, "yref": "paper", "showarrow": False, "font": {"color": style.MUTED}}
        figure["layout"]["annotations"] = [
            {"x": x, "text": text, "xanchor": "left", **note}
            for x, text in ((-2 * _BRANCH, "a &lt; 0"), (0, "a &gt; 0"))
        ]
        traces.append(curve(np.array([[0, 0], [0, top]]), "", style.MUTED, 1))
    return figure


def volume_chart(
    radii: Floats, log_volumes: Floats, entropies: Floats, chosen: Sequence[float]
) -> Figure:
    """`chosen` is a radius, its log volume and its entropy."""
    radius, *ends = chosen
    traces = [
        curve(np.array([radii, log_volumes]), "log volume", style.MUTED, 2, "dot"),
        _hatched(curve(np.array([radii, entropies]), "KL", style.CLEAR), "tonexty"),
        curve(np.array([radii, entropies]), "entropy", POSTERIOR),
        curve(np.array([[radius, radius], ends]), "", style.INK, 3),
        *(dot((radius, end)) for end in ends),
    ]
    x, y = style.axis("radius r", range=[0, radii[-1]]), style.axis("nats", range=[-1.5, 4])
    return _beside("The gap is the KL", traces, x, y, TALL)


def steps_chart(steps: Floats, gradient: Floats, tangent: Floats, fiber: Floats) -> Figure:
    """The change in the loss, for steps in three directions."""
    traces = [
        curve(np.array([steps, gradient]), "along the gradient", style.INK),
        curve(np.array([steps, tangent]), "along the tangent v", POSTERIOR),
        curve(np.array([steps, fiber]), "along the fiber", style.REALIZATION, 2.5, "dash"),
        dot((0, 0)),
    ]
    x = style.axis("step from the dot", range=[steps[0], steps[-1]])
    y = style.axis("change in the loss", range=[-2, 2])
    return _beside("Step away, and the loss changes by…", traces, x, y, TALL)


def valley_chart(steps: Floats, now: Floats, before: Floats, reference: str) -> Figure:
    traces = [
        curve(np.array([steps, now]), "now", style.GREEN, 3),
        curve(np.array([steps, before]), reference, style.INK, 2, "dot"),
    ]
    x = style.axis("step across the valley", range=[steps[0], steps[-1]])
    return _beside("The loss at Q's center", traces, x, style.axis("loss", range=[0, 2]), _SHORT)


def track_chart(
    title: str, track: Floats, now: Sequence[float], x: str, *, realization: bool
) -> Figure:
    """One quantity over the whole range of the slider, with a dot for now."""
    color, dash = (style.REALIZATION, "dash") if realization else (style.GREEN, "solid")
    traces = [curve(track, "", color, 2.5, dash), dot(now, color)]
    top = float(track[1].max())
    x_axis = style.axis(x, range=[0, 1.05 * track[0, -1]])
    y_axis = style.axis("nats" if realization else "curvature", range=[-0.05 * top, 1.1 * top])
    return _beside(title, traces, x_axis, y_axis, _SHORT)


def _beside(
    title: str, traces: list[Trace], x: dict[str, Any], y: dict[str, Any], height: int
) -> Figure:
    margin = {"l": 44, "r": 8, "t": 28, "b": 40}
    return style.figure(
        title, traces, x=x, y=y, height=height, margin=margin, legend=LEGEND, hovermode=False
    )


def _density_axis(top: float) -> dict[str, Any]:
    return style.axis("density", range=[0, top], nticks=4)


def _filled(trace: Trace, color: str) -> Trace:
    return {**trace, "fill": "tozeroy", "fillcolor": style.soft(color)}


def _hatched(trace: Trace, fill: str) -> Trace:
    stripes = {"shape": "/", "fgcolor": style.REALIZATION, "size": 7, "solidity": 0.15}
    soft = style.soft(style.REALIZATION)
    return {**trace, "fill": fill, "fillcolor": soft, "fillpattern": {**stripes, "bgcolor": soft}}
