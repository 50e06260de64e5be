"""The first page's settings: the board, and the place in the guided lesson."""

from dataclasses import dataclass, replace
from typing import Self

from zviz.course.lesson import STEPS, Step
from zviz.fields import choice, flag, integer, optional, several
from zviz.kit.board_settings import VEILS, BoardSettings

LAST_STEP = len(STEPS) + 1  # the ending, which asks nothing
# Outside the lesson, then each step's question and answer, then the ending.
SLIDES = 2 * LAST_STEP


@dataclass(frozen=True)
class VeiledBoard(BoardSettings):
    veiled: tuple[str, ...] = several((), VEILS)


@dataclass(frozen=True)
class SplitSettings(VeiledBoard):
    step: int = integer(0, 0, LAST_STEP)  # 0 is outside the lesson
    revealed: bool = flag(False)
    guess: int | None = choice(None, (None, 0, 1, 2))
    set_aside: VeiledBoard | None = optional(VeiledBoard)  # from before the lesson

    shortcut = "step"

    @property
    def lesson_step(self) -> Step | None:
        return STEPS[self.step - 1] if 0 < self.step < LAST_STEP else None

    @property
    def slide(self) -> int:
        return max(0, 2 * self.step - 1) + bool(self.revealed and self.lesson_step)

    def at_shortcut(self, value: int) -> Self:
        return self.at_slide(max(0, 2 * value - 1))

    def at_slide(self, slide: int, guess: int | None = None) -> Self:
        """The lesson brings its own boards, and gives the person's back when it is left."""
        own = self.set_aside or VeiledBoard()
        if not self.step:
            own = VeiledBoard(self.scenario, self.unit, self.locked, self.editing, self.veiled)
        if not slide:
            return type(self)(**vars(own))
        step, revealed = divmod(slide + 1, 2)
        aside = None if own == VeiledBoard() else own
        fresh = type(self)(unit=self.unit, step=step, set_aside=aside)
        if (asked := fresh.lesson_step) is None:
            return fresh
        if not revealed:
            return replace(fresh, scenario=asked.before, veiled=asked.veiled_before)
        shown = replace(fresh, scenario=asked.after, veiled=asked.veiled_after)
        return replace(shown, revealed=True, guess=guess)
