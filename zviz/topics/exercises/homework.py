"""Exercises in a downloaded lesson. web/homework/ shows them, and has no key to judge them by."""

from collections.abc import Iterable
from dataclasses import replace

from zviz import work
from zviz.course.address import Address
from zviz.course.lesson import Lesson, Step
from zviz.files import link
from zviz.kit.page.messages import Json
from zviz.topics.exercises.controls import exercise_board
from zviz.topics.exercises.problems import problems
from zviz.topics.exercises.settings import ExerciseSettings

# A name picks one by its place here, and stored work names it, so these never change.
SEEDS = range(1001, 1201)


def task_in(settings: ExerciseSettings) -> Json | None:
    """For every seed. A step that holds work shows a solution, and is no task."""
    if settings.has_work:
        return None
    variants = {}
    for seed in SEEDS:
        work.report()
        problem = problems(seed)[settings.exercise]
        variants[seed] = {"words": problem.statement, "start": problem.start.to_json()}
    first = replace(settings.at_shortcut(SEEDS[0]).turned_to(settings.exercise), unit=settings.unit)
    typed = "number" if problem.wants_number else "formula"
    return {
        "exercise": settings.exercise + 1,
        "hint": problem.hint,
        "answer": typed if problem.wants_typing else problem.edits,
        "board": exercise_board(first, ""),
        "variants": variants,
    }


def homework_of(exercises: Iterable[int]) -> Lesson:
    def step(exercise: int) -> Step:
        settings = ExerciseSettings().turned_to(exercise).for_a_class()
        address = Address("exercises", link.shortest_query("exercises", settings))
        return Step(settings.problem.title, link=str(address))

    return Lesson("Homework", tuple(map(step, exercises)))
