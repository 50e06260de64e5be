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


def _kl_chart(at: NetworkCertificate) -> Chart:
    """The KL's split, in shares, as the first steps' KL can be fifty times the last's."""
    selection = f"behavior selection: at most {rounded_up(at.remainder, 1)} nats"
    realization = f"realization: at least {at_least(at.symmetry)} nats"
    moving: list[Mark] = [
        Label(0, 4.8, SELECTION, text=selection, side="left"),
        Label(0, 3.0, REALIZATION_TEXT, text=realization, side="left"),
    ]
    if at.total < wording.NEXT_TO_NOTHING:
        moving.append(Label(0, 3.9, MUTED, text="next to no KL to split", side="left"))
    else:
        blue, orange = at.remainder / at.total, at.symmetry / at.total
        moving += [
            Bars(3.9, blue, SELECTION, width=1, lying=True),
            Bars(3.9, orange, REALIZATION, base=blue, width=1, lying=True, stripes=PAPER),
        ]
    x = Axis("share of the KL", (0, 1), ticks={0: "0", 0.5: "50%", 1: "100%"}, grid=False)
    y = Axis("", (2.3, 5.5), ticks={}, grid=False)
    return Chart("The split of the KL", x, y, moving=moving)


def frame(now: NetworkSettings) -> Frame:
    network, at = _network(now)
    posteriors = (each.posterior for each in network.run)
    top = 1.15 * max(unit_blocks(q.kl_by_weight, q.width).sum(axis=1).max() for q in posteriors)
    charts = [
        _boundaries_chart(now, network, at),
        _units_chart(grouped_units(at.checkpoint.posterior), top),
        _kl_chart(at),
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
            plays=True,
        )
    ],
    controls=lambda now: recipe_controls(now, Number("width", "Hidden units", width=140)),
    pictures=["boundaries", "units", "split"],
    frame=frame,
    notes=_notes,
    more=("How much the units overlap", _overlaps),
    results=["thm3", "h2"],
)
