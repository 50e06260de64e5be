"""The first page's board under its heading, which tells the guided lesson (web/lesson.js)."""

from functools import cache
from typing import Any

from zviz.course.lesson import ENDING, NEXT_PAGES, OPENING, STEPS
from zviz.fields import whole
from zviz.kit.board import board_payload
from zviz.kit.components import Commit, changed, mount
from zviz.kit.state import Page
from zviz.text import UNITS
from zviz.topics.split.settings import LAST_STEP, SLIDES, SplitSettings

_LEFT = "The board has left this step's example."


def lesson_board(page: Page[SplitSettings]) -> None:
    settings = page.settings

    def apply(now: SplitSettings, commit: Commit) -> SplitSettings:
        slide, guess = commit.pop("slide", None), commit.pop("guess", None)
        now = changed(now, commit)
        if slide is None:
            return now
        return now.at_slide(whole(slide, "The slide", 0, SLIDES - 1), guess)

    home = settings.at_slide(settings.slide) if settings.step else SplitSettings()
    board = board_payload(
        settings,
        home=home,
        epoch=f"split-{settings.slide}",
        also=("veiled",),
        glide=settings.revealed,
        risk_label="illustrative risk of Q",
    )
    payload = {
        "board": board,
        "slide": settings.slide,
        "slides": SLIDES,
        "pages": NEXT_PAGES if settings.step == LAST_STEP else {},
        # In both units, so that the words change with the numbers.
        "words": {
            unit: words(settings.step, settings.revealed, settings.guess, unit) for unit in UNITS
        },
    }
    mount("lesson", "main", payload, lambda commit: page.change(lambda now: apply(now, commit)))


@cache
def words(number: int, revealed: bool, guess: int | None, unit: str) -> dict[str, Any]:
    """`text` is true of the step's example, and `away` of any other board."""
    step = SplitSettings(step=number).lesson_step
    if step is None:
        title, text = ENDING if number else OPENING
        onward = "Finish" if number == LAST_STEP else "Take the five-minute lesson"
        return {"title": title, "text": text, "away": None, "guesses": [], "onward": onward}
    text, away = f"{step.setting} {step.question}", f"{_LEFT} Back there: {step.question}"
    if revealed:
        right = f"The answer is “{step.options[step.answer]}”."
        verdicts = {None: right, step.answer: "Right."}
        text = f"{verdicts.get(guess, f'Not quite. {right}')} {step.explanation}"
        away = f"{_LEFT} {step.rule}"
    guesses = () if revealed else step.options
    return {
        "title": f"{number} of {len(STEPS)}: {step.title}",
        "text": step.filled(text, unit),
        "away": away,
        "guesses": [step.filled(each, unit) for each in guesses],
        "onward": "Next" if revealed else "Show me",
    }
