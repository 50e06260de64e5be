"""The editor's preview, and a lesson of one's own as it plays."""

import math

from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.catalog import link_to
from zviz.course.lesson import Lesson, Step


def test_the_editor_shows_a_scene_as_it_is_typed_and_plays_what_was_typed_last(arrive):
    visitor = arrive("/Lessons?edit=1")
    page, scene, words = (
        visitor.page,
        visitor.page.locator(".zv-rehearsal"),
        "<b>Mine</b> w*x + v*y",
    )
    visitor.type_in("The address of a view", "/Symmetry")
    visitor.box("Text").fill("Many words. " * 160)
    expect(scene).to_contain_text("will not fit a phone")
    visitor.box("Text").fill(words)
    page.get_by_text("What the scene shows").click()
    expect(scene).to_contain_text("This step fits")
    expect(scene.get_by_role("slider")).to_have_count(1)
    page.get_by_role("checkbox", name="Flip signs").first.check()
    expect(scene.get_by_role("slider")).to_have_count(2)
    visitor.box("Its answer").fill("It is $4!$.")
    expect(page.get_by_role("alert")).to_contain_text("an answer but no question")
    visitor.box("Question, if any").fill("How *many*?")
    expect(scene.locator(".zv-words em")).to_have_text("many")
    page.get_by_text("Guesses to offer").click()
    typed = {"Guess 1": "4", "Guess 2": "24", "What to tell those who pick guess 1": "Too few."}
    for label, text in typed.items():
        visitor.box(label).fill(text)
    visitor.choose("The right guess", "Guess 2")
    visitor.box("Title").fill("Typed last")
    visitor.press("Show this step")
    expect(scene).to_have_count(0)  # the preview has the same title and the same buttons
    expect(page.locator("h1").first).to_have_text("2 of 2: Typed last")
    expect(page.get_by_text("A shared lesson")).to_have_count(0)
    expect(page.locator(".zv-words")).to_contain_text(f"{words}How many?")
    visitor.press("4")
    expect(page.locator(".zv-verdict")).to_have_text("You chose “4”. Too few. The answer is “24”.")


def test_a_bad_step_is_named_and_the_others_play_in_the_app_and_in_the_file(arrive, visit_file):
    guesses = {"options": ("4", "24"), "right": 1, "replies": ("Too few.",)}
    found = Step("Found", "", "/?step=7", "How many?", "So.", **guesses)
    lesson = Lesson("Week 9", (Step("Lost", link="/Nowhere"), found))
    visitor = arrive(link_to("/Lessons", "lessons", lesson))
    page = visitor.page
    data = visitor.download("Download this lesson as a web page")
    visitor.press("Play it")
    expect(page.locator("h1").first).to_have_text("1 of 2: Lost")
    expect(page.get_by_text("A shared lesson")).to_be_visible()
    expect(page.locator(".zv-remark")).to_contain_text("“Nowhere”")
    visitor.press("Next")
    visitor.press("4")
    expect(page.locator(".zv-verdict")).to_have_text("You chose “4”. Too few. The answer is “24”.")
    visitor.expect_masses([0.6, 0, 0.4, 0])

    offline = visit_file(data, "#v=1&step=2&answer=1", **PHONE)
    offline.type_value("θ1", "1")
    offline.expect_readouts(selection=math.log(2))
    assert offline.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for _ in range(2):
        offline.press("Back")
    expect(offline.page.get_by_role("alert").first).to_contain_text("“Nowhere”")
