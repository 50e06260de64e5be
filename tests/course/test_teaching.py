"""Our lessons say what is true, in every state that their controls can reach."""

import json
import math
import re
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest

from tests.reference import ROOT
from tests.wording import assert_well_worded
from zviz.core.bounds.luck import LineSample
from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.finite.split import expected_risk
from zviz.course import board_steps as board
from zviz.course import lecture_steps as lecture
from zviz.course import view_steps as views
from zviz.course.length import minutes_of
from zviz.course.ours import OURS
from zviz.course.paper_steps import STOPS
from zviz.files import link
from zviz.kit.lessons.scenes import settings_at, staged
from zviz.topics.bounds import certificate, why
from zviz.topics.catalog import TOPICS
from zviz.topics.network import training, widths
from zviz.topics.split.numbered_steps import arrival
from zviz.topics.split.settings import SplitSettings

STEPS = list(dict.fromkeys(step for lesson in OURS.values() for step in lesson.steps))
WALKS = {}


def walks(step):
    """Marks the test that holds this step's words to its states, and those of the lecture's."""

    def register(test):
        WALKS[step.title] = test
        return test

    return register


def boards(step, answered=True):
    """The scenario that it opens on, and then some that its handles and its slider reach."""
    start = settings_at(step.address(answered=answered), TOPICS).shown
    controls, rng = set(step.named(answered=answered)["controls"]), np.random.default_rng(0)
    assert controls <= {"widths", "cuts", "first-slider", "symmetrize", "regroup", "play"}
    yield start
    if "regroup" in controls:
        yield from (replace(start, behaviors=each, risks=()) for each in product("ABCD", repeat=4))
    if "symmetrize" in controls:
        yield replace(start, posterior=tuple(start.split.symmetrized))
    for _ in range(200 if controls - {"symmetrize", "regroup", "play"} else 0):
        q, (width, *cuts) = start.split.q, rng.choice([0, 1, *rng.random(6)], 3)
        masses = np.array([width, 1 - width]) if "widths" in controls else q.masses
        shares = np.ravel([(cut, 1 - cut) for cut in cuts]) if "cuts" in controls else q.shares
        posterior = np.repeat(masses, 2) * shares
        if "first-slider" in controls:
            posterior = np.append(width, posterior[1:] * (1 - width) / posterior[1:].sum())
        yield replace(start, posterior=tuple(posterior))


def states(step):
    """The answer's numbers, by the values of its sliders, from the frames that a browser gets."""
    made = staged(step, TOPICS)
    grid = made.scene["pictures"][-1]["payload"]
    frames = json.loads(made.frames[grid["key"]])["frames"]
    joint = product(*(axis["values"] for axis in grid["axes"]))
    return {
        at if len(at) > 1 else at[0]: {each["name"]: float(each["value"]) for each in f["readouts"]}
        for at, f in zip(joint, frames, strict=True)
    }


def column(step, name):
    return [numbers[name] for numbers in states(step).values()]


def rises(values):
    return all(a < b for a, b in pairwise(values))


def test_every_step_shows_all_that_it_names_and_each_one_with_a_control_is_walked():
    for step in STEPS:
        made = staged(step, TOPICS)
        assert (made.scene["fault"], made.remarks, step.unseen) == ("", [], ""), step.title
        assert None not in step.named().values()
        is_walked = step.title in WALKS or step in STOPS.values()  # test_paper.py walks those
        assert is_walked or not any(p["shows"]["controls"] for p in made.scene["pictures"])
        # Words that send the reader to a control stand beside one.
        for answered, words in ((False, step.text), (True, step.answer)):
            if re.search(r"\b([Dd]rag|slider|Press)\b", words):
                assert step.named(answered=answered)["controls"], step.title


