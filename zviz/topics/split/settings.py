"""The first page's settings: the board, and the picture that goes with it."""

from dataclasses import dataclass, replace
from typing import Self

from zviz.course.board_steps import BOARD_STEPS
from zviz.course.ours import our_lesson
from zviz.fields import choice, flag, integer, optional, several
from zviz.files import link
from zviz.kit.board.settings import VEILS, BoardSettings

LAST_STEP = len(BOARD_STEPS) + 1  # the ending, which asks nothing
# The mosaics with H.1's rules on their points, alone, or with the chain rule; or the KL's bars.
PICTURES = ("strip", "mosaics", "chain", "bars")
# Z and Q★ go unnamed until a lesson has explained them. Before Z, so do hidden terms.
_UNNAMED = ("z", "star")


@dataclass(frozen=True)
class VeiledBoard(BoardSettings):
    veiled: tuple[str, ...] = several((), (*VEILS, *_UNNAMED))


@dataclass(frozen=True)
class SplitSettings(VeiledBoard):
    picture: str = choice("strip", PICTURES)

    # With ?step=N, and in released links, these name a place in the five-minute lesson.
    step: int = integer(0, 0, LAST_STEP)
    revealed: bool = flag(False)
    guess: int | None = choice(None, (None, 0, 1, 2))
    set_aside: VeiledBoard | None = optional(VeiledBoard)  # the board from before the lesson

    shortcut = "step"

    @property
    def lesson_query(self) -> dict[str, str]:
        answer = "" if not self.revealed else "shown" if self.guess is None else str(self.guess)
        return {"lesson": "split", "stop": str(self.step), "answer": answer} if self.step else {}

    def outside_lesson(self) -> Self:
        return type(self)(**vars(self.set_aside or VeiledBoard())) if self.step else self

    def at_shortcut(self, value: int) -> Self:
        own = self.outside_lesson()
        if not value:
            return own
        board = VeiledBoard(own.scenario, own.unit, own.locked, own.editing, own.veiled)
        example = type(self)(step=value).example
        aside = None if board == VeiledBoard() else board
        return replace(example, unit=self.unit, step=value, set_aside=aside)

    @property
    def example(self) -> Self:
        """The board of the step, or else the opening one."""
        if not self.step:
            return type(self)()
        address = our_lesson("split").steps[self.step - 1].address(answered=self.revealed)
        return link.decode(address.query[link.PARAMETER], "split", type(self))
