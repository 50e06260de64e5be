"""Judging a lecturer's own exercises, one answer at a time and a class at once.

The baseline of an answer is our first exercise's, and that of a class is one hand-in.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.marking import seconds
from benchmarks.report import median_seconds, report
from tests.own_tasks import LOWER, STAR, WITHIN, goal, hand_in
from zviz.course.answers import number_in
from zviz.course.task import Task
from zviz.space.presets import toy_space
from zviz.topics.exercises.problems import problems


def milliseconds(action):
    return 1000 * median_seconds(lambda: (number_in.cache_clear(), action()), 201)


if __name__ == "__main__":
    ours = problems(1)[0]
    usual = milliseconds(lambda: ours.objection(replace(ours.solution), ""))
    masses = np.random.default_rng(0).dirichlet(np.ones(48)).tolist()
    large = toy_space([f"k{at // 8}" for at in range(48)], posterior=masses)
    on_large = Task.from_json(goal("cuts", ("realization", "at most", 0.01), board=large))
    answers = {
        "a board of 4": (LOWER, {"scenario": STAR.to_json()}),
        "a board of 48": (on_large, {"scenario": {"posterior": large.split.symmetrized.tolist()}}),
        "a plain number": (WITHIN, {"typed": "0.69"}),
        "a formula of 79 characters": (WITHIN, {"typed": "+".join(["ln(1,234)"] * 8)}),
    }
    for name, (task, given) in answers.items():
        report(name, milliseconds(partial(task.verdict_on, given)), usual, "ms")

    def of_student(number):
        return hand_in(f"Student {number}")

    report("marking 500 hand-ins", seconds(of_student, 500), seconds(of_student, 1), "s")
