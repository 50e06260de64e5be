"""Charts of certificates: how one is found, and how it shrinks with n."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from zviz.charts import style
from zviz.charts.style import Figure, Trace, axis, figure, line
from zviz.core.certificate import Certificate
from zviz.core.checks import Floats

HEIGHT = 284  # leaves a projector room for three lines of sentence


def dots(x: Any, y: Any, name: str, color: str, symbol: str = "circle", **marker: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "name": name,
        "showlegend": bool(name),
        "cliponaxis": False,
        "hoverinfo": "skip",
        "marker": {"color": color, "symbol": symbol, "size": 11, "line": {"width": 0}, **marker},
    }


def curve(x: Any, y: Any, name: str, color: str, dash: str = "solid", **options: Any) -> Trace:
    # No hover: Plotly would round a certificate to the nearest digit instead of up.
    return line(x, y, name, color, dash, hoverinfo="skip", **options)


def cursor(x: float) -> Trace:
    """Where the slider stands, on a chart of values from 0 to about 1."""
    return {**curve([x, x], [-1, 1e3], "", style.MUTED), "line": {"color": style.MUTED, "width": 1}}


def caption(x: float, y: float, text: str, color: str, **options: Any) -> dict[str, Any]:
    return {"x": x, "y": y, "text": text, "showarrow": False, "font": {"color": color}, **options}


def log_axis(title: str, values: Sequence[float], *more_ticks: float) -> dict[str, Any]:
    low, high = np.log10([values[0], values[-1]]) + np.array([-0.02, 0.02])
    ticks = sorted([*more_ticks, *(10.0**power for power in range(-2, 10))])
    names = [f"{tick:,g}" if tick < 1e4 else f"10<sup>{np.log10(tick):.0f}</sup>" for tick in ticks]
    return axis(title, type="log", range=[low, high], tickvals=ticks, ticktext=names)


def inversion_chart(
    certificate: Certificate, true_risk: float | None, *, ceiling: float, widest: float
) -> Figure:
    """The budget as stacked bands. Each bound is where the curve leaves a band."""
    base = certificate.confidence_cost
    middle, top = base + certificate.selection, min(base + certificate.total, ceiling)
    bands = [
        ("confidence, log(2√n/δ)", 0, base, style.MUTED, style.soft(style.INK)),
        ("behavior selection", base, middle, style.SELECTION, style.soft(style.SELECTION)),
        ("realization, −Z", middle, top, "var(--realization)", style.soft(style.REALIZATION)),
    ]
    areas = [_band(low, high, widest, fill) for _, low, high, _, fill in bands]
    # A thin band's name moves up, clear of the name below it.
    names, free = [], 0.0
    # The names take the side that the curve leaves free.
    on_left = certificate.behavior_level > widest / 2
    edge, side, inset = (0.0, "left", 4) if on_left else (widest, "right", -4)
    for name, low, high, color, _ in bands:
        height = max((low + high) / 2, free, high - ceiling / 20 if on_left else 0)
        if high - low > 1e-9:
            names.append(caption(edge, height, name, color, xanchor=side, xshift=inset))
            free = height + ceiling / 10
    classical, behavior_level = certificate.classical, certificate.behavior_level
    truth = [] if true_risk is None else [dots([true_risk], [0], "true", style.GREEN, "diamond")]
    traces = [
        *areas,
        curve(*certificate.inversion(ceiling), "", style.INK),
        curve([classical] * 2, [0, top], "", style.INK, "dot"),
        curve([behavior_level] * 2, [0, middle], "", style.SELECTION, "dot"),
        dots([certificate.empirical_risk], [0], "empirical", style.MUTED, size=13),
        *truth,
        dots([behavior_level], [0], "behavior-level", style.SELECTION, "triangle-up", size=15),
        dots([classical], [0], "classical", style.INK, "square", size=9),
    ]
    return figure(
        "A bound is where surprise uses up the budget",
        traces,
        x=axis("if the true risk were", range=[0, widest], showgrid=False, ticklabelstandoff=6),
        y=axis("the sample's surprise, nats", range=[0, ceiling], showgrid=False),
        height=HEIGHT,
        annotations=names,
    )


def _band(low: float, high: float, width: float, color: str) -> Trace:
    corners = [0, width, width, 0], [low, low, high, high]
    return {**curve(*corners, "", color), "mode": "none", "fill": "toself", "fillcolor": color}


def size_curves(
    sizes: Sequence[int], certificates: Sequence[Certificate], true_risks: Floats | None
) -> list[Trace]:
    """The traces that every frame of a sweep over n shares."""
    truth = [] if true_risks is None else [curve(sizes, true_risks, "true", style.GREEN)]
    saving = {"fill": "tonexty", "fillcolor": style.soft(style.REALIZATION)}
    behavior_level = [each.behavior_level for each in certificates]
    return [
        curve(sizes, [c.empirical_risk for c in certificates], "empirical", style.MUTED, "dot"),
        *truth,
        curve(sizes, behavior_level, "behavior-level", style.SELECTION),
        curve(sizes, [c.classical for c in certificates], "classical", style.INK, "dash", **saving),
    ]


def size_chart(curves: list[Trace], sizes: Sequence[int], n: int, highest: float) -> Figure:
    chart = figure(
        "The bounds at each sample size",
        [*curves, cursor(n)],
        x=log_axis("examples, n", sizes),
        y=axis("risk", range=[0, highest]),
        height=HEIGHT,
    )
    chart["layout"]["legend"]["traceorder"] = "normal"
    return chart
