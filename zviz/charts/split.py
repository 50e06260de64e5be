"""Charts of a finite split."""

from collections.abc import Sequence

from zviz.charts import style
from zviz.charts.style import Figure, axis, figure, line
from zviz.core.checks import Floats
from zviz.core.split import Terms
from zviz.text import UNITS, divergence


def named_axis(title: str, labels: Sequence[str]) -> dict[str, object]:
    """Positions with names, as Plotly would read a label such as 01 as a number."""
    ticks = [style.as_text(label if len(label) <= 18 else label[:17] + "…") for label in labels]
    return axis(title, tickvals=list(range(len(labels))), ticktext=ticks, showgrid=False)


def contributions_chart(
    labels: Sequence[str], selection: Floats, realization: Floats, unit: str
) -> Figure:
    # Side by side: shares of the selection term are signed, so they cannot be stacked.
    parts = [
        ("behavior selection", selection, {"color": style.SELECTION}),
        ("realization", realization, style.HATCHED),
    ]
    bars = [
        {
            "type": "bar",
            "name": name,
            "x": list(range(len(labels))),
            "y": [value / UNITS[unit] if abs(value) < float("inf") else 0 for value in values],
            "text": [divergence(value, unit) for value in values],
            "textposition": "outside",
            "cliponaxis": False,
            "hoverinfo": "x+text+name",
            "marker": marker,
        }
        for name, values, marker in parts
    ]
    x, y = named_axis("behavior", labels), axis(unit, zeroline=True)
    return figure("What each fiber contributes", bars, x=x, y=y, barmode="group")


def path_chart(steps: Floats, path: Sequence[Terms], unit: str) -> Figure:
    styles = {
        "total": (style.INK, "solid"),
        "selection": (style.SELECTION, "solid"),
        "realization": (style.REALIZATION, "dash"),
    }
    lines = [
        line(steps, [getattr(terms, name) / UNITS[unit] for terms in path], name, color, dash)
        for name, (color, dash) in styles.items()
    ]
    x = axis("the straight path from Q to Q★", tickvals=[0, 0.5, 1], ticktext=["Q", "half", "Q★"])
    return figure("From Q to Q★", lines, x=x, y=axis(unit, rangemode="tozero"))
