"""The first page's board."""

from typing import Any

from zviz.kit.board.payload import board_payload
from zviz.kit.page.bridge import editing, mount
from zviz.kit.page.state import Page
from zviz.topics.split.settings import SplitSettings
from zviz.topics.split.strip import strip_payload


def split_payload(
    settings: SplitSettings, *, home: SplitSettings, epoch: str, glide: bool
) -> dict[str, Any]:
    return board_payload(
        settings,
        home=home,
        epoch=epoch,
        also=("veiled",),
        glide=glide,
        risk_label="illustrative risk of Q",
        picture=settings.picture,
        strip=strip_payload() if settings.picture == "strip" else None,
    )


def split_board(page: Page[SplitSettings]) -> None:
    settings, place = page.settings, page.place
    epoch = place.epoch if place else "split"
    home = page.home if page.plays else settings.example
    payload = split_payload(settings, home=home, epoch=epoch, glide=bool(place and place.answer))
    mount("board", "main", payload, editing(page), lambda: epoch)
