"""Writing a lesson, keeping it, and the ways into and out of one."""

import json
import re
from dataclasses import replace

import pytest

from tests.catalog import link_to, link_to_play
from tests.wire.tab import words_in
from zviz.course.lesson import Lesson, Step
from zviz.course.ours import OURS
from zviz.kit.lessons.scenes import settings_at
from zviz.kit.store import parcels
from zviz.topics.build.settings import BuildSettings
from zviz.topics.catalog import TOPICS
from zviz.topics.exercises.problems import problems
from zviz.topics.split.settings import SplitSettings


def outline(tab):
    return [words_in(item) for item in re.findall("<li aria-current.*?</li>", tab.markup)]


def add_step(tab, address):
    tab.fill("The address of a view", address)
    tab.press("Add it as a step")


def saved_steps(tab):
    return json.loads(tab.download("Save as a file"))["steps"]


def test_the_editor_writes_a_whole_scene(visit):
    tab = visit("/Lessons")
    add_step(tab, "/Symmetry")
    tab.type_in("Controls", "order")
    tab.type_in("Pictures", "function")
    tab.type_in("Its answer", "It is $4!$.")
    assert "an answer but no question" in tab.messages[0]
    tab.type_in("Question, if any", "How *many*?")
    typed = {"Guess 1": "4", "Guess 2": "24", "What to tell those who pick guess 1": "Too few."}
    for label, text in typed.items():
        tab.type_in(label, text)
    tab.choose("The right guess", "Guess 2")
    tab.type_in("The answer's link", "/")
    tab.type_in("Pictures with the answer", "prior,posterior")
    tab.press("Add a step of words alone")
    assert outline(tab)[-1] == "New step words alone"
    first, second = saved_steps(tab)
    assert (first["controls"], first["pictures"]) == (["order"], ["function"])
    assert (first["options"], first["right"], first["replies"]) == (["4", "24"], 1, ["Too few."])
    assert first["answer_pictures"] == ["prior", "posterior"]
    assert second == {"title": "New step", "text": "", "link": ""}
    tab.press("Play it")
    question, answer = tab.payload("player")["scenes"]["0"]["pictures"]
    assert (question["page"], answer["page"]) == ("Symmetry", "The split")


def test_a_lecturer_collects_reorders_saves_and_shares_a_lesson(visit):
    tab = visit("/")
    tab.set_masses([1, 0, 0, 0])
    tab.press("Add to my lesson")
    for label, text in {
        "Title": "A point",
        "Question, if any": "Z?",
        "Its answer": "−log 2",
    }.items():
        tab.fill(label, text)
    tab.press("Add this view to my lesson")
    assert "This is now step 1" in tab.text
    tab.reload()
    tab.go_to("Lessons")
    add_step(tab, "https://elsewhere.example/zviz/Symmetry")
    tab.press("Move up")
    assert outline(tab) == ["Symmetry Symmetry", "A point The split"]
    assert [step["link"][:4] for step in saved_steps(tab)] == ["/Sym", "/?s="]
    tab.press("Play it")
    tab.press("Share")
    student = visit(tab.payload("share")["address"].replace("stop=1", "stop=2"))
    (picture, *_) = student.payload("player")["scenes"]["1"]["pictures"]
    assert picture["payload"]["settings"]["scenario"]["posterior"] == [1, 0, 0, 0]


def test_a_lesson_outlasts_its_tab_a_colleagues_link_and_its_own_removal(visit):
    first = visit("/Lessons")
    add_step(first, "/Symmetry")
    first.type_in("Title of the lesson", "Week 9")
    second = first.another("/Lessons")
    assert second.value("Title of the lesson") == "Week 9"
    add_step(second, "/Bounds")

    theirs = Lesson("Theirs", [Step("Their step", link="/")])
    third = first.another(link_to("/Lessons", "lessons", theirs))
    assert outline(third) == ["Their step The split"]
    third.type_in("Title", "My change")
    assert third.query == ""
    third.choose("Your lessons", "Week 9")
    assert len(outline(third)) == 2
    third.press("Remove the step")
    assert len(outline(third)) == 1
    third.press("Remove this lesson")
    assert outline(third) == ["My change The split"]
    third.reload()
    third.press("Undo: bring back the lesson “Week 9”")
    third.press("Undo: bring back the step “Symmetry”")
    assert outline(third) == ["Symmetry Symmetry", "Bounds Bounds"]


def test_two_tabs_on_different_steps_leave_each_other_in_peace(visit):
    first = visit("/Lessons")
    add_step(first, "/")
    second = first.another("/Lessons")
    add_step(second, "/Build")
    add_step(second, "/Symmetry")
    second.choose("Step to edit", "2. Build")
    stored = dict(first.kept)
    first.tell_the_store()
    assert (len(outline(first)), first.value("Title")) == (3, "The split")
    assert first.kept == stored  # or the second would hear of it, and answer in turn
    assert first.another("/Lessons").value("Title") == "Build"


