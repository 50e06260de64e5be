"""Entering and leaving a lesson, and writing one."""

import json

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, link_to
from zviz.topics.build.settings import BuildSettings


def box(visitor, label):
    return visitor.page.get_by_role("textbox", name=label, exact=True)


def test_a_lesson_leaves_the_own_work_alone_and_the_menu_leads_back_in(visit):
    own = BuildSettings().started_from("skewed")
    visitor = visit(link_to("/Build", "build", own))
    page, title = visitor.page, visitor.page.locator("h1").first
    page.get_by_role("link", name="Lessons").click()
    visitor.press("Start the lecture")
    visitor.turn_to(10)
    visitor.expect_readouts(total=float("inf"))
    visitor.press("Show me")
    visitor.press("Symmetrize")
    visitor.expect_readouts(realization=0)
    visitor.settle()
    visitor.turn_to(15)
    visitor.until(lambda: "stop=15" in page.url)
    page.go_back()
    expect(title).to_contain_text("An infinite KL")
    visitor.settle()
    page.reload()
    visitor.expect_readouts(realization=0)
    visitor.press("Leave the lesson")
    expect(title).to_have_text("Lessons")
    page.get_by_role("link", name="Build").click()
    visitor.expect_masses(own.scenario.posterior)
    visitor.press("Back to stop 10")
    expect(title).to_contain_text("10 of 21")


def test_the_courses_last_stop_leads_to_the_students_own_worksheet(visit):
    visitor = visit("/Exercises?seed=1234")
    visitor.type_value("θ1", "0.5")
    visitor.settle()
    page, work = visitor.page, visitor.masses()
    page.get_by_role("link", name="Lessons").click()
    visitor.press("Start the course")
    visitor.turn_to(15)
    visitor.press("Open Exercises")
    expect(page.get_by_role("spinbutton", name="Seed")).to_have_value("1234")
    visitor.expect_masses(work)


def test_the_editor_writes_a_whole_scene_and_shows_it_as_it_is_typed(visit):
    visitor = visit("/Lessons", viewport=(1280, 1200))
    page, scene = visitor.page, visitor.page.locator(".zv-rehearsal")
    visitor.type_in("The address of a view", "/Symmetry")
    box(visitor, "Text").fill("Many words. " * 90)
    expect(scene).to_contain_text("will not fit a phone")
    box(visitor, "Text").fill("Many words. " * 10)
    page.get_by_text("What the scene shows").click()
    for name in ("Flip signs", "Nudge one weight", "The button Shuffle", "The weights of"):
        page.get_by_role("checkbox", name=name).first.uncheck()
    expect(scene).to_contain_text("This step fits")
    expect(scene.get_by_role("slider")).to_have_count(1)
    box(visitor, "Its answer").fill("It is $4!$.")
    expect(page.get_by_role("alert")).to_contain_text("an answer but no question")
    box(visitor, "Question, if any").fill("How *many*?")
    expect(scene.locator(".zv-words em")).to_have_text("many")
    page.get_by_text("Guesses to offer").click()
    typed = {"Guess 1": "4", "Guess 2": "24", "What to tell those who pick guess 1": "Too few."}
    for label, text in typed.items():
        box(visitor, label).fill(text)
    visitor.choose("The right guess", "Guess 2")
    page.get_by_text("Another picture for the answer").click()
    box(visitor, "The answer's link").fill("/")
    page.get_by_role("checkbox", name="The mosaic of Q★").uncheck()
    visitor.settle()
    visitor.press("Add a step of words alone")
    expect(page.locator(".zv-outline li").last).to_have_text("New step words alone")
    visitor.settle()
    first, second = json.loads(visitor.download("Save as a file"))["steps"]
    assert (first["controls"], first["pictures"]) == (["order"], ["function"])
    assert (first["options"], first["right"], first["replies"]) == (["4", "24"], 1, ["Too few."])
    assert "symmetrized" not in first["answer_pictures"]
    assert second == {"title": "New step", "text": "", "link": ""}
    visitor.press("Play it")
    visitor.press("4")
    expect(page.locator(".zv-verdict")).to_have_text("You chose “4”. Too few. The answer is “24”.")
    visitor.expect_masses([0.6, 0, 0.4, 0])


def test_a_lecturer_collects_reorders_shares_and_saves_a_lesson(visit):
    visitor = visit("/", viewport=(1280, 1200))
    page, words = visitor.page, "<b>Mine</b> w*x + v*y"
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
    expect(student.page.locator(".zv-words")).to_contain_text(f"{words}Z?")
    student.expect_masses([1, 0, 0, 0])
    student.press("Show me")
    expect(student.page.locator(".zv-words")).to_contain_text("Z?−log 2")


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
    expect(page.locator(".zv-remark")).to_contain_text("“Nowhere”")
    visitor.press("Next")
    visitor.expect_masses([0.6, 0, 0.4, 0])

    offline = visit(f"{file.as_uri()}#v=1&step=2", **PHONE)
    offline.type_value("θ1", "1")
    offline.expect_readouts(selection=0.6931471805599453)
    assert offline.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    offline.press("Back")
    expect(offline.page.get_by_role("alert").first).to_contain_text("“Nowhere”")
