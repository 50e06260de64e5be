import html
import math
import re
from dataclasses import replace

import pytest

from zviz.files import link
from zviz.space.scenario import Scenario
from zviz.topics.exercises import worksheet
from zviz.topics.exercises.exercise import IMPOSSIBLE
from zviz.topics.exercises.problems import EXERCISES, problems
from zviz.topics.exercises.settings import ExerciseSettings

SEEDS = range(60)


def right_answer(problem):
    if isinstance(problem.solution, Scenario):
        return {"scenario": problem.solution, "typed": ""}
    typed = IMPOSSIBLE if problem.solution is None else f"{round(1000 * problem.solution)}/1000"
    return {"scenario": problem.start, "typed": typed}


@pytest.mark.parametrize("number", range(len(EXERCISES)))
def test_each_exercise_is_solvable_and_rejects_wrong_answers(number):
    for seed in SEEDS:
        problem = problems(seed)[number]
        assert problem.objection(*right_answer(problem).values()) is None
        assert problem.objection(problem.start, "")
        assert (problem.objection(problem.start, IMPOSSIBLE) is None) == (problem.solution is None)
        if isinstance(problem.solution, Scenario):
            assert problem.objection(problem.solution, IMPOSSIBLE) is None
        if problem.wants_number:
            for wrong in (problem.solution + 0.006, -problem.solution, "x", "1/0"):
                assert problem.objection(problem.start, str(wrong))
        elif problem.solution:
            # Moving a distribution that the task does not offer is never the way.
            other = "posterior" if problem.edits == "prior" else "prior"
            cheat = replace(problem.solution, **{other: (0.1, 0.2, 0.3, 0.4)})
            assert "must stay" in problem.objection(cheat, "")


def test_near_misses():
    zero_z, _, _, twin, star, dearest, infinite, swap, *_ = problems(1)
    widths = star.start.split.q.masses
    evenly = (widths[0] / 2, widths[0] / 2, widths[1] / 2, widths[1] / 2)
    width = dearest.start.split.q.masses[0]
    for problem, change, objection in [
        (zero_z, {"posterior": zero_z.start.prior}, "behavior has changed"),
        (twin, {"posterior": (0.3, 0.3, 0.4, 0)}, "total term"),
        (star, {"posterior": evenly}, "not yet those of Q★"),
        (dearest, {"posterior": (width, 0, 1 - width, 0)}, "Other cuts cost more"),
        (infinite, {"prior": (0, 0, 0.5, 0.5)}, "Selection is ∞ too"),
        (swap, {"behaviors": tuple("ABBA")}, "selection term"),
    ]:
        assert objection in problem.objection(replace(problem.start, **change), "")


def test_typed_solutions_by_the_textbook_formula():
    by_hand, point_mass = (each for each in problems(5) if each.wants_number)
    a = sum(by_hand.start.posterior[:2])
    assert by_hand.solution == pytest.approx(a * math.log(2 * a) + (1 - a) * math.log(2 - 2 * a))
    prior = [float(each) for each in re.findall(r"= (0\.\d+)", point_mass.task)]
    assert point_mass.solution == pytest.approx(math.log(prior[0] / (prior[0] + prior[1])))


def test_a_seed_gives_its_own_numbers_and_always_the_same():
    assert len({problems(seed)[0].start for seed in SEEDS}) == len(SEEDS)
    # Released links depend on these draws.
    assert problems(1)[0].start.posterior == (0.1701, 0.4599, 0.3293, 0.0407)
    assert problems(1)[9].start.prior == (0.355, 0.145, 0.075, 0.425)


def test_all_work_fits_a_link_and_the_download_marks_it():
    settings = ExerciseSettings().at_shortcut(7)
    for number in range(len(EXERCISES)):
        settings = settings.turned_to(number)
        settings = replace(settings, checked=True, **right_answer(settings.problem))
    assert (
        link.decode(link.encode("exercises", settings), "exercises", ExerciseSettings) == settings
    )
    assert b"Solved: 10 of 10" in worksheet.work(settings)
    spoiled = worksheet.work(replace(settings.turned_to(2), typed="<b>")).decode()
    assert "Solved: 9 of 10" in spoiled
    assert "<b>" not in spoiled


def test_only_the_key_gives_answers():
    key, sheet = (html.unescape(page(3).decode()) for page in (worksheet.key, worksheet.sheet))
    for problem in problems(3):
        assert problem.explanation in key
        assert problem.explanation not in sheet


def test_a_claim_of_impossibility_gives_way_to_a_solved_board():
    solved = ExerciseSettings(scenario=problems(1)[0].solution, typed=IMPOSSIBLE, checked=True)
    hand_in = worksheet.work(solved).decode()
    assert "Solved: 1 of 10" in hand_in
    assert IMPOSSIBLE not in hand_in
