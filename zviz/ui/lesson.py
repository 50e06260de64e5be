"""The guided lesson's heading and buttons. Its content is in zviz/teaching/lesson.py."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import streamlit as st

from zviz.settings.split import LAST_STEP, SplitSettings
from zviz.teaching.lesson import ENDING, NEXT_PAGES, STEPS
from zviz.ui.shell import page_link
from zviz.ui.state import Page

Edit = Callable[[SplitSettings], SplitSettings]
Kind = Literal["primary", "secondary", "tertiary"]


def lesson_heading(settings: SplitSettings) -> tuple[str, str] | None:
    step = settings.lesson_step
    if step is None:
        return ENDING if settings.step else None
    text = step.question
    if settings.revealed:
        right = f"The answer is “{step.options[step.answer]}”."
        verdicts = {None: right, step.answer: "Right."}
        text = f"{verdicts.get(settings.guess, f'Not quite. {right}')} {step.explanation}"
    return f"{settings.step} of {len(STEPS)}: {step.title}", step.filled(text)


def lesson_controls(page: Page[SplitSettings]) -> None:
    """web/clicker.js presses the buttons keyed lesson-forward and lesson-back."""
    settings, step = page.settings, page.settings.lesson_step

    def button(label: str, key: str, edit: Edit, kind: Kind = "secondary") -> None:
        st.button(label, f"lesson-{key}", on_click=partial(page.change, edit), type=kind)

    key = "lesson" if settings.step else "lesson-offer"
    with st.container(key=key, horizontal=True, vertical_alignment="center", gap="xsmall"):
        if settings.step == 0:
            button("Take the five-minute lesson", "forward", SplitSettings.forward, "primary")
            return
        if step is None:
            for name, label in NEXT_PAGES.items():
                page_link(name, f"{label} →")
        elif not settings.revealed:
            for number, option in enumerate(step.options):
                guessed = partial(SplitSettings.answered, guess=number)
                button(step.filled(option), f"guess-{number}", guessed, "primary")
        st.space("stretch")
        button("Back", "back", SplitSettings.backward)
        onward = (
            "Finish" if settings.step == LAST_STEP else "Next" if settings.revealed else "Show me"
        )
        button(
            onward,
            "forward",
            SplitSettings.forward,
            "primary" if settings.revealed else "secondary",
        )
        if step:
            button("Skip the lesson", "skip", lambda old: old.at_step(0), "tertiary")
