import hashlib
import html
import json
import math
import random
import re
from collections import defaultdict
from dataclasses import replace
from itertools import permutations, product
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.topics.hand_ins import ROUTE, right_answer
from zviz.course.exercise import IMPOSSIBLE
from zviz.files import link
from zviz.space.scenario import Scenario
from zviz.topics.exercises import printing
from zviz.topics.exercises.problems import EXERCISES, problems
from zviz.topics.exercises.settings import (
    MAX_ANSWER_LENGTH,
    MAX_NAME_LENGTH,
    Attempt,
    ExerciseSettings,
)
from zviz.topics.exercises.tasks import exercise_board

SEEDS = range(60)
SAVING, EARNING, COPIES, MAP = range(10, 14)
GRID = list(product((1, 2, 3), repeat=2))


def given(pattern, text):
    return float(re.search(pattern.replace("#", r"(\d+(?:\.\d+)?)"), text)[1])


def kl(q, p):
    return sum(a * math.log(a / b) for a, b in zip(q, p, strict=True) if a)


def root(divergence, n):
    return math.sqrt((divergence + math.log(2 * math.sqrt(n) / 0.05)) / (2 * n))


def address_in(hand_in):
    target, text = re.search(r'<a href="(.*?)">(.*?)</a>', hand_in).groups()
    assert target == text
    return html.unescape(target)


def reopened(hand_in):
    (token,) = parse_qs(urlsplit(address_in(hand_in)).query)[link.PARAMETER]
    return link.decode(token, "exercises", ExerciseSettings)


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
        elif isinstance(problem.solution, Scenario):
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
        (dearest, {"posterior": (width, 0, 1 - width, 0)}, "even larger realization"),
        (infinite, {"prior": (0, 0, 0.5, 0.5)}, "Selection is ∞ too"),
        (swap, {"behaviors": tuple("ABBA")}, "selection term"),
    ]:
        assert objection in problem.objection(replace(problem.start, **change), "")


def test_typed_solutions_by_the_textbook_formula():
    by_hand, point_mass = (each for each in problems(5)[:SAVING] if each.wants_number)
    a = sum(by_hand.start.posterior[:2])
    assert by_hand.solution == pytest.approx(a * math.log(2 * a) + (1 - a) * math.log(2 - 2 * a))
    prior = [float(each) for each in re.findall(r"= (0\.\d+)", point_mass.task)]
    assert point_mass.solution == pytest.approx(math.log(prior[0] / (prior[0] + prior[1])))


def test_the_fall_of_the_certificate_follows_from_the_numbers_in_its_task():
    for seed in range(300):
        problem = problems(seed)[SAVING]
        n, total, selection = (
            given(each, problem.task) for each in ("n = #", "KL of #", "of which #")
        )
        q, p = problem.start.posterior, problem.start.prior
        assert total == pytest.approx(kl(q, p), abs=5.1e-4)
        assert selection == pytest.approx(kl((sum(q[:2]), sum(q[2:])), (0.5, 0.5)), abs=5.1e-4)
        fall = root(total, n) - root(selection, n)
        assert problem.objection(problem.start, f"{fall:.3f}") is None
        for wrong in (0, fall + 0.002, math.sqrt((total - selection) / (2 * n))):
            assert problem.objection(problem.start, str(wrong))


def test_a_certificate_is_earned_exactly_when_the_formula_says_so():
    for seed in range(150):
        problem = problems(seed)[EARNING]
        patterns = ("risk of #", "B has #", "at most #", "n = #")
        risk_a, risk_b, target, n = (given(each, problem.task) for each in patterns)
        prior, certificates = problem.start.prior, {}
        for percent in range(50, 101, 2):
            a = percent / 100
            q = tuple(2 * p * width for p, width in zip(prior, (a, a, 1 - a, 1 - a), strict=True))
            certificates[a] = a * risk_a + (1 - a) * risk_b + root(kl(q, prior), n)
            # Without the risks, which a link could have changed.
            objection = problem.objection(replace(problem.start, posterior=q, risks=()), "")
            assert (objection is None) == (certificates[a] <= target)
            if objection:
                assert 0 <= given("is #", objection) - certificates[a] < 0.001
        assert min(certificates[0.5], certificates[1]) > target
        best = min(certificates, key=certificates.get)
        assert given("about #", problem.explanation) == pytest.approx(best, abs=0.016)


