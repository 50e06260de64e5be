"""A person who is quicker than their connection acts on controls that the server has replaced."""

import math
from dataclasses import replace
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import slow_line
from tests.catalog import link_to
from zviz.space.examples import EXAMPLES
from zviz.space.presets import H1, PRESETS
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.build.settings import BuildSettings
from zviz.topics.exercises.problems import EXERCISES, problems
from zviz.topics.exercises.settings import ExerciseSettings
from zviz.topics.network.settings import NetworkSettings

CALCULATOR = link_to("/Bounds", "bounds", BoundsSettings(view="calculator"))
THIRD = ExerciseSettings().turned_to(2)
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
        visitor.wait_for_a_held_run()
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


def test_an_answer_typed_in_two_bursts_stays_with_its_exercise(visit):
    visitor = visit(link_to("/Exercises", "exercises", THIRD), prepare=held_line)
    answer = visitor.page.get_by_role("textbox", name="Your answer")
    with visitor.unanswered():
        answer.fill("0.1")
        visitor.wait_for_a_held_run()
        answer.fill("0.123")
        visitor.choose("Exercise", f"{len(EXERCISES)}. {problems(1)[-1].title}")
        visitor.wait_for_a_held_run()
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
        visitor.wait_for_a_held_run()
        visitor.page.get_by_role("radio", name="Export").click()
    visitor.until(lambda: visitor.linked("build", BuildSettings).panel == "export")
    assert visitor.linked("build", BuildSettings).recipe.rule == start.recipe.rule


def test_a_file_is_read_once_and_its_classes_stay_text(visit):
    address = link_to("/Network", "network", NetworkSettings(data="own", width=2))
    visitor = visit(address, prepare=slow_line)
    rows = (f"{i % 7}.5,{i % 11}.5,{['<b>', 'dog', 'eel'][i % 3]}" for i in range(90))
    with visitor.unanswered():
        visitor.upload("\n".join(["size,age,label", *rows]).encode())
        visitor.wait_for_a_held_run()
        visitor.enter("Hidden units", "3")
    visitor.until(lambda: visitor.linked("network", NetworkSettings).width == 3)
    expect(visitor.page.locator(".legendtext", has_text="not <b>")).to_be_visible()
    visitor.choose("Against", "eel (30)")
    expect(visitor.page.locator(".legendtext", has_text="eel")).to_be_visible()


def test_a_typed_rule_outlasts_an_undo_that_overtakes_it_and_another_start(visit):
    visitor = visit("/Build", prepare=held_line)
    visitor.choose("Start from", EXAMPLES["idle"].title)
    box = visitor.box("Prior")
    expect(box).to_be_visible()
    with visitor.unanswered():
        box.fill("u")
        visitor.press("Undo")
    visitor.expect_readouts(1e-10, realization=math.log(210 * 400))
    visitor.choose("Start from", EXAMPLES["dice"].title)
    visitor.press("Bring back the rule that you typed")
    visitor.expect_readouts(1e-10, realization=math.log(210 * 400))
    visitor.type_in("Behavior", "t +")
    visitor.choose("Start from", EXAMPLES["thresholds"].title)
    expect(visitor.box("Behavior")).to_have_value(EXAMPLES["thresholds"].rule.behavior)
    visitor.press("Bring back the rule that you typed")
    expect(visitor.box("Behavior")).to_have_value("t +")


def test_add_to_my_lesson_opens_at_once_and_takes_the_slider_that_came_just_before(visit):
    visitor = visit(prepare=held_line)
    with visitor.unanswered():
        visitor.type_value("θ1", "1")
        visitor.press("Add to my lesson")
        visitor.box("Title").fill("A point")
        visitor.press("Add this view to my lesson")
        visitor.box("Text").fill("Typed meanwhile")
    expect(visitor.page.get_by_text("This is now step 1 of “My lesson”")).to_be_visible()
    visitor.press("Close")
    visitor.go("/Lessons?edit=1")
    visitor.expect_readouts(selection=math.log(2))
    expect(visitor.box("Text")).to_have_value("Typed meanwhile")


def test_typing_does_not_cancel_a_preset_that_is_on_its_way(visit):
    visitor = visit("/Build", prepare=held_line)
    with visitor.unanswered():
        visitor.choose("Start from", PRESETS["skewed"].title)
        visitor.wait_for_a_held_run()
        visitor.type_in_table("Configuration", 1, "Mine")
        visitor.box("Configuration in row 2").fill("Under the hand")
    visitor.expect_masses(PRESETS["skewed"].scenario.posterior)
    visitor.settle()
    assert visitor.linked("build", BuildSettings).start == "skewed"
    expect(visitor.box(f"Configuration in row {len(PRESETS['skewed'].scenario) + 1}")).to_be_empty()
    visitor.press("Undo")
    visitor.until(lambda: visitor.linked("build", BuildSettings).scenario.names[0] == "Mine")


@pytest.mark.parametrize("route", ["/Exercises", "/Build"])
def test_a_board_that_never_reached_the_server_outlasts_a_reload(visit, route):
    visitor = visit(route)
    visitor.settle()
    visitor.page.evaluate("WebSocket.prototype.send = () => {}")
    visitor.type_value("θ1", "0.125")
    assert "s=" not in visitor.page.url
    masses = visitor.masses()
    visitor.page.reload()
    visitor.expect_masses(masses)
    assert masses[0] == 0.125
