"""The plane of two parameters, and the layers that go on it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from zviz.charts import style
from zviz.charts.style import Figure, Trace
from zviz.core.checks import Floats

EDGE = 4.0
LEGEND = {
    "orientation": "h",
    "x": 0,
    "y": 1,
    "yanchor": "bottom",
    "itemclick": False,
    "itemdoubleclick": False,
    "traceorder": "normal",
    "bgcolor": style.CLEAR,
}
POSTERIOR = style.VIOLET

Annotation = dict[str, Any]


def plane(
    title: str,
    layers: list[Trace],
    annotations: Sequence[Annotation] = (),
    *,
    names: tuple[str, str] = ("parameter a", "parameter b"),
    height: int = 400,
) -> Figure:
    square = {"range": [-EDGE, EDGE], "showgrid": False, "constrain": "domain", "dtick": 2}
    frame = {"showline": True, "mirror": True, **square}
    return style.figure(
        title,
        layers,
        x=style.axis(names[0], **frame),
        y=style.axis(names[1], scaleanchor="x", constraintoward="top", **frame),
        height=height,
        annotations=list(annotations),
        hovermode=False,
        margin={"l": 44, "r": 4, "t": 28, "b": 52, "autoexpand": False},
        legend=LEGEND,
    )


def curve(points: Floats, name: str, color: str, width: float = 2.5, dash: str = "solid") -> Trace:
    x, y = points.round(3)
    return style.line(x, y, name, color, line={"color": color, "width": width, "dash": dash})


def fibers_layer(curves: Floats) -> Trace:
    return curve(curves, "", style.LINE, 1)


def prior_layers(ellipses: Sequence[Floats]) -> list[Trace]:
    names = ("P", "")
    pairs = zip(ellipses, names, strict=True)
    return [curve(each, name, style.MUTED, 1.5, "dot") for each, name in pairs]


def density_layers(regions: Sequence[Floats], name: str, color: str, edge: float) -> list[Trace]:
    """An inner and an outer region, which are darker where they overlap."""
    inner, outer = (
        {**curve(each, label, color, edge), "fill": "toself", "fillcolor": color}
        for each, label in zip(regions, (name, ""), strict=True)
    )
    solid = 0.8 if edge else 0.4
    return [{**outer, "opacity": solid / 2}, {**inner, "opacity": solid}]


def loss_layer(grid: Floats, shades: Floats) -> Trace:
    """`shades` run from 0, where the loss is lowest, to 1."""
    return {
        "type": "heatmap",
        "x": grid,
        "y": grid,
        "z": shades.round(2),
        "zmin": 0,
        "zmax": 1,
        "zsmooth": "best",
        "colorscale": [[0, style.PAPER], [1, style.MUTED]],
        "opacity": 0.4,
        "showscale": False,
    }


def dot(point: Floats | Sequence[float], color: str = style.INK) -> Trace:
    marker = {"color": color, "size": 11, "line": {"color": style.PAPER, "width": 2}}
    x, y = np.reshape(point, (2, 1))
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "marker": marker,
        "showlegend": False,
    }


def arrow(start: Floats, direction: Floats, label: str, color: str) -> list[Annotation]:
    # Plotly drops an arrow whose head is outside the axes, so it is cut short at the edge.
    room = (EDGE - 0.02 - start * np.sign(direction)) / np.maximum(np.abs(direction), 1e-9)
    head = start + np.clip(room.min(), 0, 1.4) * direction
    (x, y), (label_x, label_y) = head, np.clip(head + 0.4 * direction, 0.3 - EDGE, EDGE - 0.3)
    tail = {"ax": start[0], "ay": start[1], "axref": "x", "ayref": "y"}
    font = {"color": color, "size": 17}
    return [
        {"x": x, "y": y, **tail, "text": "", "arrowcolor": color, "arrowwidth": 3, "arrowhead": 2},
        {"x": label_x, "y": label_y, "text": f"<b>{label}</b>", "showarrow": False, "font": font},
    ]


def right_angle(corner: Floats, first: Floats, second: Floats) -> Trace:
    square = corner + 0.3 * np.array([first, first + second, second])
    return curve(square.T, "", style.INK, 1.5)
