"""The lesson editor, which needs Python only for its preview."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, holding
from tests.catalog import VIEWS, link_to
from tests.reference import DATA, released_storage
from zviz.course.address import link_to as link_to_view
from zviz.course.lesson import Lesson, Step

THREE = Lesson("Week 9", (Step("One", "First", "/"), Step("Two"), Step("Three")), "week-9")
LINKED = link_to("/Lessons", "lessons", THREE)


def saved(visitor):
    return Lesson.from_file(visitor.download("Save as a file"))


def test_steps_are_dragged_moved_by_keys_and_duplicated_and_one_undo_takes_all_back(arrive):
    visitor = arrive(LINKED)
    page, steps = visitor.page, visitor.steps()
    steps.first.drag_to(steps.last)
    expect(steps).to_have_text(["Two", "Three", "One"])
    steps.last.press("Alt+ArrowUp")
    page.keyboard.press("ArrowUp")
    expect(visitor.box("Title")).to_have_value("Two")
    visitor.press("Duplicate the step")
    visitor.box("Title").fill("Twin")
    visitor.box("Title of the lesson").fill("Week 10")
    expect(steps).to_have_text(["Two", "Twin", "One", "Three"])
    visitor.until(lambda: "?edit=" in page.url)  # the link's lesson has become a copy
    for _ in range(5):
        page.keyboard.press("Control+z")
    assert saved(visitor) == THREE
    visitor.press("Redo")
    expect(steps).to_have_text(["Two", "Three", "One"])


def test_all_but_the_preview_works_uncovered_while_the_server_is_away(first_tab, restart):
    author = first_tab(LINKED, **PHONE)
    author.settle()

    def write():
        expect(author.page.get_by_text("The server is away")).to_be_visible()
        author.press("Two")
        author.box("Text").fill("Typed **offline**")
        author.type_in("The address of a view", "https://elsewhere.example/zviz/Symmetry")
        expect(author.steps().last).to_be_in_viewport()
        author.press("Move up")
        assert [step.link for step in saved(author).steps] == ["/", "", "/Symmetry", ""]
        author.press("Two")

    restart(author, write)
    expect(author.page.locator(".zv-screen strong")).to_have_text("offline")
    assert author.page.evaluate("document.querySelector('.zv-editor').scrollWidth") <= 390
    author.assert_accessible()


def test_back_leads_to_the_lesson_that_was_open_and_never_to_another(visit):
    visitor = visit("/Lessons")
    for lesson in (THREE, Lesson("Week 10", THREE.steps)):
        visitor.upload(lesson.to_file())
        visitor.until(lambda: "?edit=" in visitor.page.url)
        visitor.press("Your lessons")
        visitor.until(lambda: "?edit=" not in visitor.page.url)
    for _ in range(3):
        visitor.settle()
        visitor.page.go_back()
    expect(visitor.box("Title of the lesson")).to_have_value("Week 9")
    visitor.press("Your lessons")
    visitor.press("A new lesson")
    visitor.settle()
    visitor.page.reload()
    expect(visitor.page.get_by_text("That lesson is not in this browser.")).to_be_visible()


def test_a_removed_lesson_and_its_step_come_back_later_and_one_tab_clears_all(
    visit, another_tab, server
):
    first = visit(LINKED)
    first.press("Remove the step")
    first.press("Remove this lesson")
    first.settle()
    second = another_tab(first, f"{server.url}/Lessons")
    second.press("Undo: bring back the lesson “Week 9”")
    second.press("Undo: bring back the step “One”")
    assert saved(second) == THREE
    second.press("Your lessons")
    second.upload(THREE.to_file())
    assert saved(second).id != THREE.id  # or two homeworks would share their answers
    expect(first.page.get_by_role("button", name="Week 9 (2)")).to_be_visible()
    first.press("Clear this browser")
    first.press("Clear everything")
    expect(second.steps()).to_have_count(0)
    assert "lessons/" not in second.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_released_lesson_opens_whole_and_a_released_draft_is_only_offered(visit):
    released = (DATA / "lesson-v1.json").read_text(encoding="utf-8")
    draft = json.dumps({"typed": {"text": "Th"}, "sent": None, "at": 1})
    newer = json.dumps({"format": "zviz-lesson", "version": 99, "title": "Later", "at": "9"})
    entries = {"lessons/own/a": released, "lessons/own/b": newer, "draft/words/0123456789ab": draft}
    visitor = visit("/Lessons", prepare=holding({f"zviz/1/{k}": v for k, v in entries.items()}))
    expect(visitor.page.get_by_text("The lesson “Later” cannot be opened")).to_be_visible()
    before = Lesson.from_file(released.encode())
    visitor.press(before.title)
    visitor.box("Title of the lesson").fill("Renamed")
    assert saved(visitor) == Lesson("Renamed", before.steps, "a")
    visitor.steps().nth(1).click()
    visitor.press("Use it in this step")
    assert (saved(visitor).steps[1].text, saved(visitor).steps[1].moral) == (
        "Th",
        before.steps[1].moral,
    )
    visitor.box("Its answer").fill("Mine")
    assert saved(visitor).steps[1].moral == ""
    assert visitor.page.evaluate("localStorage['zviz/1/lessons/own/b']") == newer


def test_work_that_this_version_has_stored_opens_whole(visit):
    visitor = visit("/Lessons?edit=1", prepare=holding(released_storage("-documents")))
    expect(visitor.steps()).to_have_text(["The split", "Symmetry"])
    visitor.go("/Exercises?seed=7")
    expect(visitor.box("Your name")).to_have_value("Zoë")
    expect(visitor.page.get_by_label("It is impossible")).to_be_checked()
    visitor.go("/Build")
    expect(visitor.box("Posterior Q in row 1")).to_have_value("7/")


@pytest.mark.parametrize("page", sorted({page for page, _ in VIEWS} | {"split", "build"}))
def test_a_step_that_is_added_from_any_view_fits_a_phone(arrive, page):
    visitor = arrive("/Lessons?edit=1")
    views = [{"view": key} for each, key in VIEWS if each == page and key != "widths"] or [{}]
    for number, fields in enumerate(views):
        visitor.type_in("The address of a view", link_to_view(page, **fields))
        visitor.box("Text").fill(words := f"These are a few words on view {number}. " * 3)
        expect(visitor.page.locator(".zv-screen .zv-words")).to_contain_text(words.strip())
        visitor.settle()
        expect(visitor.page.locator(".zv-rehearsal > .zv-message")).to_contain_text("step fits")
