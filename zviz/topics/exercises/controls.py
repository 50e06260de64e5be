"""The controls of the Exercises page."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from zviz.kit.board.payload import board_payload
from zviz.kit.page import prose
from zviz.kit.page.controls import Menu, Number, bound
from zviz.kit.page.downloads import File, downloads
from zviz.kit.page.share import own_address
from zviz.kit.page.state import Page
from zviz.topics.exercises import worksheet
from zviz.topics.exercises.exercise import IMPOSSIBLE
from zviz.topics.exercises.problems import problems
from zviz.topics.exercises.settings import MAX_ANSWER_LENGTH, MAX_NAME_LENGTH, ExerciseSettings


def exercise_heading(settings: ExerciseSettings) -> tuple[str, str]:
    problem = settings.problem
    return f"{settings.exercise + 1}. {problem.title}", f"{problem.task} {problem.tolerance}"


def exercise_board(settings: ExerciseSettings, epoch: str) -> dict[str, Any]:
    """The board's payload. It depends on its arguments alone."""
    problem = settings.problem
    shown = replace(settings, scenario=problem.shown(settings.scenario, settings.typed))
    payload = board_payload(
        shown,
        home=shown if problem.wants_typing else replace(settings, scenario=problem.start),
        # Undo cannot take back a formula, so each one starts a history of its own.
        epoch=f"{epoch}-{settings.typed}" if problem.under_formula else epoch,
        edit_prior=problem.edits == "prior",
        offer_symmetrize=False,
        frozen=not problem.has_sliders,
        veiled=() if settings.solved else problem.veiled,
        risk_label="empirical risk of Q",
    )
    return {**payload, "options": {**payload["options"], "presenting": False}}


def answer_row(page: Page[ExerciseSettings]) -> None:
    settings, problem = page.settings, page.settings.problem
    pairs = enumerate(zip(problems(settings.seed), settings.attempts, strict=True))
    titles = {
        number: f"{number + 1}. {each.title}{' ✓' if attempt and attempt.solves(each) else ''}"
        for number, (each, attempt) in pairs
    }

    def answer(typed: str) -> None:
        # Leaving the box and leaving the exercise can arrive together, in either order.
        def answered(now: ExerciseSettings) -> ExerciseSettings:
            there = replace(now.turned_to(settings.exercise), checked=True, typed=typed)
            return there.turned_to(now.exercise)

        page.change(answered)

    def check() -> None:
        stated = settings.typed if settings.solved else ""
        answer(st.session_state[wiring["key"]] if problem.wants_typing else stated)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        Menu(
            "exercise", "Exercise", titles, False, edit=ExerciseSettings.turned_to, width=260
        ).draw(page)
        if problem.wants_typing:
            wiring = bound("answer", settings.typed, answer, settings.exercise)
            st.text_input(
                "Your answer",
                settings.typed,
                max_chars=MAX_ANSWER_LENGTH,
                placeholder="A number, or ln(3/2) and the like"
                if problem.wants_number
                else "Your formula",
                autocomplete="off",
                label_visibility="collapsed",
                width=260,
                **wiring,
            )
        st.button("Check", type="primary", on_click=check)
        if not problem.wants_typing:
            st.button("It is impossible", on_click=partial(answer, IMPOSSIBLE))
        with st.popover("Hint"):
            prose.paragraph(problem.hint)
        st.space("stretch")
        onward = partial(page.change, lambda old: old.turned_to(settings.exercise + 1))
        last = settings.exercise == len(titles) - 1
        st.button("Next exercise", "once-next", on_click=onward, disabled=last)


def behavior_pickers(page: Page[ExerciseSettings]) -> None:
    scenario = page.settings.scenario

    def regroup(index: int, behavior: str) -> None:
        old = page.settings.scenario
        behaviors = (*old.behaviors[:index], behavior, *old.behaviors[index + 1 :])
        page.change(lambda now: replace(now, scenario=replace(old, behaviors=behaviors, risks=())))

    with st.container(horizontal=True, gap="large"):
        for index, behavior in enumerate(scenario.behaviors):
            shown = behavior if behavior in ("A", "B") else None
            wiring = bound(f"behavior-{index}", shown, partial(regroup, index))
            at = "AB".index(shown) if shown else None
            st.radio(f"Behavior of θ{index + 1}", ("A", "B"), at, horizontal=True, **wiring)


def verdict(settings: ExerciseSettings) -> None:
    """Once an exercise has been checked, this follows every change."""
    objection = settings.problem.objection(settings.scenario, settings.typed)
    if objection:
        prose.message(f"Not yet. {objection}")
    else:
        prose.message(f"✓ Solved. {settings.problem.explanation}", solved=True)


def seed_and_hand_in(page: Page[ExerciseSettings]) -> None:
    settings = page.settings

    def reseeded(old: ExerciseSettings, seed: int) -> ExerciseSettings:
        if old.has_work:
            page.notice = (
                f"Seed {seed} starts afresh. Your browser's Back button returns to your work on "
                f"seed {old.seed}."
            )
        return old.at_shortcut(seed)

    def rename(name: str) -> None:
        page.change(lambda now: replace(now, name=name))

    route = own_address(page.name)
    files = [
        File("Download my work", "zviz-work.html", lambda: worksheet.work(settings, route)),
        File("Sheet to print", "zviz-sheet.html", lambda: worksheet.sheet(settings.seed)),
        File("Key to print", "zviz-key.html", lambda: worksheet.key(settings.seed)),
    ]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        Number("seed", "Seed", edit=reseeded, width=170).draw(page)
        wiring = bound("student-name", settings.name, rename)
        st.text_input("Your name", settings.name, max_chars=MAX_NAME_LENGTH, width=260, **wiring)
        downloads("exercises", files)
    prose.aside(
        "The address holds your name and all of your work, and so does the link in the download. "
        "Another seed starts afresh with other numbers. To give each student their own, end this "
        f"page's address with ?seed= and their number, as in {route}?seed=1234"
    )
