"""A lecturer's own exercises: how they are read, judged, set and marked."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import rel_entr

from tests.own_tasks import LOWER, SPAM, STAR, WITHIN, finding, goal, hand_in
from tests.topics.hand_ins import DATA, rows_in
from zviz.course.lesson import Lesson, Step
from zviz.course.task import Task
from zviz.files import link
from zviz.kit.lessons.scenes import staged
from zviz.offline.export import web_page
from zviz.space.examples import EXAMPLES
from zviz.space.presets import H1, PRESETS
from zviz.topics.build.setting import check_form, opening_for
from zviz.topics.build.settings import BuildSettings
from zviz.topics.catalog import TOPICS
from zviz.topics.exercises.command import mark
from zviz.topics.exercises.marked import Marked, among_the_class
from zviz.topics.exercises.marking import marks_of

LESSON = Lesson("Spam", (Step("Lower it", task=LOWER), Step("Inside", task=WITHIN)), "spam")
EASIER = goal("cuts", ("realization", "at most", 0.46), id=1001)
HALF_DONE = replace(SPAM, posterior=(0.6, 0, 0.2, 0.2))


def said(task, **changes):
    return Task.from_json(task).verdict_on({"scenario": replace(SPAM, **changes).to_json()})["text"]


def test_conditions_agree_with_an_oracle_on_seeded_boards():
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(300):
        q = rng.dirichlet(np.ones(4))
        widths = q.reshape(2, 2).sum(axis=1)
        total, selection = rel_entr(q, 0.25).sum(), rel_entr(widths, 0.5).sum()
        true = {"total": total, "selection": selection, "realization": total - selection}
        true["risk"] = widths @ (0.2, 0.1)
        name, value = rng.choice([*true]).item(), rng.uniform(0, 0.4)
        miss = true[name] - value
        holds = {"at most": miss <= 0.05, "at least": miss >= -0.05, "equal to": abs(miss) <= 0.05}
        for relation, expected in holds.items():
            task = Task.drafted(goal("posterior", (name, relation, value, 0.05)))
            verdicts.append(task.verdict_on({"scenario": {"posterior": q.tolist()}})["solved"])
            assert verdicts[-1] == expected
    assert 0.3 < np.mean(verdicts) < 0.7


def test_only_the_named_part_may_change():
    lowered, evened = ("realization", "at most", 0.1), ("selection", "at most", 0.001)
    assert said(goal("cuts", lowered), posterior=STAR.posterior) == "✓ Solved."
    assert "widths must stay" in said(goal("cuts", lowered), posterior=SPAM.prior)
    assert said(goal("widths", evened), posterior=(0.5, 0, 0.375, 0.125)) == "✓ Solved."
    assert "cuts must stay" in said(goal("widths", evened), posterior=SPAM.prior)
    assert said(goal("prior", lowered), prior=SPAM.posterior) == "✓ Solved."
    assert "posterior must stay" in said(goal("prior", lowered), posterior=SPAM.prior)
    assert "prior must stay" in said(goal("posterior", lowered), prior=SPAM.posterior)
    assert said(goal("behaviors", lowered), behaviors=tuple("ABCD"), risks=()) == "✓ Solved."
    regrouped = {"behaviors": tuple("ABCD"), "risks": ()}
    assert not said(goal("posterior", lowered), **regrouped).startswith("✓")


def test_an_answer_cannot_bring_its_own_risks():
    task = goal("widths", ("risk", "at most", 0.11))
    cheaper = {"risks": (("Eager", 0), ("=Cautious", 0))}
    assert said(task, **cheaper) == "Not yet. The risk of Q is 0.160, and must be at most 0.11."


def test_an_infinite_term_is_large_and_an_undefined_one_meets_nothing():
    no_b = (0.5, 0.5, 0, 0)
    assert said(goal("prior", ("total", "at least", 9)), prior=no_b) == "✓ Solved."
    for relation, value in (("at least", 9), ("at most", 0.1)):
        assert "undefined" in said(goal("prior", ("realization", relation, value)), prior=no_b)


@pytest.mark.parametrize(
    ("asked", "key"),
    [
        (("total",), "0.6 ln 2.4 + 0.3 ln 1.2 + 0.1 ln 0.4"),
        (("selection",), "0,0201 nats"),
        (("realization",), "0.468"),
        (("risk",), "16%"),
        (("mass", "=Cautious"), "2/5"),
        (("within", "Eager"), "KL = ln(2)"),
    ],
)
def test_a_number_is_judged_from_the_board_and_is_not_in_what_students_get(asked, key):
    task = Task.from_json(finding(*asked))
    assert task.verdict_on({"typed": key})["solved"]
    assert "too high" in task.verdict_on({"typed": "0.9"})["text"]
    assert not task.verdict_on({"typed": "impossible"})["solved"]
    scene = staged(Step(task=task), TOPICS).scene
    assert scene["pictures"][0]["shows"]["numbers"] == []
    assert bool(scene["pictures"][0]["shows"]["pictures"]) == (asked[0] != "mass")
    if asked[0] not in ("mass", "risk"):
        assert f"{task.exercise.solution:.9f}"[:5] not in json.dumps(scene)


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        ("cuts", "needs a board"),
        (goal("cuts", ("realization", "at most", 0.5)), "already meets this goal"),
        (goal("cuts"), "1 to 3 conditions"),
        (goal("cuts", *[("total", "at most", 0.1)] * 4), "1 to 3 conditions"),
        (goal("names", ("total", "at most", 0.1)), "no part to change “names”"),
        (goal("cuts", ("z", "at most", 0.1)), "no number “z”"),
        (goal("cuts", (["total"], "at most", 0.1)), "no number"),
        (goal("cuts", ("total", "below", 0.1)), "no relation “below”"),
        (goal("cuts", ("total", "at most", -1)), "from 0 to 1,000, not"),
        (goal("cuts", ("total", "at most", math.nan)), "from 0 to 1,000, not"),
        (goal("cuts", ("total", "equal to", 0.1, 0)), "A tolerance must be"),
        (goal("cuts", ("total", "at most", 0.1), id=3), "An exercise's id"),
        (goal("widths", ("risk", "at most", 0.1), board=H1), "“A” has no risk"),
        (goal("behaviors", ("risk", "at most", 0.1)), "while the map changes"),
        (finding("mass", "Lazy"), "no fiber “Lazy”"),
        (finding("total", board=PRESETS["infinite"].scenario), "the whole KL is ∞"),
        (finding("within", "B", board=PRESETS["empty"].scenario), "is undefined"),
    ],
)
def test_a_bad_task_is_named_and_its_step_keeps_its_words(task, cause):
    step = Step.from_json({"title": "Mine", "task": task})
    assert (step.title, step.task) == ("Mine", None)
    assert step.fault.startswith("Its exercise cannot be set.")
    assert cause in step.fault


@pytest.mark.parametrize("start", [*PRESETS, *EXAMPLES])
def test_the_form_opens_on_a_task_that_works_or_says_that_the_space_is_too_large(start):
    settings = BuildSettings().started_from(start)
    if len(settings.finite_space) > 48:
        with pytest.raises(ValueError, match="up to 48 configurations, and this space has"):
            opening_for(settings)
        return
    found = opening_for(settings)
    task, solution = Task.from_json(found["task"]), found["opening"]["sent"]["solution"]
    assert task.board == settings.shown
    assert not task.verdict_on({})["solved"]
    assert task.verdict_on({"scenario": solution, "typed": task.exercise.key})["solved"]


def test_a_goal_can_be_added_only_once_it_is_solved():
    sent = opening_for(BuildSettings().holding(SPAM))["opening"]["sent"]
    unsolved = check_form({**sent, "solution": None})
    assert "task" not in unsolved
    assert unsolved["say"].startswith("Solve it once here")
    sent["form"]["conditions"][0]["value"] = "one"
    with pytest.raises(ValueError, match="“one” is not a number"):
        check_form(sent)
    with pytest.raises(ValueError, match="does not know"):
        check_form({**sent, "form": {"kind": "goal", "change": "cuts", "conditions": [1]}})


def test_the_frozen_lesson_opens_whole_from_its_file_and_from_a_link():
    frozen = (DATA / "lesson-v4.json").read_bytes()
    lesson = Lesson.from_file(frozen)
    assert json.loads(lesson.to_file())["steps"] == json.loads(frozen)["steps"]
    assert [step.task for step in lesson.steps[:2]] == [LOWER, WITHIN]
    assert staged(lesson.steps[2], TOPICS).scene["pictures"][0]["quotes"] == ["total"]
    assert link.decode(link.encode("lessons", lesson), "lessons", Lesson) == lesson


def test_two_different_tasks_cannot_share_an_id():
    steps = (Step(task=LOWER), Step("Easier", task=Task.from_json(EASIER)))
    with pytest.raises(ValueError, match="Step 2, “Easier”, has the “id” of another"):
        web_page("", Lesson(steps=steps), TOPICS, lambda *_: None)


@pytest.fixture
def marked(tmp_path, capsys):
    def run(hand_ins, *options):
        for name, data in hand_ins.items():
            (tmp_path / f"{name}.json").write_bytes(data)
        assert mark([str(tmp_path / "*.json"), "-o", str(tmp_path / "marks.csv"), *options]) == 0
        return {row["name"]: row for row in rows_in((tmp_path / "marks.csv").read_bytes())}

    return run


def cells(row):
    return [row[name] for name in ("task: Lower it", "task: Inside", "solved", "undecided")]


def test_the_frozen_hand_in_is_judged_with_no_other_file(marked):
    (row,) = marked({"a": (DATA / "homework-v2.json").read_bytes()}).values()
    assert (cells(row), row["out_of"], row["note"]) == (["1", "1", "2", "0"], "2", "")


def test_an_edited_task_goes_unmarked_until_it_is_accepted_or_overridden(marked, tmp_path):
    hand_ins = {
        "a": hand_in("Ana"),
        "b": hand_in("Bruno", HALF_DONE, "0.5"),
        "c": hand_in("Chiara", HALF_DONE, "about two thirds", EASIER),
    }
    rows = marked(hand_ins)
    assert [*map(cells, rows.values())] == [list("1120"), list("0000"), ["", "0", "0", "2"]]
    note, code = rows["Chiara"]["note"], Task.from_json(EASIER).code
    assert f"goes unmarked until you accept it, by its code {code}" in note
    assert "at most 0.46 nats. Most of the class has:" in note
    assert "The key has 0.6931." in note
    accepted = marked({}, "--accept", code)["Chiara"]
    assert cells(accepted) == list("1011")
    assert "You accepted its exercise “Lower it”. It asks:" in accepted["note"]
    (hers := tmp_path / "lesson.json").write_bytes(LESSON.to_file())
    overridden = marked({}, "--lesson", str(hers))
    assert [*map(cells, overridden.values())] == [list("1120"), list("0000"), list("0001")]
    assert "Its exercise “Lower it” differs from yours" in overridden["Chiara"]["note"]


def test_a_task_has_no_majority_in_a_tie_or_by_one_students_many_files():
    files = [hand_in("Ana"), *[hand_in("Chiara", lower=EASIER)] * 3]
    marks = among_the_class(marks_of((f"{at}.json", each) for at, each in enumerate(files)))
    assert [each.waiting for each in marks] == [[1001]] * 4
    assert [each.solved for each in marks] == [[1002]] * 4
    assert [Marked.from_json(json.loads(json.dumps(each))) for each in marks] == marks


def test_a_task_that_was_edited_until_nothing_is_left_to_do_counts_as_0(marked):
    free = goal("cuts", ("realization", "at most", 9), id=1001)
    row = marked({"a": hand_in("Ana", SPAM, lower=free)})["Ana"]
    assert cells(row) == list("0110")
    assert "Its exercise “Lower it” is damaged" in row["note"]


def test_rejecting_a_copy_under_another_id_leaves_the_classs_own_task_alone():
    padded = json.loads(hand_in("Chiara"))
    padded["answers"].append({**padded["answers"][1], "exercise": 5555})
    files = [hand_in("Ana"), hand_in("Bruno"), json.dumps(padded).encode()]
    marks = among_the_class(marks_of((f"{at}.json", each) for at, each in enumerate(files)))
    assert [each.waiting for each in marks] == [[], [], [5555]]
    judged = [each.with_standing(marks[2].own[2].code, "R") for each in marks]
    assert [each.solved for each in judged] == [[1001, 1002]] * 3


def test_an_author_hears_that_one_step_shows_anothers_answer_or_repeats_it():
    asked = [("total",), ("risk",), ("mass", "Eager"), ("within", "Eager")]
    tasks = [LOWER, *(Task.from_json(finding(*each)) for each in asked), LOWER]
    tasks.append(Task.from_json(finding("total", board=STAR)))
    lesson = Lesson(steps=tuple(Step(task=each) for each in tasks))
    assert web_page("", lesson, TOPICS, lambda *_: None)[1] == [
        "Step 2 asks for a number that step 1 shows. Set it on another board.",
        "Step 4 asks for a number that step 1 shows. Set it on another board.",
        "Step 6 repeats step 1's exercise, so the two share an answer and a mark.",
    ]
    assert "in nats, and not in bits" in WITHIN.verdict_on({"typed": "1 bit"})["text"]
