"""Charts of certificates on many samples, and of how often they miss."""

from collections.abc import Sequence
from typing import Any

from zviz.charts import style
from zviz.charts.bounds import HEIGHT, caption, cursor, curve, dots, log_axis
from zviz.charts.style import Figure, Trace, axis, figure
from zviz.core.checks import Floats
from zviz.core.claims import Claims


def coverage_chart(
    title: str, outcomes: Claims, counts: Floats, color: str, reach: float
) -> Figure:
    """Certificate against true risk, with a larger dot where more samples coincide."""
    x, y, missed = outcomes.true_risk, outcomes.certificate, outcomes.margin < 0
    sizes = 4 + 1.6 * counts**0.5
    region = {"fill": "toself", "fillcolor": style.soft(style.DANGER), "mode": "none"}
    traces = [
        curve([0, reach, reach], [0, reach, 0], "", style.DANGER, **region),
        dots(x[~missed], y[~missed], "", color, size=sizes[~missed], opacity=0.55),
        dots(x[missed], y[missed], "", style.DANGER, "x", size=sizes[missed] + 5, opacity=1),
    ]
    warning = "misses: the true risk<br>is above the certificate"
    corner = {"xanchor": "right", "yanchor": "bottom", "align": "right"}
    return figure(
        title,
        traces,
        x=axis("true risk", range=[0, reach]),
        y=axis("certificate", range=[0, reach]),
        height=HEIGHT,
        annotations=[caption(0.98 * reach, 0.03 * reach, warning, style.DANGER, **corner)],
    )


def margin_chart(
    centers: Floats, cheat: Floats, valid: Floats, *, lumped: bool, tallest: float
) -> Figure:
    """Shares of the samples, by how far the certificate lies above the true risk."""

    def bars(keep: Any, shares: Floats, name: str, **marker: Any) -> Trace:
        bar = {"type": "bar", "width": centers[1] - centers[0], "hoverinfo": "skip"}
        return {**bar, "x": centers[keep], "y": shares[keep], "name": name, "marker": marker}

    name, color = _valid(lumped)
    outline = {"color": style.soft(color), "line": {"color": color, "width": 1.5}}
    return figure(
        "Each sample's margin of safety",
        [
            bars(centers < 0, cheat, "cheat misses", color=style.DANGER),
            bars(centers > 0, cheat, "cheat holds", color=style.MUTED),
            bars(valid > 0, valid, name, **outline),
        ],
        x=axis("certificate − true risk", range=centers[[0, -1]], zeroline=True, zerolinewidth=2),
        y=axis("share of samples", range=[0, 1.05 * tallest], tickformat=".0%"),
        height=HEIGHT,
        barmode="overlay",
    )


def miss_rate_chart(
    title: str, values: Sequence[int], rates: Floats, *, lumped: bool, delta: float, at: int
) -> Figure:
    """`rates` has a row for the cheat, and one for the valid certificate."""
    highest = 1.15 * max(delta, rates.max(), 0.01)
    traces = [
        curve(values, rates[0], "cheat", style.DANGER),
        curve(values, rates[1], *_valid(lumped), "dot"),
        curve([values[0], values[-1]], [delta] * 2, "allowed, δ", style.MUTED, "dash"),
        cursor(at),
    ]
    y = axis("share of samples", range=[-0.02 * highest, highest], tickformat=".3~%")
    return figure("How often it misses", traces, x=log_axis(title, values), y=y, height=HEIGHT)


def _valid(lumped: bool) -> tuple[str, str]:
    return ("valid, for Q★", style.SELECTION) if lumped else ("valid prior", style.INK)
