"""Charts about a space's fibers, and about two maps on it."""

from collections.abc import Sequence

from zviz.charts import style
from zviz.charts.split import named_axis
from zviz.charts.style import Figure, axis, figure, line
from zviz.core.checks import Indices
from zviz.core.refinement import ThreeParts
from zviz.core.split import Terms
from zviz.text import UNITS, divergence

_NAMED_UP_TO = 24


def fiber_sizes_chart(ranks: Indices, sizes: Indices, labels: Sequence[str], even: float) -> Figure:
    hover: style.Trace = {"hovertext": list(map(style.as_text, labels)), "hoverinfo": "text+y"}
    if len(labels) <= _NAMED_UP_TO:
        x, y = named_axis("behavior", labels), axis("configurations")
        ends = [-0.5, len(labels) - 0.5]
        trace = {"type": "bar", "y": sizes, "marker": {"color": style.SELECTION}, **hover}
    else:
        x = axis("behaviors, from the largest fiber down", type="log", dtick=1)
        y = axis("configurations", type="log", dtick=1)
        ends = [1, ranks[-1]]
        trace = line(ranks, sizes, "", style.SELECTION, mode="lines+markers", **hover)
    level = line(ends, [even, even], "if all were equal", style.MUTED, "dash", hoverinfo="skip")
    return figure("Fiber sizes", [{**trace, "showlegend": False}, level], x=x, y=y, showlegend=True)


def comparison_chart(
    coarse: tuple[str, Terms], fine: tuple[str, Terms], parts: ThreeParts | None, unit: str
) -> Figure:
    rows = [(name, terms.selection, None, terms.realization) for name, terms in (coarse, fine)]
    middle = [("both", parts.selection, parts.between, parts.realization)] if parts else []
    names, *columns = zip(rows[0], *middle, rows[1], strict=True)
    dotted = {"shape": ".", "fgcolor": style.PAPER, "bgcolor": style.VIOLET, "solidity": 0.1}
    looks = {
        "behavior selection": {"color": style.SELECTION},
        "between the two maps": {"color": style.VIOLET, "pattern": dotted},
        "realization": style.HATCHED,
    }
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": [None if value is None else value / UNITS[unit] for value in values],
            "hovertext": [divergence(value, unit) for value in values],
            "hoverinfo": "text+name",
            "marker": marker,
        }
        for (name, marker), values in zip(looks.items(), columns, strict=True)
        if any(value is not None for value in values)
    ]
    y = axis(tickvals=list(range(len(names))), ticktext=names, autorange="reversed", showgrid=False)
    chart = figure("One total, two maps", bars, x=axis(unit), y=y, height=250, barmode="stack")
    chart["layout"]["legend"]["traceorder"] = "normal"
    return chart
