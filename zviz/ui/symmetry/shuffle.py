"""Lemma 1 and Proposition 7 on a real network: the weights move, and the function does not."""

import random
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from zviz.charts.tiny_network import function_chart, weights_chart
from zviz.core.orbit import ORDERS, UNITS, TinyNetwork, fitted, sample
from zviz.core.symmetry import log_group_size
from zviz.settings.symmetry import SymmetrySettings
from zviz.text import fixed, significant
from zviz.ui import controls, live, prose
from zviz.ui.state import Page
from zviz.ui.wording import change, number_readout

LETTERS = "ABCD"

_INPUTS = np.linspace(-3, 3, 121)
_NOTES = (
    prose.Note(
        "Lemma 1 and Proposition 7",
        "Configurations with one behavior have the same loss on every example. So they have the "
        "same risk, on the sample and on new data. The risk here is the mean squared error.",
    ),
    prose.Note(
        "Three symmetries",
        "A sum does not depend on its order. Because tanh(−z) = −tanh(z), a unit's three weights "
        "can change sign together. Because ReLU(c·z) = c·ReLU(z) for c > 0, a factor can move "
        "from one side of a unit to the other.",
    ),
    prose.Note(
        "The copies are not free",
        "The copies form an orbit, inside one fiber. If the prior treats them alike, a posterior "
        "that picks one pays the log of their number, and gains nothing for it.",
        tone="realization",
    ),
)


def toolbar(page: Page[SymmetrySettings]) -> None:
    def shuffled(settings: SymmetrySettings) -> SymmetrySettings:
        order = (settings.order + random.randrange(1, len(ORDERS))) % len(ORDERS)
        return replace(settings, order=order)

    controls.tabs(page, "activation", "Activation", {"tanh": "tanh", "relu": "ReLU"})
    st.button("Shuffle the units", on_click=lambda: page.change(shuffled))


def show(page: Page[SymmetrySettings]) -> None:
    settings = page.settings

    def sweep(
        field: str, label: str, grid: Iterable[float], text: Callable[[Any], str]
    ) -> live.Sweep:
        values = live.stops(grid, getattr(settings, field))
        frames = [frame(replace(settings, **{field: value})) for value in values]
        return live.Sweep(field, label, values, list(map(text, values)), frames)

    scales = (2 ** np.linspace(-2, 2, 25)).round(2)
    sweeps = [
        sweep("order", "Reorder the units", range(len(ORDERS)), order_name),
        sweep("flips", "Flip signs", range(2**UNITS), _flipped_names)
        if settings.activation == "tanh"
        else sweep("scale", "Rescale", scales, lambda scale: f"c = {significant(scale)}"),
        sweep("nudge", "Nudge one weight", np.arange(-10, 11) / 10, significant),
    ]
    live.show(page, "shuffle", sweeps)
    prose.notes(_NOTES)


def order_name(order: int) -> str:
    return "".join(LETTERS[unit] for unit in ORDERS[order])


def network_of(settings: SymmetrySettings) -> TinyNetwork:
    network = fitted(settings.activation).nudged(settings.nudge)
    tanh = settings.activation == "tanh"
    network = network.flipped(settings.flips) if tanh else network.rescaled(settings.scale)
    return network.reordered(ORDERS[settings.order])


def frame(settings: SymmetrySettings) -> live.Frame:
    start, network = fitted(settings.activation), network_of(settings)
    before, now, names = start(_INPUTS), network(_INPUTS), order_name(settings.order)
    moved = float(np.linalg.norm(network.weights - start.weights))
    gap, risk = float(np.abs(now - before).max()), network.risk()
    tanh, nudged = settings.activation == "tanh", settings.nudge != 0
    price = log_group_size(UNITS, sign_flips=tanh)
    copies = f"{round(np.exp(price))} {'copies' if tanh else 'orders'}"

    tone = "danger" if nudged else "plain"
    readouts = [
        number_readout("distance", "the weights moved by", moved),
        number_readout("change", "the function moved by", gap, tone),
        number_readout("risk", "empirical risk", risk, tone),
        live.Readout(
            "realization",
            f"picking 1 of {copies} costs",
            f"{fixed(price)} nats",
            price,
            "realization",
        ),
    ]
    figures = [
        weights_chart(network.weights, names, names.index("A") if nudged else None),
        function_chart(_INPUTS, now, before, sample(), nudged),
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
    return live.Frame(figures, sentence, readouts)


def _flipped_names(pattern: int) -> str:
    return ", ".join(name for unit, name in enumerate(LETTERS) if pattern >> unit & 1) or "none"
