"""One network through its training."""

import numpy as np

from zviz.core.network.certificate import DRAWS_DELTA, SAMPLE_DELTA, NetworkCertificate
from zviz.core.network.posterior import unit_blocks
from zviz.core.network.training import CHECKPOINTS, STEPS
from zviz.kit.page.controls import Number
from zviz.kit.page.prose import Block, Section
from zviz.kit.views.colors import (
    GREEN,
    INK,
    MUTED,
    PAPER,
    REALIZATION,
    REALIZATION_TEXT,
    SELECTION,
    VIOLET,
    soft,
)
from zviz.kit.views.marks import Axis, Bars, Chart, Dots, Label, Line, Mark, Shading
from zviz.kit.views.view import Frame, Slider, View
from zviz.text import at_least, rounded_up
from zviz.topics.network import wording
from zviz.topics.network.boundaries import drawn_boundaries, plane_for
from zviz.topics.network.settings import NetworkSettings
from zviz.topics.network.trainer import LEAD, Trained, recipe_controls, table_of, trained
from zviz.topics.network.units import Units, grouped_units

_DRAWN_NETWORKS = 12


def _network(now: NetworkSettings) -> tuple[Trained, NetworkCertificate]:
    (network,) = trained(now, [now.width])
    return network, network.certificates[CHECKPOINTS.index(now.step)]


def _boundaries_chart(now: NetworkSettings, network: Trained, at: NetworkCertificate) -> Chart:
    table, plane, labels = table_of(now), plane_for(network.drawn), network.drawn.labels
    inputs = table.input_names if table else ("input 1", "input 2")
    title = f"{_DRAWN_NETWORKS} networks from Q"
    names = [*inputs, "examples, spread out"]
    if len(inputs) > 2:
        title = f"{_DRAWN_NETWORKS} networks from Q, on a slice"
        names = [f"the most telling mix of the {len(inputs)} inputs", "the widest mix across it"]
    first, second = table.class_names if table else ("no", "yes")
    across, up = plane.points.T
    points = [
        Dots(across[labels < 0], up[labels < 0], GREEN, first, sizes=5, opacity=0.8),
        Dots(across[labels > 0], up[labels > 0], VIOLET, second, "diamond", 5, opacity=0.8),
    ]
    curves = drawn_boundaries(at.checkpoint.posterior, plane, count=_DRAWN_NETWORKS)
    boundaries = Line(curves[:, 0], curves[:, 1], INK, "boundary", width=1, opacity=0.6)
    x, y = (Axis(names[i], tuple(plane.ranges[i]), ticks={}, grid=False) for i in (0, 1))
    return Chart(title, x, y, points, [boundaries], boxed=True)


def _units_chart(units: Units, top: float) -> Chart:
    sizes = np.array(units.group_sizes)
    grouped, count = np.repeat(sizes > 1, sizes), len(units.kls)
    marks: list[Mark] = []
    for start, size in zip(sizes.cumsum() - sizes, sizes, strict=True):
        if size > 1:
            middle, roof = start + (size - 1) / 2, min(units.kls[start] + 0.04 * top, 0.9 * top)
            marks.append(Bars(middle, roof, soft(INK), width=float(size - 0.1)))
            if size >= count / 12:
                text = f"{size} alike" if size >= count / 4 else str(size)
                marks.append(Label(middle, roof, text=text, shift=(0, 10)))
    marks.append(Bars(range(count), units.kls * ~grouped, INK, "distinct", width=0.7))
    marks.append(Bars(range(count), units.kls * grouped, MUTED, "alike", width=0.7, opacity=0.5))
    x = Axis("hidden units", (-0.6, count - 0.4), ticks={}, grid=False)
    return Chart("What each unit adds to the KL", x, Axis("KL, nats", (0, top)), moving=marks)


def _kl_chart(network: Trained, at: NetworkCertificate) -> Chart:
    """With many inputs the first steps would dwarf the result, so they are drawn with a break."""
    totals, symmetry = [each.total for each in network.certificates], at.symmetry
    end = 1.05 * min(max(totals), max(1.5 * totals[-1], 50))
    cut, remainder = at.total > end, min(at.total, end) - symmetry
    selection = f"behavior selection: at most {rounded_up(at.remainder, 1)}"
    texts = [
        (4.8, SELECTION, selection + (" (shortened)" if cut else "")),
        (3.0, REALIZATION_TEXT, f"realization: at least {at_least(symmetry)}"),
    ]
    moving = [
        Bars(3.9, remainder, SELECTION, width=1, lying=True),
        Bars(3.9, symmetry, REALIZATION, base=remainder, width=1, lying=True, stripes=PAPER),
        *(Label(0, y, color, text=text, side="left") for y, color, text in texts),
        *([Line([0.2 * end, 0.26 * end], [3.36, 4.44], PAPER, width=9)] if cut else []),
    ]
    x, y = Axis("nats", (0, end), grid=False), Axis("", (2.3, 5.5), ticks={}, grid=False)
    return Chart("The split of the KL", x, y, moving=moving)


def frame(now: NetworkSettings) -> Frame:
    network, at = _network(now)
    posteriors = (each.posterior for each in network.run)
    top = 1.15 * max(unit_blocks(q.kl_by_weight, q.width).sum(axis=1).max() for q in posteriors)
    charts = [
        _boundaries_chart(now, network, at),
        _units_chart(grouped_units(at.checkpoint.posterior), top),
        _kl_chart(network, at),
    ]
    return Frame(charts, wording.training_sentence(at), wording.readouts(at))


def _overlaps(now: NetworkSettings) -> Frame:
    overlaps = grouped_units(_network(now)[1].checkpoint.posterior).overlaps
    cells = Shading(range(now.width), range(now.width), z=overlaps[::-1], most=2)
    axis = Axis("units", (-0.5, now.width - 0.5), ticks={}, grid=False)
    return Frame(
        [
            Chart(
                "The overlap of each pair of units, in the order of the bars",
                axis,
                axis,
                [cells],
                square=True,
            )
        ],
        "Two units overlap by 0 if Q never confuses them, and by 1 if they are equal. Overlap "
        "with the flipped unit is added, so equal units that are centered on zero reach 2.",
    )


def _notes(now: NetworkSettings) -> list[Block]:
    network, at = _network(now)
    return [
        Section("The certificate, worked with these numbers"),
        *wording.worked_certificate(at),
        f"The confidence is 1 − {SAMPLE_DELTA} − {DRAWS_DELTA}, and the second part is divided "
        f"among the {len(CHECKPOINTS)} notches of the slider, so you may pick any of them. It does "
        "not cover picking the best of several seeds or widths. The width sweep covers its own.",
        network.origin,
    ]


VIEW = View[NetworkSettings](
    key="training",
    tab="Training",
    lead=LEAD,
    sliders=[
        Slider(
            "step",
            "Replay the training",
            CHECKPOINTS,
            lambda now: f"step {now.step:,} of {STEPS:,}",
        )
    ],
    controls=lambda now: recipe_controls(now, Number("width", "Hidden units", width=140)),
    pictures=["boundaries", "units", "split"],
    frame=frame,
    notes=_notes,
    more=("How much the units overlap", _overlaps),
)
