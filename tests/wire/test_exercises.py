import html
import json
import re

from tests.catalog import link_to
from tests.reference import released_storage
from tests.topics.hand_ins import rows_in
from zviz.space.scenario import Scenario
from zviz.text import probability
from zviz.topics.exercises.problems import EXERCISES, problems
from zviz.topics.exercises.settings import ExerciseSettings


def solve(tab, problem):
    if problem.solution is None:
        return tab.press("It is impossible")
    if isinstance(problem.solution, str):
        tab.fill("Your answer", problem.solution)
    elif not isinstance(problem.solution, Scenario):
        tab.fill("Your answer", f"{problem.solution:.3f}")
    elif problem.edits == "behaviors":
        for name, behavior in zip(problem.start.names, problem.solution.behaviors, strict=True):
            tab.choose(f"Behavior of {name}", behavior)
    else:
        printed = [float(probability(mass)) for mass in getattr(problem.solution, problem.edits)]
        tab.set_masses([mass / sum(printed) for mass in printed], problem.edits)
    return tab.press("Check")


def test_all_in_a_row_by_their_buttons_and_the_link_in_the_hand_in(visit):
    tab = visit("/Exercises?seed=4711")
    tab.press("It is impossible")
    assert "Not yet. It can be done" in tab.messages[0]
    for number, problem in enumerate(problems(4711), 1):
        assert f"{number}. {problem.title}" in tab.text
        # Where P and Q are the givens, no drag can take them off the screen.
        assert tab.payload("board")["options"]["frozen"] != problem.has_sliders
        solve(tab, problem)
        assert "✓ Solved" in tab.messages[0]
        if number < len(EXERCISES):
            tab.press("Next exercise")
    tab.choose("Exercise", "3. Selection by hand ✓")
    assert "<h1>3. Selection" in tab.markup
    tab.type_in("Your name", "Zoë <Ng>")
    hand_in = html.unescape(tab.download("Download my work").decode())
    assert "Zoë <Ng>" in hand_in
    assert "Solved: 14 of 14" in hand_in
    assert hand_in.count("Answer given: impossible") == 1
    teacher = visit(re.search('href="(.*?)"', hand_in)[1])
    assert teacher.value("Your name") == "Zoë <Ng>"
    assert html.unescape(teacher.download("Download my work").decode()) == hand_in


def test_the_board_follows_a_typed_formula(visit):
    settings = ExerciseSettings().turned_to(len(EXERCISES) - 1)
    tab, total = visit(link_to("/Exercises", "exercises", settings)), settings.scenario.split.total
    tab.type_in("Your answer", "10*a + b")
    tab.assert_readouts(selection=total, realization=0)
    history = tab.payload("board")["options"]["epoch"]
    tab.fill("Your answer", "a + c")
    tab.press("Check")
    assert "“c”" in tab.messages[0]
    tab.assert_readouts(selection=0, realization=total)
    assert tab.payload("board")["options"]["epoch"] != history  # Undo cannot take back a formula


def test_a_seed_can_be_added_to_any_address(visit):
    tab = visit("/Exercises")
    tab.set_masses([0.25] * 4)
    tab.press("Next exercise")
    worked = tab.address
    assert "s=1." in worked
    for ending, seed in [("?seed=7", 7), ("&seed=8", 8)]:
        tab.open(worked + ending)
        tab.assert_masses(problems(seed)[0].start.posterior)
        assert tab.messages == []
    tab.set_masses([0.1, 0.2, 0.3, 0.4])
    tab.enter("Seed", 9)
    assert "You also have work on the seeds 1, 8." in tab.text
    tab.go_back()
    tab.assert_masses([0.1, 0.2, 0.3, 0.4])


def test_back_erases_no_answer_and_the_class_link_asks_who_it_is(visit):
    ana = visit("/Exercises?seed=7")
    ana.type_in("Your name", "Ana")
    ana.choose("Exercise", "3. Selection by hand")
    solve(ana, problems(7)[2])
    assert not ana.linked.is_personal
    ana.go_back()
    assert "<h1>1. " in ana.markup
    ana.choose("Exercise", "3. Selection by hand ✓")
    assert "✓ Solved" in ana.text

    ben = ana.another("/Exercises?seed=7")
    assert "Continue as “Ana”, or start afresh?" in ben.text
    ben.press("Start afresh")
    assert ben.value("Your name") == ""
    ben.type_in("Your name", "Ben")
    ben.press("Let another student work")
    ben.press("Continue as Ana")
    assert b"Solved: 1 of 14" in ben.download("Download my work")

    ben.open(link_to("/Exercises", "exercises", ExerciseSettings(name="Cleo").turned_to(2)))
    ben.type_in("Your answer", "9")
    ben.press("Go to my own worksheet")
    assert (ben.value("Your name"), ben.value("Your answer")) == ("Ana", "")
    ben.press("Clear this browser")
    ben.press("Clear everything")
    assert (ben.kept, ben.value("Your name")) == ({}, "")


def test_released_marks_outlast_a_reload(visit):
    tab = visit("/Exercises")
    tab.kept_by_tab["tab/marks"] = released_storage("-class")["zviz/1/tab/marks"]
    tab.reload()
    tab.press("For the lecturer")
    tab.assert_readouts(marked=1, noted=2, **{"solved-8": 1, "solved-14": 0})
    rows = rows_in(tab.download("Download the marks"))
    assert [(row["name"], row["solved"]) for row in rows] == [("Zoë Ng", "1"), ("", "")]


def test_a_view_gets_only_text_as_a_dict_would_make_streamlit_load_pandas(visit):
    tab = visit("/Exercises")
    tab.set_masses([0.2, 0, 0.8, 0])
    sent = [json.loads(each.json or "{}") for each, _ in tab.elements("bidi_component")]
    assert any("students/" in data.get("riding", "") for data in sent)
    assert {type(value) for data in sent for value in data.values()} == {str}
