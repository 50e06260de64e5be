"""Exercises in a downloaded lesson. web/worksheet/ shows them, and has no key to judge them by."""

from collections.abc import Iterable

from zviz.course.address import Address
from zviz.course.exercise import SEEDS
from zviz.course.lesson import Lesson, Step
from zviz.files import link
from zviz.kit.page.messages import Json
from zviz.topics.exercises.settings import ExerciseSettings
from zviz.topics.exercises.tasks import task_of


def task_in(settings: ExerciseSettings) -> Json | None:
    """The exercise as a homework task, for every seed. None if the step shows someone's work."""
    return None if settings.has_work else task_of(settings.exercise, SEEDS, settings.unit)


def homework_of(exercises: Iterable[int]) -> Lesson:
    def step(exercise: int) -> Step:
        settings = ExerciseSettings().turned_to(exercise).for_a_class()
        address = Address("exercises", link.shortest_query("exercises", settings))
        return Step(settings.problem.title, link=str(address))

    return Lesson("Homework", tuple(map(step, exercises)))
