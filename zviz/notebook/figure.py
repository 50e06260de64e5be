"""The three mosaics as a Plotly figure. Its order and its colors are the board's."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
from plotly.subplots import make_subplots  # type: ignore[import-untyped]

from zviz.core.checks import Floats
from zviz.core.finite.overview import Overview, overview
from zviz.core.finite.partition import Partition
from zviz.core.finite.split import Decomposition
from zviz.notebook.naming import as_name, configuration
from zviz.space.scenario import BOARD_CONFIGURATIONS
from zviz.text import equation, probability

_TINTS = ("#cfe8dc", "#ded7f1", "#eceac4", "#eedbe8", "#93d2c8", "#d6aee3", "#bcd98f", "#ccc5bf")
_BELOW = {"orientation": "h", "y": -0.03}
_OTHERS, _WALLS, _CUTS = "#f2f4f7", "#0b67a8", "#e06a10"


def mosaics(split: Decomposition, names: Sequence[Any] | None) -> Any:
    fiber_of = split.partition.fiber_of
    prior, posterior = (each.masses[fiber_of] * each.shares for each in (split.p, split.q))
    picture = (overview if prior.size > BOARD_CONFIGURATIONS else _whole)(
        split.partition, prior, [posterior]
    )
    cells = picture.cells
    texts = [
        _as_text(configuration(names, first)) if size == 1 else f"×{size:,}"
        for first, size in zip(cells.firsts.tolist(), cells.sizes.tolist(), strict=True)
    ]
    star = "Symmetrized Q★ is undefined" if split.symmetrized is None else "Symmetrized Q★"
    panels = {"Prior P": prior, star: split.symmetrized, "Posterior Q": posterior}
    figure = make_subplots(cols=3, subplot_titles=list(panels), horizontal_spacing=0.04)
    walls = []
    for place, masses in enumerate(panels.values(), 1):
        left = 0.0
        for number, (fiber, members) in enumerate([] if masses is None else picture.columns):
            assert masses is not None
            parts = cells.masses(masses)[members]
            width = float(parts.sum())
            heights = parts / (width or 1)
            name = "all others" if fiber is None else _as_text(split.partition.labels[fiber])
            figure.add_bar(
                x=[left + width / 2] * len(members),
                y=heights,
                base=1 - np.cumsum(heights),
                width=width,
                name=name,
                showlegend=place == 1,
                legendgroup=number,
                text=[
                    f"{texts[at]}<br>{probability(part)}"
                    for at, part in zip(members, parts, strict=True)
                ],
                marker={
                    "color": _OTHERS if fiber is None else _TINTS[fiber % len(_TINTS)],
                    "opacity": [0.6 if at % 2 else 1 for at in range(len(members))],
                    "line": {"color": _CUTS, "width": 1},
                },
                row=1,
                col=place,
            )
            if left and width:
                walls.append(_wall(left, place))
            left += width
    figure.update_traces(textposition="inside", insidetextanchor="middle", hoverinfo="text+name")
    figure.update_xaxes(range=[0, 1], visible=False).update_yaxes(range=[0, 1], visible=False)
    return figure.update_layout(
        title=equation(split),
        shapes=walls,
        template="none",
        barmode="overlay",
        height=420,
        margin={"l": 20, "r": 20, "b": 20},
        legend={
            "title": "behaviors, left to right",
            **(_BELOW if len(picture.columns) < 6 else {}),
        },
        uniformtext={"minsize": 10, "mode": "hide"},
    )


def _wall(x: float, place: int) -> dict[str, object]:
    """A vertical line as a shape, as Plotly's add_vline slows down with each line."""
    axes = {f"{axis}ref": f"{axis}{place if place > 1 else ''}" for axis in "xy"}
    ends = {"x0": x, "x1": x, "y0": 0, "y1": 1}
    return {"type": "line", **axes, **ends, "line": {"color": _WALLS, "width": 2}}


def _whole(partition: Partition, prior: Floats, _: Sequence[Floats]) -> Overview:
    """An overview with a cell for each configuration, and fibers in order of appearance."""
    fibers = range(len(partition.labels))
    cells = Partition(tuple(range(prior.size)), np.arange(prior.size))
    return Overview([(fiber, partition.members(fiber).tolist()) for fiber in fibers], cells)


def _as_text(label: Any) -> str:
    """A label that is safe from Plotly's markup, its %{templates} and $math$."""
    return escape(as_name(label), quote=False).replace("%", "&#37;").replace("$", "&#36;")
