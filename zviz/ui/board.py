"""The live board, from Python's side."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any, TypeVar

from zviz.settings.board import BoardSettings
from zviz.ui.components import mount
from zviz.ui.state import Page, presenting

B = TypeVar("B", bound=BoardSettings)


def snapshot(settings: BoardSettings, also: Sequence[str] = ()) -> dict[str, Any]:
    """The settings for the board to edit, and the behavior map to show them under."""
    shown, everything = settings.shown, settings.to_json()
    names = [*(field.name for field in fields(BoardSettings)), *also]
    return {
        "settings": {name: everything[name] for name in names},
        "view": {"behaviors": shown.behaviors, "risks": shown.risks},
    }


def live_board(
    page: Page[B],
    *,
    home: B | None,
    also: Sequence[str] = (),
    epoch: Callable[[B], str] = lambda _: "",
    edit_prior: bool = False,
    offer_symmetrize: bool = True,
    veiled: Sequence[str] = (),
    glide: bool = False,
    risk_label: str = "risk of Q",
) -> None:
    """Reset returns to `home`, or without one to the start. A new `epoch` clears Undo.

    `also` names further settings that the board keeps: Undo restores them, "inspected" makes
    fibers clickable, and "veiled" lets the person hide terms. The terms in `veiled` stay hidden.
    With `glide`, a new posterior from Python is animated.
    """
    options = {
        "epoch": epoch(page.settings),
        "editPrior": edit_prior,
        "offerSymmetrize": offer_symmetrize,
        "veiled": veiled,
        "glide": glide,
        "riskLabel": risk_label,
        "presenting": presenting(),
    }
    payload = {**snapshot(page.settings, also), "home": home and snapshot(home, also)}
    mount(page, "board", "main", {**payload, "options": options}, epoch)
