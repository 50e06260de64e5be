"""The Exercises page: challenges on the board, checked by the core."""

from dataclasses import replace

import streamlit as st

from zviz.kit.board import board_payload
from zviz.kit.components import editing, mount
from zviz.kit.shell import credit, open_page
from zviz.topics.exercises import controls as exercises
from zviz.topics.exercises.settings import ExerciseSettings

page = open_page(
    "exercises",
    ExerciseSettings,
    title=lambda settings: exercises.exercise_heading(settings)[0],
    lead=lambda settings: exercises.exercise_heading(settings)[1],
    always_titled=True,
)
settings, problem = page.settings, page.settings.problem

exercises.answer_row(page)
with st.container(key="pickers" if problem.edits == "behaviors" else "unseen-pickers"):
    if problem.edits == "behaviors":
        exercises.behavior_pickers(page)
with st.container(key="verdict" if settings.checked else "unseen-verdict"):
    if settings.checked:
        exercises.verdict(settings)


def exercise_on_show() -> str:
    return f"exercise-{page.settings.seed}-{page.settings.exercise}"


board = board_payload(
    settings,
    home=replace(settings, scenario=problem.start),
    epoch=exercise_on_show(),
    edit_prior=problem.edits == "prior",
    offer_symmetrize=False,
    frozen=not problem.has_sliders,
    veiled=() if settings.solved else problem.veiled,
)
mount("board", "exercises", board, editing(page), exercise_on_show)
exercises.seed_and_printing(page)
credit()
