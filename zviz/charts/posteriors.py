"""Charts that compare posteriors on one sample: merged ones, and the Gibbs family."""

from collections.abc import Sequence

from zviz.charts import style
from zviz.charts.bounds import HEIGHT, caption, cursor, curve, dots, log_axis
from zviz.charts.style import Figure, axis, figure
from zviz.core.checks import Floats
from zviz.core.learners import Outcomes
from zviz.core.tradeoff import Standing

_DISTANCE = "inputs on which merged behaviors may differ"


def merge_charts(merged: Outcomes, certificates: Floats, best: int, at: int) -> list[Figure]:
    distances = range(len(certificates))
    x = axis(_DISTANCE, range=[-0.5, distances[-1] + 0.5], showgrid=False)
    shades = [style.SELECTION if each == at else style.soft(style.SELECTION) for each in distances]
    bars = {"type": "bar", "x": distances, "y": merged.selection, "marker": {"color": shades}}
    risks = [
        curve(distances, merged.empirical_risk, "empirical", style.MUTED, "dot"),
        curve(distances, merged.true_risk, "true", style.GREEN),
        curve(distances, certificates, "certificate", style.SELECTION),
        cursor(at),
        dots([best], [certificates[best]], "best", style.INK, "star", size=15),
    ]
    nats = axis("nats", range=[0, 1.05 * max(merged.selection[0], 0.1)])
    return [
        figure(
            "Selection as behaviors merge",
            [{**bars, "hoverinfo": "skip"}],
            x=x,
            y=nats,
            height=HEIGHT,
        ),
        figure(
            "Q★'s risks and certificate", risks, x=x, y=axis("risk", range=[0, 1.05]), height=HEIGHT
        ),
    ]


def frontier_chart(
    family: Sequence[Standing], gibbs: Standing, point: Standing, strength: float, slack: float
) -> Figure:
    """Risk against KL. The slack is the horizontal distance to the tangent of slope −1/λ."""
    widest, level = 1.08 * point.total, point.empirical_risk
    highest = 1.25 * max(0.5, family[0].empirical_risk)
    tangent = [gibbs.empirical_risk + (gibbs.total - kl) / strength for kl in (0, widest)]
    frontier = [each.total for each in family], [each.empirical_risk for each in family]
    band = {"line": {"color": style.soft(style.VIOLET), "width": 14}}
    traces = [
        curve([point.total - slack, point.total], [level] * 2, "slack", style.VIOLET) | band,
        curve([0, widest], tangent, "tangent", style.MUTED, "dot"),
        curve(*frontier, "", style.INK),
        curve(
            [point.selection, point.total], [level] * 2, "realization", style.REALIZATION, "dash"
        ),
        dots([point.selection], [level], "best fit's Q★", style.SELECTION, "triangle-up", size=13),
        dots([point.total], [level], "", style.INK, "square", size=9),
        dots([gibbs.total], [gibbs.empirical_risk], "", style.INK, size=14),
    ]
    above = {"yanchor": "bottom", "yshift": 7}
    beside = {"xanchor": "left", "yanchor": "bottom", "xshift": 4, "yshift": 18}
    names = [
        caption(point.total, level, "best fit", style.INK, **above),
        caption(gibbs.total, gibbs.empirical_risk, "Gibbs", style.INK, **beside),
    ]
    return figure(
        "No posterior lies below the Gibbs curve",
        traces,
        x=axis("KL(Q‖P), nats", range=[0, widest]),
        y=axis("empirical risk", range=[min(0, level - highest / 20), highest]),
        height=HEIGHT,
        annotations=names,
    )


def temperature_chart(
    strengths: Sequence[float], family: Sequence[Standing], certificates: Floats, at: float
) -> Figure:
    best = int(certificates.argmin())
    traces = [
        curve(strengths, certificates, "certificate", style.SELECTION),
        curve(strengths, [each.true_risk for each in family], "true", style.GREEN),
        curve(strengths, [each.vote_risk for each in family], "majority vote", style.VIOLET, "dot"),
        cursor(at),
        dots([strengths[best]], [certificates[best]], "best", style.INK, "star", size=15),
    ]
    y = axis("risk", range=[0, 1.08 * max(certificates.max(), *(s.vote_risk for s in family))])
    x = log_axis("weight on fitting the sample, λ", strengths)
    return figure("The Gibbs posterior's risks", traces, x=x, y=y, height=HEIGHT)