def test_the_course_explains_each_word_before_it_uses_it():
    said = " ".join(
        " ".join([step.text, step.question, *step.options, step.answer])
        for step in OURS["course"].steps
    )
    bold = re.findall(r"\*\*(.+?)\*\*", said)
    assert {"certificate", "prior", "fiber", "risk", "realization", "Q★", "parameter"} <= {*bold}
    for word in {*bold} - {"rule", "cut", "unit", "behavior", "Training", "Behavior selection"}:
        assert re.search(rf"(..)\b{word}(?!\w)", said)[1] == "**", word
    assert not re.search(r"\b(charge|shed|twin|claim|pay|price|cost|mass\b)", said)


def test_our_words_hold_in_both_themes_and_name_only_labels_that_are_on_show():
    named = []
    for step in STEPS:
        assert_well_worded(" ".join([step.text, step.question, step.answer, *step.replies]))
        for label in re.findall("labelled “(.+?)”", step.answer):
            *_, packed = staged(step, TOPICS).frames.values()
            assert label in [each.get("name") for each in json.loads(packed)["pool"]]
            named.append(label)
    assert named == ["true risk", "now"]


def test_each_question_of_ours_offers_guesses_and_answers_each_wrong_one():
    for step in (each for each in STEPS if each.asks):
        assert (
            [not each for each in step.replies]
            == [at == step.right for at in range(len(step.options))]
            != []
        )


@walks(views.WHY)
def test_a_best_fit_is_usually_lucky_and_a_large_sample_certifies_better():
    fits = [LineSample.drawn(10, seed).best_fit(0.05) for seed in range(200)]
    assert np.mean([fit.luck > 0 for fit in fits]) > 0.75
    assert np.mean([fit.true_risk > fit.certificate for fit in fits]) <= 0.05
    certificates = column(views.WHY, "classical-bound")
    assert rises(certificates[::-1])
    assert certificates[-1] < certificates[0] / 2


def test_each_student_has_one_mark_so_that_no_cross_lies_on_a_dot():
    settings = settings_at(views.WHY.address(), TOPICS)
    *_, passed, failed, wrong = why.VIEW.frame(settings).charts[0].moving
    places = [*passed.x, *failed.x, *wrong.x]
    assert len(wrong.x) > 0
    assert len(places) == len(set(places)) == settings.line_n


@walks(board.BARS)
def test_some_bar_is_negative_and_their_sum_is_not():
    for each in boards(board.BARS):
        assert min(np.subtract(each.posterior, each.prior)) < 0 < each.split.total


@walks(views.SEARCH)
def test_more_rules_weaken_the_guarantee():
    assert column(views.SEARCH, "total") == pytest.approx(np.log(list(states(views.SEARCH))))
    assert rises(column(views.SEARCH, "classical-bound"))


@walks(board.FIBERS)
def test_the_cuts_leave_the_risk_alone():
    reached = [*boards(board.FIBERS, False), *boards(board.FIBERS)]
    assert [each.posterior for each in reached[:2]] == [(0.6, 0, 0.4, 0), (0, 0.6, 0.4, 0)]
    assert np.ptp([expected_risk(each.split, each.fiber_risks) for each in reached]) < 1e-12


@walks(board.WIDTHS)
def test_selection_starts_small_and_grows_with_the_distance_of_the_widths():
    start, *others = (each.split for each in boards(board.WIDTHS))
    assert start.selection < 0.05 * start.total
    by_distance = sorted(others, key=lambda split: abs(split.q.masses[0] - 0.5))
    assert min(np.diff([split.selection for split in by_distance])) > -1e-12


@walks(board.CUTS)
def test_the_cuts_move_only_realization():
    before, after, *others = (s.split for s in (*boards(board.CUTS, False), *boards(board.CUTS)))
    assert after.realization < before.realization
    for each in (after, *others):
        assert each.selection == pytest.approx(before.selection)
        assert each.total == pytest.approx(each.selection + each.realization)


@walks(board.SIGN)
@walks(board.ENDING)
def test_z_is_never_positive():
    start, *others = boards(board.SIGN)
    assert start.split.z_information < 0  # so that there is an orange area to speak of
    for each in (start, *others, *boards(board.SIGN, False), *boards(board.ENDING, False)):
        assert each.split.z_information == pytest.approx(each.split.selection - each.split.total)
        assert each.split.z_information <= 0


