"""A person who is quicker than their connection acts on controls that the server has replaced."""

import json
from dataclasses import replace
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import slow_line
from tests.catalog import link_to
from zviz.course.lesson import Lesson, Step
from zviz.space.presets import H1
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.build.settings import BuildSettings
from zviz.topics.exercises.problems import EXERCISES, problems
from zviz.topics.exercises.settings import ExerciseSettings
from zviz.topics.network.settings import NetworkSettings

CALCULATOR = link_to("/Bounds", "bounds", BoundsSettings(view="calculator"))
THIRD = ExerciseSettings().turned_to(2)
SERVER_MS = 700  # time for the run to end. If it does not, a test is weaker, but still passes.
COUNT_BOXES_OF_Z = """() => {
    window.mostAtOnce = 0;
    new MutationObserver(() => {
        const boxes = [...document.querySelectorAll("input[aria-label='Z, nats']")];
        mostAtOnce = Math.max(mostAtOnce, boxes.filter((box) => box.checkVisibility()).length);
    }).observe(document.body, { subtree: true, childList: true });
}"""
HURRY_RESENDING = """() => {
    const [usual, seconds] = [window.setTimeout, (window.seconds = [])];
    window.setTimeout = (act, ms) => {
        const isResending = String(act).includes("#send");
        if (isResending) seconds.push(Math.floor(ms / 1000));
        return usual(act, isResending && seconds.length < 5 ? 50 : ms);
    };
}"""
held_line = partial(slow_line, is_bursty=False)


def test_an_unanswered_change_is_sent_again_ever_more_slowly(visit):
    visitor = visit(prepare=held_line)
    with visitor.unanswered():
        visitor.page.evaluate(HURRY_RESENDING)
        visitor.type_value("θ1", "0.2")
        visitor.until(lambda: visitor.page.evaluate("seconds") == [3, 6, 12, 24, 24])
    expect(visitor.page.locator(".zv-notes")).to_contain_text("(0.2, 0.8)")


def test_a_refused_box_is_never_shown_twice_and_one_that_was_reset_reports_no_old_number(visit):
    visitor = visit(CALCULATOR, prepare=slow_line)
    visitor.settle()
    visitor.page.evaluate(COUNT_BOXES_OF_Z)
    place = visitor.slider("Examples in the sample, n").bounding_box()
    expect(visitor.enter("Z, nats", "3")).to_have_value("-0.693147")
    visitor.settle()
    assert visitor.page.evaluate("mostAtOnce") == 1
    assert visitor.slider("Examples in the sample, n").bounding_box() == pytest.approx(place, abs=1)

    visitor.enter("Z, nats", "-0.5")
    visitor.expect_readouts(realization=0.5)
    with visitor.unanswered():
        visitor.press("Reset")
        visitor.page.wait_for_timeout(SERVER_MS)
        visitor.enter("Examples, n", "250")
    visitor.until(lambda: visitor.linked("bounds", BoundsSettings).n == 250)
    assert visitor.linked("bounds", BoundsSettings) == BoundsSettings(view="calculator", n=250)


def test_a_cell_follows_its_row_which_is_renamed_meanwhile(visit):
    visitor = visit(link_to("/Build", "build", BuildSettings(scenario=H1)), prepare=slow_line)
    with visitor.unanswered():
        visitor.type_in_table("Configuration", 1, "Tom")
        visitor.type_in_table("Behavior", 1, "cat")
    renamed = replace(H1, names=("Tom", *H1.names[1:]), behaviors=("cat", *H1.behaviors[1:]))
    visitor.until(lambda: visitor.linked("build", BuildSettings).scenario == renamed)


