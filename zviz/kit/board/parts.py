"""The parts of a board that a scene can show, by name, with the words that the editor uses."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from zviz.kit.board.settings import BoardSettings
from zviz.kit.page.messages import Pictured, Shows

_CONTROLS = {
    "sliders": "A slider for each configuration",
    "first-slider": "Only the first slider",
    "widths": "The blue handles, for the widths",
    "cuts": "The orange handles, for the cuts, or Q's dot on the landscape",
    "regroup": "Moving configurations between the map's bags",
    "symmetrize": "The button Symmetrize",
    "lock": "The button Lock behaviors",
    "prior": "The switch that edits the prior",
    "unit": "The switch between nats and bits",
}
_STEERING = {"strength": "How strongly", "concentration": "How concentrated inside its fiber"}
PLAY = {"play": "Its first slider runs to the end by itself"}
_PLAYED = {"play": "Symmetrize is pressed by itself"}
_FREE = {"free": "The rule's own sliders"}
_MAP = {"map": "The map, with a bag for each fiber"}
_TILES = {"tiles": "The map as tiles, on the two parameters"}
_MOSAICS = {
    "prior": "The mosaic of P",
    "symmetrized": "The mosaic of Q★",
    "posterior": "The mosaic of Q",
}
_PICTURES = {**_MOSAICS, "bar": "The bar of the two terms"}
_ON_A_SMALL_BOARD = {
    "areas": "Z as an area, under the mosaic of Q",
    "landscape": "The KL as a landscape, with Q★ at its bottom",
    "bars": "A bar for each configuration",
    "chain": "The chain rule, worked",
}
_NUMBERS = {
    "total": "KL(Q‖P)",
    "selection": "behavior selection",
    "realization": "realization",
    "risk": "the risk of Q",
}
# What web/player/board_numbers.js can put into a step's words.
_QUOTABLE = re.compile(r"total|selection|realization|z|gap|rounding|risk")
_QUOTABLE_IF_SMALL = re.compile(
    r"prior|posterior|symmetrized|(prior-|star-)?widths|star-(total|selection|realization)"
    r"|factored|(width|cut)-logs|(width|within)-(?P<fiber>[1-9][0-9]?)"
    r"|behavior-(?P<member>[1-9][0-9]?)"
)
_TERMS = ["total", "selection", "realization"]
_USUAL_PICTURES = {
    "mosaics": [*_PICTURES],
    "map": ["map", "bar"],
    "tiles": ["tiles", "bar"],
    "areas": ["prior", "areas", "bar"],
    "landscape": ["landscape", "bar"],
    "strip": ["strip", *_PICTURES],
    "chain": [*_MOSAICS, "chain"],
    "bars": ["bars"],
}


def parts_of(pictured: Pictured) -> tuple[dict[str, dict[str, str]], Shows]:
    """The parts that a board offers a scene, and those that are shown if a step names none."""
    payload: Any = pictured["payload"]
    if pictured["kind"] == "overview":
        controls = (_FREE if payload["free"] else _STEERING) | PLAY
        pictures = {**_PICTURES, **_MAP}
        picture, has_tiles = payload["settings"]["picture"], payload["overview"]["tiles"]
        picture = "mosaics" if picture in _ON_A_SMALL_BOARD else picture
    else:
        options = payload["options"]
        controls = {
            k: text for k, text in _CONTROLS.items() if k != "prior" or options["editPrior"]
        }
        controls |= _PLAYED
        strip = {"strip": "The four rules on their points"} if options["strip"] else {}
        pictures = {**_PICTURES, **_MAP, **strip, **_ON_A_SMALL_BOARD}
        picture, has_tiles = options["picture"], payload["view"].get("tiles")
    pictures |= _TILES if has_tiles else {}
    picture = "map" if picture == "tiles" and not has_tiles else picture
    unusual = {"first-slider", "play", *(() if picture == "map" else ("regroup",))}
    return {"controls": controls, "pictures": pictures, "numbers": _NUMBERS}, {
        "controls": [name for name in controls if name not in unusual],
        "pictures": _USUAL_PICTURES[picture],
        "numbers": ["total"] if picture == "bars" else [*_NUMBERS],
    }


def can_quote(pictured: Pictured, name: str) -> bool:
    """Whether a board has a number of this name for a step's words."""
    if _QUOTABLE.fullmatch(name):
        return True
    found = _QUOTABLE_IF_SMALL.fullmatch(name)
    if not found or pictured["kind"] != "board":
        return False
    behaviors = cast(Any, pictured["payload"])["view"]["behaviors"]
    return int(found["fiber"] or found["member"] or 0) <= len(behaviors)


def few_parts(usual: Shows) -> Shows:
    """As many parts of a board as fit a phone."""
    is_a_map = usual["pictures"][0] in (*_MAP, *_TILES)
    are_few = is_a_map or {"areas", "landscape"} & {*usual["pictures"]}
    return {
        "controls": [*(["regroup"] if is_a_map else ["widths", "cuts"]), "strength", "free"],
        "pictures": usual["pictures"] if are_few else ["prior", "posterior", "bar"],
        "numbers": _TERMS,
    }


def can_reach(controls: Sequence[str], start: BoardSettings, end: BoardSettings) -> bool:
    """Whether these controls can lead from `start` to `end`, so that a step's words hold."""
    before, after, named = start.shown, end.shown, set(controls)
    if before.behaviors != after.behaviors:
        if "regroup" not in named or len(before) != len(after):
            return False
        after = replace(after, behaviors=before.behaviors, risks=())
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
