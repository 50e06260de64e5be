"""The look that all charts share. Colors name variables in ui/web/style.css."""

from html import escape
from typing import Any

Figure = dict[str, Any]
Trace = dict[str, Any]

INK = "var(--ink)"
MUTED = "var(--muted)"
LINE = "var(--line)"
PAPER = "var(--paper)"
CLEAR = "var(--clear)"
SELECTION = "var(--selection)"
REALIZATION = "var(--realization-bright)"
GREEN = "var(--green)"
VIOLET = "var(--violet)"
DANGER = "var(--danger)"

# Orange always comes with stripes or dashes, for those who cannot tell it from blue.
HATCHED = {
    "color": REALIZATION,
    "pattern": {"shape": "/", "fgcolor": PAPER, "bgcolor": REALIZATION, "solidity": 0.15},
}


def soft(color: str) -> str:
    """The see-through form of a color, for areas."""
    return color.replace("-bright", "").replace(")", "-soft)")


def as_text(label: str) -> str:
    """Someone's label, safe from Plotly's markup and its %{templates}."""
    return escape(label, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 8},
        "gridcolor": soft(INK),
        "linecolor": LINE,
        "zerolinecolor": MUTED,
        "zeroline": False,
        "fixedrange": True,
        "automargin": True,
        **options,
    }


def line(x: Any, y: Any, name: str, color: str, dash: str = "solid", **options: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "name": name,
        "showlegend": bool(name),
        "line": {"color": color, "dash": dash, "width": 2.5},
        **options,
    }


def figure(
    title: str,
    traces: list[Trace],
    *,
    x: dict[str, Any],
    y: dict[str, Any],
    height: int = 320,
    **layout: Any,
) -> Figure:
    """`title` is plain text: it heads the chart, and names it for screen readers."""
    return {
        "data": traces,
        "layout": {
            "meta": title,
            "height": height,
            "xaxis": x,
            "yaxis": y,
            "font": {"color": INK},
            "paper_bgcolor": CLEAR,
            "plot_bgcolor": CLEAR,
            "margin": {"l": 52, "r": 12, "t": 8, "b": 44},
            "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
            "hoverlabel": {"bgcolor": PAPER, "font": {"color": INK}},
            "dragmode": False,
            **layout,
        },
    }
