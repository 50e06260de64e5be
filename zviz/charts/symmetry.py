"""What a finite orbit costs: its size, the part that Q uses, and copies that overlap."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from zviz.charts import plane, style
from zviz.charts.bounds import log_axis
from zviz.charts.plane import LEGEND, POSTERIOR, curve, dot
from zviz.charts.style import Figure, Trace
from zviz.charts.tiny_network import HEIGHT
from zviz.core.checks import Floats


def factorial_chart(units: Floats, exact: Floats, stirling: Floats, now: int) -> Figure:
    """`stirling` has a column for each of its two forms. `now` is a position in `units`."""
    leading, refined = stirling.T
    traces = [
        curve(np.array([units, exact]), "log h!", style.REALIZATION, 5),
        curve(np.array([units, leading])[:, leading > 0], "h·log h − h", style.MUTED, 2),
        curve(np.array([units, refined]), "… + ½·log 2πh", style.INK, 2, "dot"),
        dot((units[now], exact[now]), style.REALIZATION),
    ]
    y = log_axis("nats", (0.5, 10_000))
    return _chart("The price of picking one order", traces, _UNITS_AXIS, y)


def certificate_chart(units: Floats, classical: Floats, behavior: float, now: int) -> Figure:
    level = np.array([units[[0, -1]], [behavior, behavior]])
    traces = [
        style.line(level[0], level[1], "behavior-level", style.SELECTION),
        {
            **style.line(units, classical, "classical, with log h!", style.INK, "dash"),
            "fill": "tonexty",
            "fillcolor": style.soft(style.REALIZATION),
        },
        dot((units[now], behavior), style.SELECTION),
        dot((units[now], classical[now])),
    ]
    y = style.axis("true risk is at most", range=[0, 1.08 * classical.max()])
    return _chart("What it does to the certificate", traces, _UNITS_AXIS, y)


def orbit_chart(names: Sequence[str], posterior: Floats, prior: Floats) -> Figure:
    bars = {"type": "bar", "x": names, "y": posterior, "name": "Q", "marker": style.HATCHED}
    traces = [bars, style.line(names, prior, "prior P", style.INK, "dot")]
    x = style.axis(
        "order of the units A to D", tickangle=-90, tickfont={"size": 11}, dtick=1, showgrid=False
    )
    ticks = {"tickvals": [1 / len(names), 1 / 8, 1 / 4, 1 / 2, 1]}
    ticks_text = {"ticktext": [f"1/{len(names)}", "1/8", "1/4", "1/2", "1"]}
    y = style.axis("probability", range=[0, 1.02], **ticks, **ticks_text)
    return _chart("One orbit: every order computes the same function", traces, x, y)


def spread_chart(terms: Floats, now: int) -> Figure:
    used = np.arange(1, terms.size + 1)
    traces = [
        _ceiling([0, terms.size + 1], terms[0], f"log {terms.size}, the most"),
        curve(np.array([used, terms]), "realization", style.REALIZATION, 2.5, "dash"),
        dot((used[now], terms[now]), style.REALIZATION),
    ]
    x = style.axis("copies that Q uses", range=[0, terms.size + 1])
    y = style.axis("nats", range=[-0.15, 1.08 * terms[0]])
    return _chart("Between 0 and the log of the orbit's size", traces, x, y)


def copies_chart(means: Floats, own: Sequence[Floats], swapped: Sequence[Floats]) -> Figure:
    layers = [
        curve(plane.EDGE * np.array([[-1, 1], [-1, 1]]), "", style.MUTED, 1, "dot"),
        *plane.density_layers(own, "Q", POSTERIOR, edge=1.5),
        *plane.density_layers(swapped, "Q with its units swapped", style.GREEN, edge=1.5),
        dot(means, POSTERIOR),
        dot(means[::-1], style.GREEN),
    ]
    names = "first unit's weight", "second unit's weight"
    return plane.plane("The posterior and its copy", layers, names=names, height=HEIGHT)


def units_chart(bells: Sequence[Floats]) -> Figure:
    colors = POSTERIOR, style.GREEN
    traces = [curve(bell, "", colors[unit % 2], 2) for unit, bell in enumerate(bells)]
    x, y = style.axis("weight", range=[-2, 2]), style.axis("density ÷ its peak", range=[0, 1.05])
    return _chart("Each unit's weight under Q", traces, x, y)


def overlap_chart(
    widths: Floats, most: float, lower: Floats, estimates: Floats | None, now: int
) -> Figure:
    traces = [
        _ceiling(widths[[0, -1]], most, "log h!"),
        {
            **curve(np.array([widths, lower]), "certified", style.REALIZATION, 2.5, "dash"),
            "fill": "tozeroy",
            "fillcolor": style.soft(style.REALIZATION),
        },
        dot((widths[now], lower[now]), style.REALIZATION),
    ]
    if estimates is not None:
        traces += [
            curve(np.array([widths, estimates]), "estimate", style.INK, 2),
            dot((widths[now], estimates[now])),
        ]
    x = log_axis("width of Q", (widths[0] / 1.1, widths[-1] * 1.1))
    y = style.axis("nats", range=[-0.04 * most, 1.08 * most])
    return _chart("The realization term", traces, x, y)


def _chart(title: str, traces: list[Trace], x: dict[str, Any], y: dict[str, Any]) -> Figure:
    return style.figure(title, traces, x=x, y=y, height=HEIGHT, legend=LEGEND, hovermode=False)


def _ceiling(ends: Floats | Sequence[float], height: float, name: str) -> Trace:
    return curve(np.array([ends, [height, height]]), name, style.MUTED, 2, "dot")


_UNITS_AXIS = log_axis("hidden units, h", (1.9, 1100), 2)
