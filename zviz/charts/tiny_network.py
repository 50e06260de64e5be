"""A small network's weights, and the function that they compute."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from zviz.charts import style
from zviz.charts.plane import LEGEND, curve
from zviz.charts.style import Figure
from zviz.core.checks import Floats
from zviz.text import fixed

HEIGHT = 295


def weights_chart(weights: Floats, names: Sequence[str], nudged: int | None) -> Figure:
    """A row of `weights` for each unit, from the top. `nudged` marks one outgoing weight."""
    levels = np.linspace(1, -1, len(names))
    edges, labels = [], []
    for unit, (level, (incoming, bias, outgoing)) in enumerate(zip(levels, weights, strict=True)):
        for side, weight in ((-1, incoming), (1, outgoing)):
            color = style.GREEN if weight > 0 else style.VIOLET
            if side == 1 and unit == nudged:
                color = style.DANGER
            ends = np.array([[side, 0.45 * side, 0], [0, level, level]])
            edges.append(curve(ends, "", color, min(12, 1 + 2.2 * abs(weight))))
            labels.append(_label(0.3 * side, level, f"<b>{fixed(weight, 2)}</b>", color, 15))
        labels.append(_label(0, level, f"bias {fixed(bias, 2)}", style.MUTED, -25))
    nodes = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [-1, 1, *[0] * len(names)],
        "y": [0, 0, *levels],
        "text": ["x", "f(x)", *(f"<b>{name}</b>" for name in names)],
        "marker": {"size": 33, "color": style.PAPER, "line": {"color": style.INK, "width": 2}},
        "showlegend": False,
    }
    return style.figure(
        "The weights",
        [*edges, nodes],
        x=style.axis(range=[-1.13, 1.13], visible=False),
        y=style.axis(range=[-1.35, 1.27], visible=False),
        height=HEIGHT,
        annotations=labels,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        hovermode=False,
    )


def function_chart(x: Floats, now: Floats, original: Floats, sample: Floats, hurt: bool) -> Figure:
    points = {
        "type": "scatter",
        "mode": "markers",
        "x": sample[0],
        "y": sample[1],
        "name": "sample",
        "marker": {"color": style.MUTED, "size": 6},
    }
    traces = [
        curve(np.array([x, original]), "at the start", style.soft(style.INK), 12),
        curve(np.array([x, now]), "from these weights", style.DANGER if hurt else style.INK),
        points,
    ]
    return style.figure(
        "The function that they compute",
        traces,
        x=style.axis("input x", range=[x[0], x[-1]]),
        y=style.axis("output f(x)", range=[-2.2, 2.2]),
        height=HEIGHT,
        legend=LEGEND,
        hovermode=False,
    )


def _label(x: float, y: float, text: str, color: str, rise: int) -> dict[str, Any]:
    font = {"color": color}
    return {"x": x, "y": y, "text": text, "font": font, "yshift": rise, "showarrow": False}
