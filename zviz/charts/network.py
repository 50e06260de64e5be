"""Charts of a trained network, and of a sweep over its width."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from zviz.charts import style
from zviz.charts.style import Figure, Trace, as_text, axis, figure, line
from zviz.core.checks import Floats
from zviz.core.network.certificate import Certificate
from zviz.core.network.units import Units
from zviz.text import at_least, fixed, rounded_up

_HEIGHT, _SWEEP_HEIGHT = 280, 340
_SELECTION = {"color": style.SELECTION}
_REALIZATION_TEXT = "var(--realization)"


def class_points(points: Floats, labels: Floats, names: Sequence[str]) -> list[Trace]:
    looks = ((-1, style.GREEN, "circle"), (1, style.VIOLET, "diamond-open"))
    return [
        {
            "type": "scatter",
            "mode": "markers",
            "name": as_text(name if len(name) <= 14 else name[:13] + "…"),
            "x": points[labels == label, 0].round(3),
            "y": points[labels == label, 1].round(3),
            "marker": {"color": color, "symbol": symbol, "size": 5, "opacity": 0.8},
            "hoverinfo": "skip",
        }
        for name, (label, color, symbol) in zip(names, looks, strict=True)
    ]


def boundaries_chart(
    title: str, points: list[Trace], curves: Floats, ranges: Floats, axis_names: Sequence[str]
) -> Figure:
    across, up = curves.T.round(3)
    boundaries = line(across, up, "boundary", style.INK, opacity=0.6, hoverinfo="skip")
    boundaries["line"]["width"] = 1
    x, y = (
        axis(as_text(name), range=ends, showticklabels=False, showgrid=False)
        | {"showline": True, "mirror": True}
        for name, ends in zip(axis_names, ranges, strict=True)
    )
    margin = {"l": 28, "r": 2, "t": 30, "b": 28}
    return figure(title, [*points, boundaries], x=x, y=y, height=_HEIGHT, margin=margin)


def units_chart(units: Units, top: float) -> Figure:
    sizes = np.array(units.group_sizes)
    grouped = np.repeat(sizes > 1, sizes)
    places = np.arange(len(grouped))
    kinds = (("distinct", ~grouped, style.INK), ("overlapping", grouped, style.MUTED))
    bars = [
        {
            "type": "bar",
            "name": name,
            # Gaps rather than fewer bars, so that the legend holds still.
            "x": places,
            "y": np.where(among, units.kls, np.nan),
            "width": 0.7,
            "customdata": units.numbers + 1,
            "hovertemplate": "unit %{customdata}: %{y:.1f} nats<extra></extra>",
            "marker": {"color": color},
            "opacity": 1 if color == style.INK else 0.5,
        }
        for name, among, color in kinds
    ]
    boxes, counts = [], []
    for start, size in zip(sizes.cumsum() - sizes, sizes, strict=True):
        if size > 1:
            roof = min(units.kls[start] + 0.04 * top, 0.9 * top)
            boxes.append(_box(start - 0.45, start + size - 0.55, 0, roof))
            if size >= len(places) / 12:
                text = f"{size} alike" if size >= len(places) / 4 else str(size)
                counts.append(_label(start + (size - 1) / 2, roof, text, xanchor="center"))
    x = axis("hidden units", range=[-0.6, len(places) - 0.4], showticklabels=False, showgrid=False)
    return figure(
        "What each unit costs",
        bars,
        x=x,
        y=axis("KL, nats", range=[0, top]),
        height=_HEIGHT,
        margin={"l": 48, "r": 2, "t": 30, "b": 28},
        barmode="overlay",
        shapes=boxes,
        annotations=counts,
    )


def kl_bar_chart(certificate: Certificate, end: float) -> Figure:
    """A KL past `end` is drawn with a break, so that the certified share stays in sight."""
    total, symmetry, most = certificate.total, certificate.symmetry, certificate.log_group_size
    cut = total > end
    remainder = min(total, end) - symmetry
    outline = {"color": style.CLEAR, "line": {"color": style.MUTED, "width": 1.5}}
    bars = [
        {"type": "bar", "orientation": "h", "x": [size], "y": [y], "base": [base], "width": 1}
        | {"marker": marker, "hoverinfo": "skip"}
        for base, size, y, marker in (
            (0, remainder, 3.9, _SELECTION),
            (remainder, symmetry, 3.9, style.HATCHED),
            (0, most, 0.7, outline),
        )
    ]
    selection = f"behavior selection: at most <b>{rounded_up(certificate.remainder, 1)}</b>"
    realization = f"realization, −Z: at least <b>{at_least(symmetry)}</b>"
    labels = [
        _label(0, 4.4, selection + (" (shortened)" if cut else ""), style.SELECTION),
        _label(0, 3.4, realization, _REALIZATION_TEXT, yanchor="top"),
        _label(0, 1.2, f"log|G|, the most that G can explain: <b>{fixed(most, 1)}</b>"),
    ]
    slash = {"type": "line", "x0": 0.2 * end, "x1": 0.26 * end, "y0": 3.36, "y1": 4.44}
    return figure(
        "The KL bar",
        bars,
        x=axis("nats", range=[0, end], showgrid=False, showline=True, ticks="outside"),
        y=axis(range=[-0.1, 5.3], visible=False),
        height=_HEIGHT,
        margin={"l": 8, "r": 12, "t": 8, "b": 44},
        barmode="overlay",
        showlegend=False,
        annotations=labels,
        shapes=[slash | {"line": {"color": style.PAPER, "width": 9}}] if cut else [],
    )


def overlaps_chart(units: Units) -> Figure:
    cells = {
        "type": "heatmap",
        "z": units.overlaps.round(3),
        "zmin": 0,
        "zmax": 2,
        "colorscale": [[0, "var(--panel)"], [1, style.INK]],
        "colorbar": {"thickness": 12, "outlinewidth": 0},
        "hovertemplate": "overlap %{z:.3f}<extra></extra>",
    }
    plain = {"showticklabels": False, "showgrid": False, "constrain": "domain"}
    x, y = axis("units", **plain), axis("units", autorange="reversed", scaleanchor="x", **plain)
    return figure("Each pair, in the order of the bars", [cells], x=x, y=y)


def kl_by_width_chart(certificates: Sequence[Certificate]) -> Figure:
    places = list(range(len(certificates)))
    parts = (
        ("selection, at most", [each.remainder for each in certificates], _SELECTION),
        ("realization, at least", [each.symmetry for each in certificates], style.HATCHED),
    )
    traces: list[Trace] = [
        {"type": "bar", "name": name, "x": places, "y": nats, "marker": marker, "hoverinfo": "skip"}
        for name, nats, marker in parts
    ]
    most = [each.log_group_size for each in certificates]
    traces.append(line(places, most, "log|G|", style.INK, "dot", hoverinfo="skip"))
    # log|G| may run off the top: it soon dwarfs the KL.
    top = 1.3 * max(1, *(each.total for each in certificates))
    x, y = _width_axis(certificates), axis("nats", range=[0, top])
    legend = {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "traceorder": "normal"}
    return figure(
        "The KL at each width",
        traces,
        x=x,
        y=y,
        height=_SWEEP_HEIGHT,
        barmode="stack",
        legend=legend,
    )


def bounds_by_width_chart(certificates: Sequence[Certificate]) -> Figure:
    curves = (
        ("classical", [each.classical_bound for each in certificates], style.INK, "dash"),
        ("tightened", [each.behavior_bound for each in certificates], style.SELECTION, "solid"),
        ("held-out risk", [each.checkpoint.test_risk for each in certificates], style.GREEN, "dot"),
    )
    traces = [
        line(list(range(len(risks))), risks, name, color, dash, mode="lines+markers")
        | {"hoverinfo": "skip"}
        for name, risks, color, dash in curves
    ]
    x, y = _width_axis(certificates), axis("risk", rangemode="tozero")
    return figure("The certificates at each width", traces, x=x, y=y, height=_SWEEP_HEIGHT)


def _width_axis(certificates: Sequence[Certificate]) -> dict[str, Any]:
    widths = [str(each.width) for each in certificates]
    return axis("hidden units", tickvals=list(range(len(widths))), ticktext=widths, showgrid=False)


def _box(left: float, right: float, bottom: float, top: float) -> dict[str, Any]:
    corners = {"x0": left, "x1": right, "y0": bottom, "y1": top}
    look = {"line": {"color": style.MUTED, "width": 1}, "fillcolor": style.soft(style.INK)}
    return {"type": "rect", "layer": "below", **corners, **look}


def _label(x: float, y: float, text: str, color: str = style.INK, **anchors: str) -> dict[str, Any]:
    place = {"x": x, "y": y, "xanchor": "left", "yanchor": "bottom", **anchors}
    return {**place, "text": text, "showarrow": False, "font": {"color": color, "size": 15}}
