"""Lemma 1 and Proposition 7 on a real network: the weights move, and the function does not."""

import random
from dataclasses import replace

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
from zviz.kit.views.colors import DANGER, GREEN, INK, MUTED, PAPER, VIOLET, soft
from zviz.kit.views.marks import Axis, Chart, Dots, Label, Line, Mark
from zviz.kit.views.view import Frame, Readout, Slider, View
from zviz.kit.views.wording import (
    change,
    number_readout,
)
from zviz.text import fixed, significant
from zviz.topics.symmetry.settings import SymmetrySettings

LETTERS = "ABCD"

_INPUTS = np.linspace(-3, 3, 121)
_UNIT_SHAPES = {"tanh": "S-shaped units (tanh)", "relu": "ramp-shaped units (ReLU)"}
_NOTES = (
    Note(
        "Lemma 1 and Proposition 7",
        "Configurations with one behavior have the same loss on every example. So they have the "
        "same risk, on the sample and on new data. The risk here is the mean squared error.",
    ),
    Note(
        "Three symmetries",
        "A sum does not depend on its order. Because tanh(−z) = −tanh(z), a unit's three weights "
        "can change sign together. Because ReLU(c·z) = c·ReLU(z) for c > 0, a factor can move "
        "from one side of a unit to the other.",
    ),
    Note(
        "The copies are not free",
        "The copies form an orbit, inside one fiber. If the prior treats them alike, a posterior "
        "that picks one pays the log of their number, and gains nothing for it.",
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
    copies = f"{round(np.exp(price))} {'orders and signs' if tanh else 'orders'}"

    tone = "danger" if nudged else "plain"
    readouts = [
        number_readout("distance", "the weights moved by", moved),
        number_readout("change", "the function moved by", gap, tone),
        number_readout("risk", "empirical risk (squared error)", risk, tone),
        Readout(
            "realization",
            f"picking 1 of {copies} costs",
            f"{fixed(price)} nats",
            price,
            "realization",
        ),
    ]
    curves = [
        Line(_INPUTS, before, soft(INK), "at the start", width=12),
        Dots(sample()[0], sample()[1], MUTED, "sample", sizes=6),
    ]
    # The legend's line stays the same, so that Plotly need not draw again.
    function = [
        Line([], [], INK, "from these weights"),
        Line(_INPUTS, now, DANGER if nudged else INK),
    ]
    x, y = Axis("input x", (-3, 3)), Axis("output f(x)", (-2.2, 2.2))
    charts = [
        _weights_chart(
            network.weights, names, "A" if nudged else "", _UNIT_SHAPES[settings.activation]
        ),
        Chart("The function that they compute", x, y, curves, function),
    ]
    if nudged:
        amount = "less than 0.001" if fixed(gap) == fixed(0) else f"up to {fixed(gap)}"
        sentence = (
            "Changing one weight by itself leaves the fiber: the plotted function moves by "
            f"{amount}, and the risk {change(start.risk(), risk)}."
        )
    elif moved:
        count = np.count_nonzero(network.weights != start.weights)
        share = "All" if count == start.weights.size else f"{count} of the"
        sentence = (
            f"{share} {start.weights.size} weights have changed. The function, computed "
            f"afresh from them, has not, and its risk is still {fixed(risk)}."
        )
    else:
        sentence = (
            f"{UNITS} hidden units, fitted to the dots. Reorder them or "
            f"{'flip their signs' if tanh else 'rescale them'}, and watch the function. "
            "Then nudge one weight."
        )
    return Frame(charts, sentence, readouts)


def _weights_chart(weights: Floats, names: str, nudged: str, shape: str) -> Chart:
    """A row of `weights` for each unit, from the top. The `nudged` unit's outgoing one is red."""
    levels = np.linspace(1, -1, UNITS)
    edges: list[Mark] = []
    labels = [Label(-1, 0, text="x"), Label(1, 0, text="f(x)")]
    for name, level, (incoming, bias, outgoing) in zip(names, levels, weights, strict=True):
        for side, weight in ((-1, incoming), (1, outgoing)):
            color = DANGER if (side, name) == (1, nudged) else GREEN if weight > 0 else VIOLET
            width = min(12, 1 + 2.2 * abs(weight))
            edges.append(Line([side, 0.45 * side, 0], [0, level, level], color, width=width))
            text = fixed(weight, 2)
            labels.append(Label(0.3 * side, level, color, text=text, shift=(0, 15), bold=True))
        labels.append(Label(0, level, text=name, bold=True))
        labels.append(Label(0, level, MUTED, text=f"bias {fixed(bias, 2)}", shift=(0, -25)))
    nodes = Dots([-1, 1, *[0] * UNITS], [0, 0, *levels], PAPER, sizes=32, edge=INK)
    x, y = (Axis("", ends, ticks={}, grid=False) for ends in ((-1.1, 1.1), (-1.5, 1.3)))
    return Chart(
        f"The weights of {UNITS} {shape}: in, bias and out", x, y, moving=[*edges, nodes, *labels]
    )


def _flipped_names(now: SymmetrySettings) -> str:
    return ", ".join(name for unit, name in enumerate(LETTERS) if now.flips >> unit & 1) or "none"


def _shuffled(now: SymmetrySettings) -> SymmetrySettings:
    return replace(now, order=(now.order + random.randrange(1, len(ORDERS))) % len(ORDERS))


def _sliders(now: SymmetrySettings) -> list[Slider]:
    scales = (2 ** np.linspace(-2, 2, 25)).round(2).tolist()
    return [
        Slider("order", "Reorder the units", range(len(ORDERS)), lambda at: order_name(at.order)),
        Slider("flips", "Flip signs", range(2**UNITS), _flipped_names)
        if now.activation == "tanh"
        else Slider("scale", "Rescale the units", scales, lambda at: f"by {significant(at.scale)}"),
        Slider("nudge", "Nudge one weight", [tenths / 10 for tenths in range(-10, 11)]),
    ]


VIEW = View[SymmetrySettings](
    key="shuffle",
    tab="Shuffle a network",
    lead="Reorder a network's hidden units, and you get a copy that predicts exactly the same. "
    "The KL divergence still charges for which copy you picked.",
    sliders=_sliders,
    controls=[
        Tabs("activation", "Activation", {"tanh": "tanh", "relu": "ReLU"}),
        Button("Shuffle the units", _shuffled, "shuffle"),
    ],
    pictures=["weights", "function"],
    frame=frame,
    notes=_NOTES,
)
