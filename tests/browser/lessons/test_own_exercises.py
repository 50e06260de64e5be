"""A lecturer sets exercises on her own space, and her students answer them everywhere."""

import json
import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.lessons.test_rooms import click, open_a_room
from tests.browser.visitor import PHONE
from tests.catalog import link_to
from tests.own_tasks import FOREST, LARGER_FOREST, SPAM
from tests.topics.hand_ins import rows_in, zipped
from zviz.course.lesson import Lesson
from zviz.topics.build.settings import BuildSettings

CUT = f"Cut between {FOREST} and {LARGER_FOREST}"
HER_SPACE = link_to("/Build", "build", BuildSettings().holding(SPAM))


def move_the_cut(visitor, hundredths):
    for _ in range(hundredths):
        visitor.slider(CUT).last.press("ArrowUp")


def expect_verdict(visitor, words):
    expect(visitor.page.locator(".zv-task-verdict")).to_contain_text(words)


def set_both(her):
    form = her.page.get_by_role("dialog")
    her.press("Set as exercise")
    her.box("Title").fill("Lower it")
    her.box("Condition 1, value").fill("0,5")
    expect(form).to_contain_text("The starting board already meets this goal")
    her.box("Condition 1, value").fill("0.1")
    her.press("Back to the starting board")
    her.press("Add this exercise")
    expect(form.get_by_role("alert")).to_contain_text("cannot be added yet. Solve it once here")
    move_the_cut(her, 37)
    her.press("Add this exercise")
    expect(form).to_contain_text("This is now step 1 of “My lesson”")
    her.assert_accessible()
    her.press("Find a number")
    her.page.get_by_label("The student works out").select_option("within Eager")
    her.box("Title").fill("Inside")
    her.box("Your words, if any").fill("Both forests are **eager**.")
    her.press("Add this exercise")
    expect(form).to_contain_text("This is now step 2")
    her.press("Close")


def answer_in_the_app(student):
    student.turn_to(1)
    move_the_cut(student, 3)
    expect_verdict(student, "Not yet. Realization is 0.387, and must be at most 0.1 nats.")
    move_the_cut(student, 40)
    expect_verdict(student, "✓ Solved.")
    student.press("Next")
    assert "0.693" not in student.page.locator(".zv-player").inner_html()
    student.box("Your answer").fill("0.5")
    expect_verdict(student, "That is too low.")
    student.box("Your answer").fill("ln 2")
    expect_verdict(student, "✓ Solved. This is read as ln 2")
    student.assert_accessible()
    student.page.reload()
    expect_verdict(student, "✓ Solved.")
    student.press("Back")
    expect_verdict(student, "✓ Solved.")
    student.press("Reset")
    expect_verdict(student, "Each move is checked")


def answer_in_a_room(visit, server, lesson):
    her, address = open_a_room(visit, server, lesson)
    ana, bruno = (visit(address, **PHONE) for _ in range(2))
    move_the_cut(ana, 45)
    move_the_cut(bruno, 2)
    expect_verdict(ana, "✓ Solved.")
    expect_verdict(bruno, "Not yet.")
    her.expect_readouts(solvers=1)
    ana.page.reload()
    expect_verdict(ana, "✓ Solved.")
    click(her)
    expect(her.page.locator(".zv-crowd circle")).to_have_count(2)
    her.page.locator(".zv-crowd .zv-has-solved").click()
    expect(her.page.locator(".zv-picked-board")).to_contain_text("0.27")
    click(her)
    her.expect_readouts(solvers=0)
    ana.box("Your answer").fill("0,69")
    bruno.box("Your answer").fill("rude words")
    expect_verdict(bruno, "Not yet.")
    her.expect_readouts(solvers=1)
    click(her)
    expect(her.page.locator(".zv-tally bdi")).to_have_text(["0.69 ✓"])
    ana.box("Your answer").fill("0.2")
    her.expect_readouts(solvers=0)


def hand_in_of(student, name, hundredths, typed):
    student.press("Others use this computer too")
    student.type_in("Your name", name)
    move_the_cut(student, hundredths)
    student.press("Next")
    expect(student.page.locator(".zv-givens")).to_contain_text("Logistic <L2>")
    student.box("Your answer").fill(typed)
    handed = student.download("Download my hand-in")
    student.press("Back")
    student.press("Finish and remove my work")
    return handed


def test_one_exercise_of_each_kind_is_set_answered_everywhere_and_marked(visit, visit_file, server):
    her = visit(HER_SPACE)
    set_both(her)
    her.go("/Lessons?edit=1")
    saved = her.download("Save as a file")
    assert {step.task.board for step in Lesson.from_file(saved).steps} == {SPAM}
    assert b"0.378" not in saved  # her solution
    homework = her.download("Download this lesson as a web page")
    her.press("Play it")
    expect(her.page).to_have_url(re.compile("lesson="))
    (lesson,) = parse_qs(urlsplit(her.page.url).query)["lesson"]

    answer_in_the_app(visit(f"/?lesson={lesson}", **PHONE))
    answer_in_a_room(visit, server, lesson)

    student = visit_file(homework, **PHONE)
    ana, bruno = hand_in_of(student, "Ana", 45, "0.693"), hand_in_of(student, "Bruno", 9, "0.7")
    edited = json.loads(bruno) | {"name": "Chiara"}
    edited["answers"][0]["task"]["conditions"][0]["value"] = 0.4
    her.go("/Exercises")
    her.page.get_by_text("For the lecturer").click()
    her.upload(zipped({"a.json": ana, "b.json": bruno, "c.json": json.dumps(edited)}))

    def marks():
        rows = rows_in(her.download("Download the marks"))
        return [(row["name"], row["task: Lower it"], row["task: Inside"]) for row in rows]

    assert marks() == [("Ana", "1", "1"), ("Bruno", "0", "0"), ("Chiara", "", "0")]
    her.press("Accept")
    expect(her.page.get_by_role("button", name="Accepted")).to_be_visible()
    assert marks()[2] == ("Chiara", "1", "0")


def test_adding_at_once_gives_an_exercise_and_a_map_can_be_the_answer(visit):
    her = visit(HER_SPACE, **PHONE)
    form = her.page.get_by_role("dialog")
    her.press("Set as exercise")
    her.press("Add this exercise")
    expect(form).to_contain_text("This is now step 1")
    her.page.get_by_label("The student may change").select_option("behaviors")
    form.get_by_role("button", name=f"Configuration {FOREST}").tap()
    form.get_by_role("button", name="A new behavior").tap()
    expect(form).to_contain_text("This board solves it.")
    her.press("Add this exercise")
    expect(form).to_contain_text("This is now step 2")
    her.page.reload()
    expect(her.page.locator("[data-fiber]")).to_have_count(2)  # Build's own board is as it was
    her.press("Set as exercise")
    expect(her.page.get_by_label("The student may change")).to_have_value("behaviors")
    expect(form).to_contain_text("This board solves it.")
