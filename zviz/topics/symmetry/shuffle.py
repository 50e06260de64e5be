"""Lemma 1 and Proposition 7 on a real network: the weights move, and the function does not."""

import random
from dataclasses import replace
from functools import cache

import numpy as np

from zviz.core.checks import Floats
from zviz.core.symmetry.orbit import (
    ORDERS,
    UNITS,
    TinyNetwork,
    fitted,
    sample,
)
from zviz.core.symmetry.term import (
    log_group_size,
)
from zviz.kit.page.controls import Button, Tabs
from zviz.kit.page.prose import Note
from zviz.kit.views.colors import DANGER, INK, MUTED, PAPER, UNIT_COLORS, soft
from zviz.kit.views.marks import Axis, Chart, Dots, Label, Line, Mark
from zviz.kit.views.view import Frame, Readout, Slider, View
from zviz.kit.views.wording import (
    change,
    number_readout,
)
from zviz.text import fixed, significant
from zviz.topics.symmetry.settings import SymmetrySettings

LETTERS = "ABCD"

_COLORS = dict(zip(LETTERS, UNIT_COLORS, strict=True))
_INPUTS = np.linspace(-3, 3, 121)
_NOTES = (
    Note(
        "Lemma 1 and Proposition 7",
        "Configurations with one behavior make the same error on every example, so they are "
        "equally good on the sample and on new data. Here the output is a number, and we measure "
        "the mean of its squared error.",
    ),
    Note(
        "Three symmetries",
        "A sum does not depend on its order. An S-shaped unit is the curve tanh, and tanh(−z) = "
        "−tanh(z), so its three weights can change sign together. A ramp-shaped unit is the "
        "curve ReLU, and ReLU(c·z) = c·ReLU(z) for c > 0, so a factor can move from one side of "
        "it to the other.",
    ),
    Note(
        "The copies add to the KL",
        "Four units have 24 orders, and S-shaped units also have 16 choices of sign, which makes "
        "384 copies. They all lie in one fiber. If the prior treats them alike, a posterior that "
        "picks one has the log of their number as realization, and predicts no better for it.",
        tone="realization",
    ),
)


def order_name(order: int) -> str:
    return "".join(LETTERS[unit] for unit in ORDERS[order])


def network_of(settings: SymmetrySettings) -> TinyNetwork:
    network = fitted(settings.activation).nudged(settings.nudge)
    tanh = settings.activation == "tanh"
    network = network.flipped(settings.flips) if tanh else network.rescaled(settings.scale)
    return network.reordered(ORDERS[settings.order])


def frame(settings: SymmetrySettings) -> Frame:
    start, network = fitted(settings.activation), network_of(settings)
    before, now, names = start(_INPUTS), network(_INPUTS), order_name(settings.order)
    moved = float(np.linalg.norm(network.weights - start.weights))
    gap, risk = float(np.abs(now - before).max()), network.risk()
    tanh, nudged = settings.activation == "tanh", settings.nudge != 0
    price = log_group_size(UNITS, sign_flips=tanh)
    copies = f"{len(ORDERS)} orders{f' × {2**UNITS} signs' if tanh else ''}"

    tone = "danger" if nudged else "plain"
    readouts = [
        number_readout("distance", "the weights moved by", moved),
        number_readout("change", "the output moved by", gap, tone),
        number_readout("risk", "mean squared error", risk, tone),
        Readout(
            "realization",
            f"realization for 1 of {copies}",
            f"{fixed(price)} nats",
            price,
            "realization",
        ),
    ]
    curves = [
        Line(_INPUTS, before, soft(INK), "at the start", width=12),
        Dots(sample()[0], sample()[1], MUTED, "data", sizes=6),
    ]
    # The legend's line stays the same, so that Plotly need not draw again.
    function: list[Mark] = [Line([], [], INK, "now")]
    for name, curve in zip(names, network.curves(_INPUTS[::3]), strict=True):
        color, at = _COLORS[name], _label_places(settings.activation)[name]
        function.append(Line(_INPUTS[::3], curve, color, width=1.5))
        function.append(
            Label(_INPUTS[::3][at], curve[at], color, text=name, bold=True, backed=True)
        )
    function.append(Line(_INPUTS, now, DANGER if nudged else INK))
    x, y = Axis("input x", (-3, 3)), Axis("output f(x)", (-2.2, 2.2))
    charts = [
        _weights_chart(network.weights, names, "A" if nudged else ""),
        Chart("The network's output", x, y, curves, function),
    ]
    if nudged:
        amount = "less than 0.001" if fixed(gap) == fixed(0) else f"up to {fixed(gap)}"
        sentence = (
            f"Changing one weight by itself leaves the fiber: the output moves by {amount}, and "
            f"the mean squared error {change(start.risk(), risk)}."
        )
    elif moved:
        count = np.count_nonzero(network.weights != start.weights)
        share = "All" if count == start.weights.size else f"{count} of the"
        sentence = (
            f"{share} {start.weights.size} weights have changed, but the output that we compute "
            f"from them has not. Its mean squared error is still {fixed(risk)}."
        )
    else:
        sentence = (
            f"These {UNITS} units were fitted to the dots. Reorder them or "
            f"{'flip their signs' if tanh else 'rescale them'}, and watch the output. Then nudge "
            "one weight."
        )
    return Frame(charts, sentence, readouts)


