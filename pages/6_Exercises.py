"""The Exercises page: challenges on the board, checked by the core."""

from dataclasses import replace

import streamlit as st

from zviz.settings.exercises import ExerciseSettings
from zviz.ui import exercises
from zviz.ui.board import live_board
from zviz.ui.shell import credit, open_page

page = open_page(
    "exercises",
    ExerciseSettings,
    title=lambda settings: exercises.exercise_heading(settings)[0],
    lead=lambda settings: exercises.exercise_heading(settings)[1],
    shortcut=("seed", ExerciseSettings.for_seed),
)
settings, problem = page.settings, page.settings.problem

exercises.answer_row(page)
with st.container(
    key="task" if settings.checked or problem.edits == "behaviors" else "unseen-task"
):
    if problem.edits == "behaviors":
        exercises.behavior_pickers(page)
    if settings.checked:
        exercises.verdict(settings)
live_board(
    page,
    home=replace(settings, scenario=problem.start),
    edit_prior=problem.edits == "prior",
    offer_symmetrize=False,
    veiled=() if settings.solved else problem.veiled,
    epoch=lambda now: f"{now.seed}-{now.exercise}",
)
exercises.seed_and_printing(page)
credit()
