"""Playing lessons across pages, writing one, and its web page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, link_to
from zviz.course.lesson import Lesson
from zviz.course.ours import OURS
from zviz.offline.export import web_page
from zviz.topics.build.settings import BuildSettings
from zviz.topics.catalog import TOPICS

OVERFLOW = """() => Math.max(...[...document.querySelectorAll('.zv-board, .zv-live')]
    .map((each) => each.getBoundingClientRect().bottom)) - innerHeight"""
READOUTS = "all => Object.fromEntries(all.map(({dataset}) => [dataset.readout, dataset.value]))"


def readouts_of(visitor):
    return visitor.page.locator("[data-readout]").evaluate_all(READOUTS)


def test_a_clicker_takes_the_course_across_the_pages_without_scrolling(visit):
    visitor = visit("/?present=1", reduced_motion="reduce")
    page, steps, said = visitor.page, OURS["course"].steps, ""
    for number, step in enumerate(steps):
        for answered in [False, True][: 1 + step.asks]:
            said += step.answer if answered else step.title + step.text
            unexplained = [word for word in ("selection", "realiz", "Z", "Q★") if word not in said]
            page.keyboard.press("PageDown")
            place = f"stop={number + 1}{'&answer=shown' * answered}&present=1$"
            expect(page).to_have_url(re.compile(place))
            expect(page.locator(".zv-lesson")).to_contain_text(
                step.answer if answered else step.text
            )
            visitor.settle()
            if step.asks:
                visitor.until(lambda: page.evaluate(OVERFLOW) <= 1)
            on_screen = page.get_by_test_id("stMain").inner_text()
            assert not [word for word in unexplained if word in on_screen], step.title
        expect(page.locator(".zv-message[role=alert]")).to_have_count(0)
    for key in ("PageDown", "PageUp", "PageUp"):  # one too many, and back
        page.keyboard.press(key)
    expect(page.locator(".zv-lesson h1")).to_have_text("14 of 14: Where it breaks")
    visitor.settle()
    visitor.until(visitor.assert_accessible)


def test_leaving_gives_the_own_work_back_and_the_menu_the_way_in(visit):
    own = BuildSettings().started_from("skewed")
    visitor = visit(link_to("/Build", "build", own))
    page, title = visitor.page, visitor.page.locator("h1").first
    page.get_by_role("link", name="Lessons").click()
    visitor.press("Start the lecture")
    visitor.press("Stop 10: An infinite total")
    visitor.expect_readouts(total=float("inf"))
    visitor.press("Symmetrize")
    visitor.press("Show me")
    expect(page.locator(".zv-lesson")).to_contain_text("Yes: press Symmetrize")
    visitor.expect_readouts(realization=0)
    visitor.press("Stop 15: A shuffled network")
    expect(title).to_contain_text("A shuffled network")
    page.go_back()
    expect(title).to_contain_text("An infinite total")
    visitor.settle()
    page.reload()
    visitor.expect_readouts(realization=0)
    visitor.settle()
    visitor.press("Leave the lesson")
    visitor.expect_masses(own.scenario.posterior)
    visitor.press("Back to stop 10")
    expect(title).to_contain_text("10 of 21")


def test_the_courses_last_stop_is_the_students_own_worksheet(visit):
    visitor = visit("/Exercises?seed=1234")
    page, title = visitor.page, visitor.page.locator(".zv-lesson h1")
    page.get_by_role("link", name="Lessons").click()
    visitor.press("Start the course")
    visitor.press("Stop 15: Now test yourself")
    expect(title).to_have_text("Now test yourself")
    visitor.type_value("θ1", "0.5")
    visitor.settle()
    work, seed = visitor.masses(), page.get_by_role("spinbutton", name="Seed")
    expect(seed).to_have_value("1234")
    visitor.press("Stop 2: What a KL divergence is")
    expect(title).to_contain_text("2 of 14")
    visitor.settle()
    visitor.type_value("θ1", "0.9")
    expect(page.get_by_role("button", name="Back to the example")).to_be_visible()
    expect(page.locator(".zv-words")).to_contain_text("The prior P is our belief")
    visitor.press("Stop 15: Now test yourself")
    visitor.expect_masses(work)
    visitor.press("Finish")
    expect(title).to_have_count(0)
    expect(seed).to_have_value("1234")
    visitor.expect_masses(work)


def test_a_lecturer_collects_reorders_shares_and_saves_a_lesson(visit):
    visitor = visit("/", viewport=(1280, 1200))
    page, words = visitor.page, "<b>Mine</b> *and* $x$"
    visitor.type_value("θ1", "1")
    visitor.press("Add to my lesson")
    boxes = {"Title": "A point", "Text": words, "Question, if any": "Z?", "Its answer": "−log 2"}
    for label, text in boxes.items():
        page.get_by_label(label, exact=True).fill(text)
    page.get_by_role("button", name="Add this view to my lesson").dblclick()
    expect(page.get_by_text("This is now step 1")).to_be_visible()
    visitor.settle()
    page.reload()
    visitor.expect_masses([1, 0, 0, 0])
    page.get_by_role("link", name="Lessons").click()
    page.get_by_label("The address of a view").fill("https://elsewhere.example/zviz/Symmetry")
    visitor.press("Add it as a step")
    expect(page.locator(".zv-outline li")).to_have_count(2)
    visitor.press("Move up")
    expect(page.locator(".zv-outline li").first).to_contain_text("Symmetry")
    visitor.settle()
    saved = json.loads(visitor.download("Save as a file"))
    assert [step["link"][:4] for step in saved["steps"]] == ["/Sym", "/?s="]
    page.get_by_role("textbox", name="Title", exact=True).fill("Typed last")
    visitor.press("Play it")
    expect(page.locator("h1").first).to_have_text("1 of 2: Typed last")

    visitor.press("Share")
    student = visit(page.locator(".zv-share code").first.inner_text())
    student.press("Next")
    expect(student.page.locator(".zv-words")).to_contain_text(f"not zviz's.{words} Z?")
    student.expect_masses([1, 0, 0, 0])
    student.press("Show me")
    expect(student.page.locator(".zv-words")).to_contain_text("Z? −log 2")


def test_a_file_with_a_bad_step_plays_and_exports(visit, tmp_path):
    steps = [{"title": "Lost", "link": "/Nowhere"}, {"title": "Found", "link": "/?step=7"}]
    document = {"format": "zviz-lesson", "version": 1, "title": "Week 9", "steps": steps}
    visitor = visit("/Lessons")
    page, complaint = visitor.page, visitor.page.locator(".zv-message[role=alert]")
    visitor.upload(json.dumps(document).encode())
    expect(complaint).to_contain_text("Step 1, “Lost”, has no picture")
    file = tmp_path / "week.html"
    file.write_bytes(visitor.download("Download this lesson as a web page"))
    visitor.press("Play it")
    expect(page.locator("h1").first).to_have_text("1 of 2: Lost")
    expect(complaint).to_contain_text("“Nowhere”")
    visitor.press("Next")
    visitor.expect_masses([0.6, 0, 0.4, 0])

    offline = visit(f"{file.as_uri()}#v=1&step=2", **PHONE)
    offline.type_value("θ1", "1")
    offline.expect_readouts(selection=0.6931471805599453)
    assert offline.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    offline.press("Back")
    expect(offline.page.get_by_role("alert").first).to_contain_text("“Nowhere”")


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    """Without its one slow step, which only trains more of the same networks."""
    steps = [step for step in OURS["lecture"].steps if step.title != "Wider networks"]
    data, faults = web_page("", Lesson("The lecture", steps), TOPICS, lambda share, text: None)
    assert faults == []
    assert len(data) < 10**7
    file = tmp_path_factory.mktemp("offline") / "lecture.html"
    file.write_bytes(data)
    return steps, file.as_uri()


def test_the_exported_lecture_has_the_apps_numbers_and_scrubs(visit, lecture, server):
    steps, address = lecture
    offline, online = visit(address, reduced_motion="reduce"), visit()
    page = offline.page
    for number, step in enumerate(steps):
        expect(page.get_by_role("heading", level=1)).to_contain_text(step.title)
        assert number == 0 or page.url.endswith(f"#v=1&step={number + 1}")
        expect(page.locator(".zv-plot[aria-busy]")).to_have_count(0)
        if step.address().page != "split" or number == 1:
            online.page.goto(server.url + step.link)
            online.settle()
            offline.until(lambda: readouts_of(offline) == readouts_of(online) != {})
            expect(online.page.locator(".zv-message[role=alert]")).to_have_count(0)
        if step.title == "Fibers of real numbers":
            saved = readouts_of(offline)
            for each in (offline, online):
                each.slider("Across the fibers").press("End")
            offline.until(lambda saved=saved: saved != readouts_of(offline) == readouts_of(online))
            offline.slider("Along the fibers").press("End")
            offline.expect_readouts(selection=float(saved["selection"]))
            expect(offline.slider("Across the fibers")).to_have_attribute("aria-valuetext", "0")
        for _ in range(1 + step.asks):
            page.keyboard.press("PageDown")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_contain_text(steps[-2].title)