@walks(board.STAR)
def test_any_other_cut_costs_more_than_the_priors():
    (asked,), (start, *others) = boards(board.STAR, False), boards(board.STAR)
    assert start == asked
    star = replace(asked, posterior=tuple(asked.split.symmetrized))
    elsewhere = [each for each in others if each.posterior != pytest.approx(star.posterior)]
    assert min(each.split.total for each in (asked, *elsewhere)) > star.split.total
    selections = [each.split.selection for each in boards(board.STAR)]
    assert selections == pytest.approx([star.split.selection] * len(selections))


def test_the_boards_without_controls():
    def splits(step):
        return [next(boards(step, answered)).split for answered in (False, True)]

    before, after = splits(board.CONFIGURATIONS)
    assert before.total == 0 < after.total
    before, after = splits(board.BOUND)
    tightened = pac_bayes_bound(empirical_risk=0.1, kl=after.total, n=100, delta=0.05)
    assert f"at most {math.ceil(1000 * tightened) / 1000}" in board.BOUND.answer
    assert before.realization < 1


@walks(board.MAP)
def test_regrouping_swaps_the_parts_and_never_changes_the_whole():
    before, after, *others = (s.split for s in (*boards(board.MAP, False), *boards(board.MAP)))
    assert after.selection == before.realization > 0.9 * before.total
    assert {each.total for each in (after, *others)} == {before.total}


@walks(lecture.INFINITE)
def test_symmetrizing_makes_the_total_finite():
    start, star = (each.split for each in boards(lecture.INFINITE))
    assert (start.total, star.total) == (math.inf, pytest.approx(start.selection))


@walks(lecture.PERCEPTRONS)
def test_the_prior_on_perceptrons_is_even_over_weights_only():
    settings = settings_at(lecture.PERCEPTRONS.address(), TOPICS)
    space, end = settings.finite_space, settings.revised(strength=1).finite_space
    assert np.ptp(space.prior) == 0 < np.ptp(space.split.p.masses)
    favored = end.split.q.masses.argmax()
    assert f"belief to {end.label(favored)}." in lecture.PERCEPTRONS.answer
    assert end.split.selection == pytest.approx(-math.log(end.split.p.masses[favored]))


@walks(views.IDLE)
def test_leaving_out_realization_helps_small_samples_most():
    gain = {n: s["classical-bound"] - s["behavior-bound"] for n, s in states(views.IDLE).items()}
    assert min(gain.values()) > 0
    assert min(each for n, each in gain.items() if 12 <= n <= 60) > 0.1
    assert gain[10**6] < 0.001
    asked, answered = (settings_at(views.IDLE.address(answered=a), TOPICS) for a in (False, True))
    assert certificate.frame(answered).readouts[-1].value == pytest.approx(math.log(8000))
    assert asked.finite_space.split.realization == pytest.approx(math.log(8000))
    assert set(asked.finite_space.split.partition.sizes) == {8000}


def test_the_lecture_has_words_of_its_own_and_the_course_has_a_picture_on_nearly_every_screen():
    def words(key):
        return {text for step in OURS[key].steps for text in (*step.parts, step.answer) if text}

    assert not words("lecture") & (words("course") | words("split"))
    steps = OURS["course"].steps
    assert sum(len(step.parts) + step.asks for step in steps) <= 35
    assert max(len(step.parts) for step in steps if not step.pictures) == 1


def test_the_chain_rule_is_worked_on_the_column_that_changed():
    before, after = (next(boards(lecture.CHAIN, answered)) for answered in (False, True))
    assert np.argmax(after.posterior) == 0
    assert after.posterior[1] == pytest.approx(before.posterior[0] / 4)
    assert after.split.selection == pytest.approx(before.split.selection)
    assert after.split.realization < before.split.realization


