"""The Exercises page: challenges on the board, checked by the core."""

import streamlit as st

from zviz.kit.page.bridge import editing, mount
from zviz.kit.page.shell import credit, open_page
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


board = exercises.exercise_board(settings, exercise_on_show())
mount("board", "exercises", board, editing(page), exercise_on_show)
exercises.seed_and_hand_in(page)
credit()