def test_copies_are_counted_and_the_board_is_the_case_of_two_units():
    for seed in SEEDS:
        problem = problems(seed)[COPIES]
        units, used = (int(given(each, problem.task)) for each in ("with # different", "in only #"))
        copies = math.prod(range(2, 2 * units + 1, 2))
        assert problem.solution == pytest.approx(math.log(copies / used))
        assert f"log({copies:,}/{used})" in problem.explanation
        assert problem.start.split.realization == pytest.approx(math.log(8 / used))
    signed = product(permutations("uv"), product("+−", repeat=2))
    assert set(problem.start.names) == {f"{s}{x}, {t}{y}" for (x, y), (s, t) in signed}


FORMULAS = {
    "2*(b + a)": lambda a, b: a + b,
    "b - a": lambda a, b: b - a,
    "(a - b)^2": lambda a, b: (a - b) ** 2,
    "a if a > b else b": max,
    "-min(a, b)/3": min,
    "(a + b + 1) % 3": lambda a, b: (a + b + 1) % 3,
    "a*b": lambda a, b: a * b,
    "10*a + b": lambda a, b: (a, b),
    "a >= b": lambda a, b: a >= b,
    "7": lambda a, b: 7,
}


def test_a_formula_is_right_if_it_groups_exactly_the_equal_masses():
    for seed in SEEDS:
        problem, accepted = problems(seed)[MAP], 0
        assert problem.start.names == tuple(f"a={a} b={b}" for a, b in GRID)
        fewest = len(set(problem.start.posterior))
        assert given("only #", problem.task) == fewest
        for formula, value in FORMULAS.items():
            fibers = defaultdict(set)
            for point, mass in zip(GRID, problem.start.posterior, strict=True):
                fibers[value(*point)].add(mass)
            objection = problem.objection(problem.start, formula)
            if any(len(masses) > 1 for masses in fibers.values()):
                assert given("Z is −#", objection) > 0
            elif len(fibers) > fewest:
                assert f"with {len(fibers)} behaviors" in objection
            else:
                assert objection is None
                accepted += 1
        assert accepted == 1


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(" ", "Type a formula"), ("a + c", "“c”"), ("a +", "behavior"), ("1/(a - b)", "zero")],
)
def test_a_mistake_in_a_formula_is_named_and_leaves_the_opening_board(typed, cause):
    settings = ExerciseSettings().turned_to(MAP)
    assert cause in settings.problem.objection(settings.scenario, typed)
    board = exercise_board(replace(settings, typed=typed))
    assert board["view"]["behaviors"] == settings.problem.start.behaviors


def test_the_board_is_the_tasks_own_and_follows_a_formula():
    for number, problem in enumerate(problems(1)):
        board = exercise_board(ExerciseSettings().turned_to(number))
        json.dumps(board, allow_nan=False)
        assert board["settings"]["scenario"] == problem.start.to_json()
        assert board["options"]["veiled"] == problem.veiled
    # These settings still hold the first exercise's board.
    board = exercise_board(ExerciseSettings(exercise=MAP, typed="a*b"))
    assert board["view"]["behaviors"] == tuple(str(a * b) for a, b in GRID)


def test_a_seed_gives_its_own_numbers_and_always_the_same():
    assert len({problems(seed)[0].start for seed in SEEDS}) == len(SEEDS)
    # Released links depend on these draws.
    assert problems(1)[0].start.posterior == (0.1701, 0.4599, 0.3293, 0.0407)
    assert problems(1)[9].start.prior == (0.355, 0.145, 0.075, 0.425)
    drawn = [
        (
            [round(mass, 9) for mass in problem.start.prior + problem.start.posterior],
            round(problem.solution, 9) if problem.wants_number else None,
            sorted(re.findall(r"(?:at most|at least|n =) (\d+(?:\.\d+)?)", problem.task)),
        )
        for seed in SEEDS
        for problem in problems(seed)
    ]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:12] == "e82f882b393d"


