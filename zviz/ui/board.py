"""The live board, from Python's side."""

from typing import Any, TypeVar

from zviz.settings.board import BoardSettings
from zviz.ui.components import mount
from zviz.ui.state import Page

B = TypeVar("B", bound=BoardSettings)


def snapshot(settings: BoardSettings) -> dict[str, Any]:
    """The settings for the board to edit, and the behavior map to show them under."""
    shown = settings.shown
    return {
        "settings": settings.to_json(),
        "view": {"behaviors": shown.behaviors, "risks": shown.risks},
    }


def live_board(
    page: Page[B],
    *,
    home: B | None,
    edit_prior: bool = False,
    pickable: bool = False,
    risk_label: str = "risk of Q",
    epoch: str = "",
) -> None:
    """Reset returns to `home`, or without one to the start. A new `epoch` also clears Undo."""
    options = {
        "editPrior": edit_prior,
        "riskLabel": risk_label,
        "epoch": epoch,
        "pickable": pickable,
    }
    payload = {**snapshot(page.settings), "home": home and snapshot(home), "options": options}
    mount(page, "board", "main", payload)
