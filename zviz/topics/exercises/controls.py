"""The controls of the Exercises page."""

from dataclasses import replace
from functools import partial

import streamlit as st

from zviz.kit.board.payload import board_payload
from zviz.kit.page import prose
from zviz.kit.page.controls import Action, Menu, Number, Radio
from zviz.kit.page.downloads import File, downloads
from zviz.kit.page.forms import Box, Form, Texts
from zviz.kit.page.messages import BoardPayload
from zviz.kit.page.share import own_address
from zviz.kit.page.state import Page
from zviz.kit.store.whereabouts import whereabouts
from zviz.text import file_stem, first_few
from zviz.topics.exercises import students, worksheet
from zviz.topics.exercises.exercise import IMPOSSIBLE
from zviz.topics.exercises.problems import problems
from zviz.topics.exercises.settings import MAX_ANSWER_LENGTH, MAX_NAME_LENGTH, ExerciseSettings

WORK_IS = "Your name and your answers are"
_IT_IS_IMPOSSIBLE = "It is impossible"


def exercise_board(settings: ExerciseSettings, epoch: str) -> BoardPayload:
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
        risk_label="risk of Q on the sample",
    )
    payload["options"].update({"presenting": False, "onlyPrior": problem.edits == "prior"})
    return payload


def answer_row(page: Page[ExerciseSettings]) -> None:
    settings, problem = page.settings, page.settings.problem
    pairs = enumerate(zip(problems(settings.seed), settings.results, strict=True))
    titles = {at: f"{at + 1}. {each.title}{' ✓' * is_solved}" for at, (each, is_solved) in pairs}

    def answer(typed: Texts, button: str) -> None:
        # Leaving the box and leaving the exercise can arrive together, in either order.
        now = page.settings
        there = now.turned_to(settings.exercise)
        stated = typed.get("answer", there.typed if problem.wants_typing or there.solved else "")
        said = IMPOSSIBLE if button == _IT_IS_IMPOSSIBLE else stated
        checked = bool(button) or (there.checked and said == there.typed)
        page.adopt(replace(there, checked=checked, typed=said).turned_to(now.exercise))

    def turning(label: str, to: int) -> Action:
        def turn() -> None:
            page.adopt(page.settings.turned_to(to))

        return Action(label, turn, disabled=to not in titles, once=True)

    hint = "A number, or ln(3/2) and the like" if problem.wants_number else "Your formula"
    box = Box("answer", "Your answer", settings.typed, hint=hint, limit=MAX_ANSWER_LENGTH)
    boxes, buttons = (
        ([box], ["Check"]) if problem.wants_typing else ([], ["Check", _IT_IS_IMPOSSIBLE])
    )
    about = _whose(page), settings.seed, settings.exercise
    with st.container(key="answer", horizontal=True, vertical_alignment="center", gap="xsmall"):
        Menu(
            "exercise", "Exercise", titles, False, edit=ExerciseSettings.turned_to, width=260
        ).draw(page)
        Form(
            "answer",
            boxes,
            answer,
            about=about,
            subject=about[1:],
            buttons=buttons,
            sends="typing",
            look="bare row",
        ).draw(page)
        with st.popover("Hint"):
            prose.paragraph(problem.hint)
        st.space("stretch")
        turning("Previous", settings.exercise - 1).draw(page)
        turning("Next exercise", settings.exercise + 1).draw(page)


def _whose(page: Page[ExerciseSettings]) -> object:
    return "a link's" if page.linked.is_personal else students.at_work() or students.FIRST


def behavior_pickers(page: Page[ExerciseSettings]) -> None:
    def regrouped(index: int, now: ExerciseSettings, behavior: str) -> ExerciseSettings:
        old = now.scenario
        behaviors = (*old.behaviors[:index], behavior, *old.behaviors[index + 1 :])
        return replace(now, scenario=replace(old, behaviors=behaviors, risks=()))

    for index, behavior in enumerate(page.settings.scenario.behaviors):
        label, edit = f"Behavior of θ{index + 1}", partial(regrouped, index)
        Radio(f"behavior-{index}", label, {"A": "A", "B": "B"}, shown=behavior, edit=edit).draw(
            page
        )


def verdict(settings: ExerciseSettings) -> None:
    """Once an exercise has been checked, this follows every change."""
    objection = settings.problem.objection(settings.scenario, settings.typed)
    if objection:
        prose.message(f"Not yet. {objection}")
    else:
        prose.message(f"✓ Solved. {settings.problem.explanation}", solved=True)


def score_html(work: ExerciseSettings) -> str:
    count = f'<b data-readout="solved" data-value="{work.solved_count}">{work.solved_count}</b>'
    return f"{count} of {len(work.attempts)} solved"


def name_and_score(page: Page[ExerciseSettings]) -> None:
    settings = page.settings

    def rename(typed: Texts, _: str) -> None:
        page.adopt(replace(page.settings, name=typed.get("name", page.settings.name)))

    def hand_in() -> bytes:
        if not settings.name.strip():
            raise ValueError("Type your name first, so that your lecturer knows whose work it is.")
        return worksheet.work(settings, own_address(page.name))

    name = Box("name", "Your name", settings.name, hint="Your name", limit=MAX_NAME_LENGTH)
    file = File("Download my work", f"{file_stem(f'zviz work {settings.name}')}.html", hand_in)
    with st.container(key="student", horizontal=True, vertical_alignment="center", gap="xsmall"):
        Form(
            "name",
            [name],
            rename,
            about=_whose(page),
            subject="student",
            sends="typing",
            look="bare row",
        ).draw(page)
        st.html(score_html(settings), width="content")
        downloads("work", [file])


def seed_and_whereabouts(page: Page[ExerciseSettings]) -> None:
    settings = page.settings
    Number("seed", "Seed", edit=ExerciseSettings.at_shortcut, width=170).draw(page)
    student = None if page.linked.is_personal else students.at_work()
    others = (
        [seed for seed in students.seeds_of(student) if seed != settings.seed] if student else []
    )
    also = f" You also have work on the seed{'s' * (len(others) > 1)} {first_few(others)}."
    prose.aside(f"Each seed has other numbers, and a worksheet of its own.{also if others else ''}")
    if not page.linked.is_personal:
        whereabouts(page, WORK_IS, "“Download my work” is your backup of the seed on show.")
    if student:
        Action("Let another student work", lambda: students.sit_down(None), look="tertiary").draw(
            page
        )