def test_all_work_fits_a_link_and_the_download_marks_it():
    settings = ExerciseSettings().at_shortcut(7)
    for number in range(len(EXERCISES)):
        settings = settings.turned_to(number)
        settings = replace(settings, checked=True, **right_answer(settings.problem))
    hand_in = printing.work(settings, ROUTE).decode()
    assert reopened(hand_in) == settings
    assert "Solved: 14 of 14" in hand_in
    spoiled = printing.work(replace(settings.turned_to(2), typed="<b>"), ROUTE).decode()
    assert "Solved: 13 of 14" in spoiled
    assert "<b>" not in spoiled


def test_the_longest_work_that_the_page_can_make_fits_the_link():
    stream = random.Random(0)

    def noise(length):
        return "".join(chr(stream.randrange(0x20000, 0x2A000)) for _ in range(length))

    settings = ExerciseSettings(name=noise(MAX_NAME_LENGTH)).at_shortcut(999_999_999)
    for number in range(len(EXERCISES)):
        settings = replace(settings.turned_to(number), checked=True)
        if settings.problem.wants_typing:
            settings = replace(settings, typed=noise(MAX_ANSWER_LENGTH))
        else:
            p, q = ([stream.random() for _ in range(4)] for _ in "pq")
            prior, posterior = (tuple(mass / sum(each) for mass in each) for each in (p, q))
            board = replace(settings.scenario, prior=prior, posterior=posterior)
            settings = replace(settings, scenario=board, typed=IMPOSSIBLE)
    hand_in = printing.work(settings, ROUTE).decode()
    assert len(address_in(hand_in)) < link.MAX_LINK_LENGTH
    assert reopened(hand_in) == settings


def test_work_too_large_for_a_link_is_still_handed_in():
    stream = random.Random(0)
    names = ("".join(chr(stream.randrange(0x4E00, 0x9000)) for _ in range(120)) for _ in range(56))
    start = problems(1)[0].start
    boards = (replace(start, names=tuple(next(names) for _ in range(4))) for _ in EXERCISES)
    hand_in = printing.work(ExerciseSettings(set_aside=tuple(map(Attempt, boards))), ROUTE)
    assert b"too large for a link" in hand_in


@pytest.mark.parametrize("name", ['<b>O\'Neil</b> & "Co"', "علی\u200cرضا", "山田\u3000花子"])
def test_a_name_stays_text_across_exercises(name):
    settings = replace(ExerciseSettings().at_shortcut(9), name=name).turned_to(MAP).turned_to(1)
    hand_in = printing.work(settings, ROUTE).decode()
    assert html.escape(name) in hand_in
    assert "<b>" not in hand_in
    assert reopened(hand_in).name == name
    assert not settings.has_work


def test_only_the_key_gives_answers():
    key, sheet = (html.unescape(page(3).decode()) for page in (printing.key, printing.sheet))
    for problem in problems(3):
        assert problem.explanation in key
        assert problem.explanation not in sheet


def test_a_claim_of_impossibility_gives_way_to_a_solved_board():
    solved = ExerciseSettings(scenario=problems(1)[0].solution, typed=IMPOSSIBLE, checked=True)
    hand_in = printing.work(solved, ROUTE).decode()
    assert "Solved: 1 of 14" in hand_in
    assert IMPOSSIBLE not in hand_in


def test_a_number_may_be_typed_as_a_formula():
    problem = replace(problems(1)[2], solution=math.log(0.43))
    for typed in ("ln(0.43)", "log 43 - 2 ln 10", "-0,844", "ln(43/100)", "ln(43 · 3!/600)"):
        assert problem.objection(problem.start, typed) is None
    assert "ambiguous" in problem.objection(problem.start, "ln 43/100")
    assert "logarithm of 0" in problem.objection(problem.start, "ln(0)")
