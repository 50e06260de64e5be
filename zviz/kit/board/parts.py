"""The parts of a board that a scene can show, by name, with the words that the editor uses."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from zviz.kit.board.settings import BoardSettings
from zviz.kit.page.messages import BoardPayload, Pictured, Shows

_CONTROLS = {
    "sliders": "A slider for each configuration",
    "first-slider": "Only the first slider",
    "widths": "The blue handles, for the widths",
    "cuts": "The orange handles, for the cuts",
    "symmetrize": "The button Symmetrize",
    "lock": "The button Lock behaviors",
    "prior": "The switch that edits the prior",
    "unit": "The switch between nats and bits",
}
_STEERING = {"strength": "How strongly", "concentration": "How concentrated inside its fiber"}
_MOSAICS = {
    "prior": "The mosaic of P",
    "symmetrized": "The mosaic of Q★",
    "posterior": "The mosaic of Q",
}
_PICTURES = {**_MOSAICS, "bar": "The bar of the two terms"}
_ON_A_SMALL_BOARD = {"bars": "A bar for each configuration", "chain": "The chain rule, worked"}
_NUMBERS = {
    "total": "KL(Q‖P)",
    "selection": "behavior selection",
    "realization": "realization",
    "risk": "the risk of Q",
}
FEW_PARTS = {
    "controls": ["widths", "cuts", "strength"],
    "pictures": ["prior", "posterior", "bar"],
    "numbers": ["total", "selection", "realization"],
}
_USUAL_PICTURES = {
    "mosaics": [*_PICTURES],
    "strip": ["strip", *_PICTURES],
    "chain": [*_MOSAICS, "chain"],
    "bars": ["bars"],
}


def parts_of(pictured: Pictured) -> tuple[dict[str, dict[str, str]], Shows]:
    """The parts that a board offers a scene, and those that are shown if a step names none."""
    if pictured["kind"] == "overview":
        offered = {"controls": _STEERING, "pictures": _PICTURES, "numbers": _NUMBERS}
        return offered, {kind: [*parts] for kind, parts in offered.items()}
    options = cast(BoardPayload, pictured["payload"])["options"]
    controls = {k: text for k, text in _CONTROLS.items() if k != "prior" or options["editPrior"]}
    strip = {"strip": "The four rules on their points"} if options["strip"] else {}
    pictures = {**_PICTURES, **strip, **_ON_A_SMALL_BOARD}
    return {"controls": controls, "pictures": pictures, "numbers": _NUMBERS}, {
        "controls": [name for name in controls if name != "first-slider"],
        "pictures": _USUAL_PICTURES[options["picture"]],
        "numbers": ["total"] if options["picture"] == "bars" else [*_NUMBERS],
    }


def can_reach(controls: Sequence[str], start: BoardSettings, end: BoardSettings) -> bool:
    """Whether these controls can lead from `start` to `end`, so that a step's words hold."""
    before, after, named = start.shown, end.shown, set(controls)
    if before.behaviors != after.behaviors:
        return False
    widths = {"sliders", "first-slider", "widths"}
    return all(
        named & movers or np.allclose(first, second)
        for movers, first, second in (
            ({"prior"}, np.array(before.prior), np.array(after.prior)),
            (widths, before.split.q.masses, after.split.q.masses),
            (
                {*widths, "cuts", "symmetrize"},
                np.array(before.posterior),
                np.array(after.posterior),
            ),
        )
    )
