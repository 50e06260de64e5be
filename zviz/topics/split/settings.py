"""The first page's settings: the board, and the picture that goes with it."""

from dataclasses import dataclass, replace
from typing import Self

from zviz.fields import choice, several
from zviz.kit.board.settings import VEILS, BoardSettings

# The mosaics with H.1's rules on their points, alone, or with the chain rule; or the KL's bars.
PICTURES = ("strip", "mosaics", "chain", "bars")
# Z and Q★ go unnamed until a lesson has explained them. Before Z, so do hidden terms.
_UNNAMED = ("z", "star")


@dataclass(frozen=True)
class SplitSettings(BoardSettings):
    veiled: tuple[str, ...] = several((), (*VEILS, *_UNNAMED))
    picture: str = choice("strip", PICTURES)

    def outside_a_scene(self) -> Self:
        return replace(self, veiled=(), picture=self.defaults()["picture"])
