"""The first page's settings: the board, and the place in the guided lesson."""

from dataclasses import dataclass, replace

from zviz.settings.board import BoardSettings
from zviz.settings.fields import choice, flag, integer, several
from zviz.teaching.lesson import STEPS, VEILS, Step

LAST_STEP = len(STEPS) + 1  # the ending, which asks nothing


@dataclass(frozen=True)
class SplitSettings(BoardSettings):
    step: int = integer(0, 0, LAST_STEP)  # 0 is outside the lesson
    revealed: bool = flag(False)
    guess: int | None = choice(None, (None, 0, 1, 2))
    veiled: tuple[str, ...] = several((), VEILS)

    @property
    def lesson_step(self) -> Step | None:
        return STEPS[self.step - 1] if 0 < self.step < LAST_STEP else None

    def at_step(self, step: int) -> "SplitSettings":
        # The lesson's texts give their numbers in nats, so the unit starts afresh too.
        fresh = SplitSettings(step=step)
        if asked := fresh.lesson_step:
            return replace(fresh, scenario=asked.before, veiled=asked.veiled_before)
        return fresh

    def answered(self, guess: int | None) -> "SplitSettings":
        if (asked := self.lesson_step) is None:
            return self
        shown = replace(self.at_step(self.step), scenario=asked.after, veiled=asked.veiled_after)
        return replace(shown, revealed=True, guess=guess)

    def forward(self) -> "SplitSettings":
        if self.lesson_step and not self.revealed:
            return self.answered(None)
        return self.at_step((self.step + 1) % (LAST_STEP + 1))

    def backward(self) -> "SplitSettings":
        return self.at_step(self.step if self.revealed else max(0, self.step - 1))