def test_what_is_typed_in_one_form_outlasts_the_answer_to_another(visit):
    lesson = Lesson("Week 9", (Step("Old", "", "/", "How many?", "So."), Step("Other")))
    visitor = visit(link_to("/Lessons", "lessons", lesson), prepare=held_line)
    page = visitor.page
    page.get_by_text("Guesses to offer").click()
    with visitor.unanswered():
        visitor.type_in("Title", "New")  # which also makes a copy of the link's lesson
        page.wait_for_timeout(SERVER_MS)
        visitor.type_in("Title of the lesson", "Week 10")
        visitor.type_in("Guess 1", "Four")
        page.get_by_role("textbox", name="Guess 2", exact=True).fill("Twenty")
    expect(page.locator(".zv-outline")).to_contain_text("New")
    page.keyboard.type("-four")
    saved = json.loads(visitor.download("Save as a file"))
    step, _ = saved["steps"]
    assert (saved["title"], step["title"]) == ("Week 10", "New")
    assert step["options"] == ["Four", "Twenty-four"]
    assert "draft/" not in page.evaluate("Object.keys(localStorage).join()")


def test_words_typed_in_two_bursts_stay_with_their_step_when_the_next_is_chosen(visit):
    lesson = Lesson("Week 9", (Step("First"), Step("Second")))
    visitor = visit(link_to("/Lessons", "lessons", lesson), prepare=held_line)
    title = visitor.page.get_by_role("textbox", name="Title", exact=True)
    with visitor.unanswered():
        visitor.type_in("Title", "First one")
        visitor.type_in("Title", "First one two")
        visitor.choose("Step to edit", "2. Second")
        visitor.page.wait_for_timeout(SERVER_MS)
    expect(title).to_have_value("Second")
    saved = json.loads(visitor.download("Save as a file"))
    assert [step["title"] for step in saved["steps"]] == ["First one two", "Second"]


def test_an_answer_typed_in_two_bursts_stays_with_its_exercise(visit):
    visitor = visit(link_to("/Exercises", "exercises", THIRD), prepare=held_line)
    answer = visitor.page.get_by_role("textbox", name="Your answer")
    with visitor.unanswered():
        answer.fill("0.1")
        visitor.page.wait_for_timeout(SERVER_MS)
        answer.fill("0.123")
        visitor.choose("Exercise", f"{len(EXERCISES)}. {problems(1)[-1].title}")
        visitor.page.wait_for_timeout(SERVER_MS)
    expect(answer).to_have_attribute("placeholder", "Your formula")
    visitor.settle()
    expect(answer).to_have_value("")
    visitor.page.go_back()
    expect(answer).to_have_value("0.123")


def test_an_undone_rule_stays_undone(visit):
    start = BuildSettings().started_from("idle")
    visitor = visit(link_to("/Build", "build", start), prepare=slow_line)
    box = visitor.page.get_by_role("textbox", name="Prior", exact=True)
    box.fill("u")
    box.press("Enter")
    visitor.until(lambda: visitor.linked("build", BuildSettings).recipe.rule.prior == "u")
    with visitor.unanswered():
        visitor.press("Undo")
        visitor.page.wait_for_timeout(SERVER_MS)
        visitor.page.get_by_role("radio", name="Export").click()
    visitor.until(lambda: visitor.linked("build", BuildSettings).panel == "export")
    assert visitor.linked("build", BuildSettings).recipe.rule == start.recipe.rule


def test_a_file_is_read_once_and_its_classes_stay_text(visit):
    address = link_to("/Network", "network", NetworkSettings(data="own", width=2))
    visitor = visit(address, prepare=slow_line)
    rows = (f"{i % 7}.5,{i % 11}.5,{['<b>', 'dog', 'eel'][i % 3]}" for i in range(90))
    with visitor.unanswered():
        visitor.upload("\n".join(["size,age,label", *rows]).encode())
        visitor.page.wait_for_timeout(2 * SERVER_MS)
        visitor.enter("Hidden units", "3")
    visitor.until(lambda: visitor.linked("network", NetworkSettings).width == 3)
    expect(visitor.page.locator(".legendtext", has_text="not <b>")).to_be_visible()
    visitor.choose("Against", "eel (30)")
    expect(visitor.page.locator(".legendtext", has_text="eel")).to_be_visible()