def test_the_readme_gives_the_courses_length():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert f"{minutes_of(OURS['course'])}-minute course" in readme


@walks(views.SHUFFLE)
def test_no_order_moves_the_function():
    assert len(states(views.SHUFFLE)) == 24
    assert max(column(views.SHUFFLE, "change")) < 1e-12


@walks(views.LINES)
def test_each_slider_moves_one_term():
    for (first, a), (second, b) in product(states(views.LINES).items(), repeat=2):
        if first[1] == second[1]:
            assert a["selection"] == pytest.approx(b["selection"], abs=1e-6)
        if first[0] == second[0]:
            assert a["realization"] == pytest.approx(b["realization"], abs=1e-6)
    assert min(np.ptp(column(views.LINES, term)) for term in ("selection", "realization")) > 1


@walks(views.TRAINED)
def test_the_network_gains_at_every_step():
    assert settings_at(views.TRAINED.address(), TOPICS).width == 16
    assert all(s["behavior-bound"] < s["classical-bound"] for s in states(views.TRAINED).values())


def test_the_networks_kl_starts_large_rises_and_ends_lower_with_some_order_favored_throughout():
    settings = settings_at(views.TRAINED.address(), TOPICS)
    frames = map(training.frame, training.VIEW.sliders[0].sweep(settings))
    totals, proven = np.transpose([[each.value for each in f.readouts[:2]] for f in frames])
    assert rises(totals[:4])
    assert 50 < totals[-1] < totals[0]
    # Flipping the signs of the 16 units could explain this much, and only orders the rest.
    assert min(proven) > 16 * math.log(2)


@walks(views.BREAK)
def test_a_thousand_coins_break_the_cheat():
    assert states(views.BREAK)[1000]["cheat-misses"] > 3 * 50


@walks(lecture.COVERAGE)
def test_the_bound_misses_far_less_often_than_it_may():
    for delta, numbers in states(lecture.COVERAGE).items():
        assert numbers["behavior-misses"] < 1000 * delta / 10


@walks(lecture.COUNT)
def test_an_order_costs_log_h_factorial():
    for units, numbers in states(lecture.COUNT).items():
        assert numbers["realization"] == pytest.approx(math.lgamma(units + 1))
        assert numbers["behavior-bound"] < numbers["classical-bound"]


@walks(lecture.OVERLAP)
def test_overlap_lowers_realization():
    lower = column(lecture.OVERLAP, "lower")
    assert max(np.diff(lower)) <= 1e-12
    assert (lower[0], lower[-1]) == pytest.approx((math.log(2), 0), abs=0.01)


@walks(lecture.OPEN)
def test_merging_lowers_selection_and_may_cost_fit():
    assert max(np.diff(column(lecture.OPEN, "selection"))) <= 1e-12
    assert np.ptp(column(lecture.OPEN, "empirical-risk")) > 0


def test_spare_units_still_weaken_the_guarantee():
    two, *others = widths._certificates(settings_at(lecture.WIDTHS.address(), TOPICS))
    assert two.checkpoint.test_risk > 10 * others[0].checkpoint.test_risk
    for name in ("symmetry", "remainder", "behavior_bound"):
        assert rises([getattr(each, name) for each in others])
    assert all(each.behavior_bound < each.classical_bound for each in (two, *others))


@pytest.mark.parametrize("number", range(1, 9))
def test_a_typed_step_opens_its_board_and_keeps_the_one_before(number):
    own = SplitSettings(scenario=replace(SplitSettings().scenario, posterior=(1, 0, 0, 0)))
    own = replace(own, unit="bits")
    query, set_aside = arrival({"s": link.encode("split", own), "step": str(number)})
    there = link.decode(query.pop("s"), "split", SplitSettings)
    example = next(boards(OURS["split"].steps[number - 1], False))
    assert (there.scenario, there.unit) == (example, "bits")
    assert query == {"lesson": "split", "stop": str(number), "answer": ""}
    assert link.decode(set_aside["s"], "split", SplitSettings) == own