def test_a_copy_of_the_lecture_grows_in_a_new_session_and_has_a_link(visit):
    author, count = visit("/Lessons"), len(OURS["lecture"].steps)
    author.press("Edit a copy of the lecture")
    assert len(outline(author)) == count
    author.open("/Symmetry")
    author.press("Add to my lesson")
    author.fill("Title", "One more")
    author.press("Add this view to my lesson")
    assert f"This is now step {count + 1} of" in author.text
    author.go_to("Lessons")
    author.press("Play it")
    author.reload()
    assert len(author.payload("player")["lesson"]["stops"]) == count + 1
    author.press("Share")
    address, _, after = author.payload("share")["address"].partition("#v=1&")
    assert len(address) < 1000 < len(after)
    name, _, text = after.partition("=")
    assert author.kept_by_tab[parcels.PARCELS + name] == text


def test_a_file_with_a_bad_step_opens_and_says_so(visit):
    steps = [{"title": "Lost", "link": "/Nowhere"}, {"title": "Found", "link": "/?step=7"}]
    tab = visit("/Lessons")
    tab.upload(json.dumps({"format": "zviz-lesson", "version": 1, "steps": steps}).encode())
    assert "Step 1, “Lost”, has no picture" in tab.text
    assert outline(tab) == ["Lost no picture", "Found The split"]


def test_the_courses_last_stop_leads_to_the_students_own_worksheet(visit):
    tab = visit("/Exercises?seed=1234")
    tab.set_masses([0.1, 0.2, 0.3, 0.4])
    tab.go_to("Lessons")
    tab.press("Start the course")
    tab.change(lesson="course", stop=len(OURS["course"].steps), then="open")
    assert tab.value("Seed") == 1234
    tab.assert_masses([0.1, 0.2, 0.3, 0.4])


@pytest.mark.parametrize("key", ["course", "split"])
def test_the_full_page_takes_a_scenes_numbers_and_nothing_that_it_hides(visit, key):
    tab = visit("/")
    steps = enumerate(OURS[key].steps, 1)
    for stop, step in ((stop, step) for stop, step in steps if step.address().page == "split"):
        for answer in ("", "shown"):
            scenario = settings_at(step.address(answered=bool(answer)), TOPICS).scenario
            moved = replace(scenario, posterior=(0.1, 0.2, 0.3, 0.4))
            for state, expected in (({}, scenario), ({"scenario": moved.to_json()}, moved)):
                tab.open(f"/?lesson={key}&stop={stop}&answer={answer}")
                tab.change(lesson=key, stop=stop, answer=answer, state=state, then="open")
                assert tab.linked == SplitSettings(scenario=expected)
    assert "The split, worked line by line" in tab.text


def test_damaged_storage_is_named_and_left_alone(visit):
    newer = json.dumps({"format": "zviz-lesson", "version": 99, "title": "Later", "at": "9"})
    damaged = {"lessons/own/a": newer, "lessons/own/b": "[", "students/1/7/1": '{"typed": 3}'}
    tab = visit("/", damaged | {"students/x": "1"})
    tab.kept_by_tab |= {"tab/student": '"1"', "tab/address/build": "7"}
    tab.open("/Lessons")
    assert "newer version" in tab.messages[0]
    add_step(tab, "/Bounds")
    assert tab.kept["lessons/own/a"] == newer
    tab.go_to("Exercises")
    tab.assert_masses(problems(1)[0].start.posterior)


def test_a_lesson_leaves_the_own_work_alone_and_the_menu_leads_back_in(visit):
    own = BuildSettings().started_from("skewed")
    tab = visit(link_to("/Build", "build", own))
    tab.go_to("Lessons")
    tab.press("Start the lecture")
    tab.change(lesson="lecture", stop=10, answer="shown")
    board = tab.payload("player")["scenes"]["9"]["pictures"][1]["payload"]["settings"]["scenario"]
    moved = {"scenario": {**board, "posterior": board["prior"]}}
    for then in ("", "leave"):
        tab.change(lesson="lecture", stop=10, answer="shown", state=moved, then=then)
    assert "<h1>Lessons" in tab.markup
    tab.go_to("Build")
    tab.assert_masses(own.scenario.posterior)
    tab.press("Back to stop 10")
    assert tab.payload("player")["own"]["state"] == moved


def test_a_turn_to_an_exercise_finds_the_work_that_this_browser_keeps(visit):
    (tab := visit("/Exercises?seed=7")).set_masses(work := [0.5, 0.125, 0.25, 0.125])
    steps = [Step("Look", link="/"), Step("Try", link="/Exercises?seed=7")]
    tab.open(link_to_play(Lesson(steps=steps)))
    tab.change(lesson=tab.payload("player")["lesson"]["reference"], stop=2)
    tab.assert_masses(work)


def test_a_draft_follows_an_edit_of_its_step_but_never_to_another_step_or_lesson(visit):
    def guesses():
        (view,) = (each for each in tab.views("form") if each["key"] == "form-guesses")
        return view["payload"]

    tab = visit("/Lessons")
    for _ in range(2):
        tab.press("Edit a copy of the lecture")
    key = guesses()["draft"]
    tab.type_in("Title", "Renamed")
    assert guesses()["formerly"] == [key]
    title, second = OURS["lecture"].title, OURS["lecture"].steps[1].title
    steps, copies = (f"2. {second}", "1. Renamed"), (title, f"{title} (2)") * 2
    for menu, options in (("Step to edit", steps), ("Your lessons", copies)):
        for option in options:
            tab.choose(menu, option)
            assert guesses()["formerly"] == []