@cache
def _label_places(activation: str) -> dict[str, int]:
    """For each unit, the point of its curve that is farthest from all other curves."""
    network, inputs = fitted(activation), _INPUTS[::3]
    curves = np.vstack([network.curves(inputs), network(inputs)])
    gaps = np.sort(np.abs(curves[:UNITS, None] - curves), axis=1)[:, 1]
    is_in_sight = (np.abs(curves[:UNITS]) < 1.8) & (np.abs(inputs) < 2.8)
    return dict(zip(LETTERS, (gaps * is_in_sight).argmax(axis=1).tolist(), strict=True))


def _weights_chart(weights: Floats, names: str, nudged: str) -> Chart:
    """A row of `weights` for each unit, from the top. The `nudged` unit's outgoing one is red."""
    levels = np.linspace(1, -1, UNITS)
    edges: list[Mark] = []
    labels = [Label(-1, 0, text="x"), Label(1, 0, text="f(x)")]
    for name, level, (incoming, bias, outgoing) in zip(names, levels, weights, strict=True):
        for side, weight in ((-1, incoming), (1, outgoing)):
            color = DANGER if (side, name) == (1, nudged) else _COLORS[name]
            width = min(7, 1 + 1.6 * abs(weight))
            edges.append(Line([side, 0.6 * side, 0], [0, level, level], color, width=width))
            text = fixed(weight, 2)
            labels.append(Label(0.44 * side, level, color, text=text, shift=(0, 11), bold=True))
        text = f"{name}, bias {fixed(bias, 2)}"
        labels.append(Label(0, level, _COLORS[name], text=text, bold=True, backed=True))
    nodes = Dots([-1, 1], [0, 0], PAPER, sizes=32, edge=INK)
    x, y = (Axis("", ends, ticks={}, grid=False) for ends in ((-1.12, 1.12), (-1.2, 1.4)))
    return Chart(f"The weights of the {UNITS} units", x, y, moving=[*edges, nodes, *labels])


def _flipped_names(now: SymmetrySettings) -> str:
    return ", ".join(name for unit, name in enumerate(LETTERS) if now.flips >> unit & 1) or "none"


def _shuffled(now: SymmetrySettings) -> SymmetrySettings:
    return replace(now, order=(now.order + random.randrange(1, len(ORDERS))) % len(ORDERS))


def _sliders(now: SymmetrySettings) -> list[Slider]:
    scales = (2 ** np.linspace(-2, 2, 25)).round(2).tolist()
    return [
        Slider(
            "order",
            "Reorder the units",
            range(len(ORDERS)),
            lambda at: order_name(at.order),
            plays=True,
        ),
        Slider("flips", "Flip signs", range(2**UNITS), _flipped_names)
        if now.activation == "tanh"
        else Slider("scale", "Rescale the units", scales, lambda at: f"by {significant(at.scale)}"),
        Slider("nudge", "Nudge one weight", [tenths / 10 for tenths in range(-10, 11)]),
    ]


VIEW = View[SymmetrySettings](
    key="shuffle",
    tab="Shuffle a network",
    lead="A neural network adds up a few simple curves, called units. In another order they "
    "predict the same, yet picking one order adds to the KL.",
    sliders=_sliders,
    controls=[
        Tabs("activation", "Activation", {"tanh": "S-shaped units", "relu": "Ramp-shaped units"}),
        Button("Shuffle the units", _shuffled, "shuffle"),
    ],
    pictures=["weights", "function"],
    together=True,
    frame=frame,
    notes=_NOTES,
    quotable=lambda now: {"start-risk": fitted(now.activation).risk()},
    results=["lemma1", "prop7"],
)
