"""From the lecturer's choice of exercises, through a student's page, to the marks."""

import json
import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, holding, warns_on_closing
from tests.reference import released_storage
from tests.topics.hand_ins import DATA, hand_in, rows_in, zipped
from zviz.offline.export import web_page
from zviz.text import probability
from zviz.topics.catalog import TOPICS
from zviz.topics.exercises.homework import homework_of
from zviz.topics.exercises.marking import marks_of
from zviz.topics.exercises.problems import problems


def page_of(lesson_id, exercises=(0, 2, 7, 9, 13), title="Homework"):
    lesson = replace(homework_of(exercises), id=lesson_id, title=title)
    return web_page("", lesson, TOPICS, lambda *_: None)[0]


@pytest.fixture(scope="module")
def homework():
    return page_of("week-4")


def turn_to_page(student, data, tmp_path):
    """Another page of the same site."""
    (file := tmp_path / "other.html").write_bytes(data)
    student.page.goto("about:blank")
    student.page.goto(file.as_uri())


def test_released_work_is_offered_on_ones_own_computer_and_is_copied(visit_file, homework):
    student = visit_file(homework, prepare=holding(released_storage("-class")))
    student.press("Others use this computer too")
    expect(student.page.get_by_text("Zoë")).to_have_count(0)
    student.press("Back to the question about this computer")
    student.press("This is my own computer")
    student.press("Continue as Zoë Ng (2 answered)")
    work = json.loads(student.download("Download my hand-in"))
    first, second, *_ = work["answers"]
    assert (work["name"], work["seed"], second["typed"]) == ("Zoë Ng", 1165, "0.052")
    assert first["scenario"]["posterior"] == [0.405, 0.405, 0.095, 0.095]
    assert "homework/my9y7uzc/3" in student.page.evaluate("JSON.stringify(localStorage)")
    student.press("Finish and remove my work")
    assert "Zoë" not in student.page.evaluate("JSON.stringify(localStorage)")


def test_two_homeworks_share_no_answers_and_a_corrected_one_keeps_its_own(visit_file, tmp_path):
    student = visit_file(page_of("week-4", [2]))
    student.press("This is my own computer")
    student.type_in("Your name", "Ana")
    student.box("Your answer").fill("0.25")
    hand_in = student.download("Download my hand-in")
    turn_to_page(student, page_of("week-5", [2]), tmp_path)
    student.press("This is my own computer")
    student.upload(hand_in)
    expect(student.page.get_by_role("alert")).to_contain_text("belongs to another homework")
    student.type_in("Your name", "Ana")
    expect(student.box("Your answer")).to_have_value("")
    turn_to_page(student, page_of("week-4", [2, 0], "Corrected"), tmp_path)
    expect(student.box("Your answer")).to_have_value("0.25")


def test_on_a_shared_computer_the_hand_in_carries_the_work_on(visit_file):
    student = visit_file(page_of("week-4", [2]))
    page = student.page
    student.press("Others use this computer too")
    student.type_in("Your name", "Ana")
    student.box("Your answer").fill("ln(2) = 0.69")
    expect(page.locator(".zv-handed")).to_contain_text("This is not a plain number.")
    student.press("Download my hand-in")
    student.press("Go to step 1")
    student.box("Your answer").fill("0,69")
    expect(page.locator(".zv-handed")).to_have_text("This is a plain number, 0.69.")
    assert warns_on_closing(student)
    hand_in = student.download("Download my hand-in")
    assert not warns_on_closing(student)
    assert page.evaluate("localStorage.length") == 0
    student.press("Finish and remove my work")
    assert page.evaluate("sessionStorage.length") == 0
    student.press("Others use this computer too")
    student.upload(hand_in)
    expect(student.box("Your answer")).to_have_value("0,69")


def test_homework_is_done_on_a_phone_and_marked(visit, visit_file, homework):
    student = visit_file(homework, **PHONE)
    page = student.page
    student.press("This is my own computer")
    student.type_in("Your name", "Zoe Ngg")
    tasks = problems(seed := json.loads(student.download("Download my hand-in"))["seed"])
    expect(page.locator(".zv-task")).to_contain_text(tasks[0].task)
    for name, mass in zip(tasks[0].start.names, tasks[0].solution.posterior, strict=True):
        student.type_value(name, probability(mass))
    student.press("Next")
    assert student.readout("selection") is None  # not even in the page's elements
    page.get_by_label("Your answer").fill(f"{tasks[2].solution:.3f}")
    student.type_in("Your name", "Zoë Ng")
    student.press("Correct my name")
    page.evaluate("sessionStorage.clear()")  # as in a new tab
    page.reload()
    student.press("This is my own computer")
    student.press("Continue as Zoë Ng (2 answered)")
    expect(page.locator(".zv-task")).to_contain_text(tasks[2].task)
    student.press("Next")
    for name, behavior in (("θ2", "B"), ("θ3", "A")):
        student.configuration(name).tap()
        student.behavior(behavior).tap()
    student.press("Next")
    page.get_by_label("It is impossible").check()
    student.press("Next")
    page.get_by_label("Your answer").fill("a * b")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    work = student.download("Download")
    assert len(work) < 2_000

    student.press("Let another student work")
    student.press("Others use this computer too")
    student.type_in("Your name", " zoe  NGG")
    assert json.loads(student.download("Download my hand-in"))["seed"] == seed
    student.expect_readouts(answered=0)
    student.press("Finish and remove my work")
    student.press("Others use this computer too")
    student.upload((DATA / "homework-v1.json").read_bytes())
    student.expect_readouts(answered=4)

    her = visit("/Exercises")
    her.page.get_by_text("For the lecturer").click()
    others = zipped({"a/b.json": hand_in("<b>Bo", tasks=(1, 3, 8, 10, 14), right=[14])})
    given = (("zoe.json", work), ("class.zip", others), ("notes.txt", b"sorry"))
    files = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in given]
    her.page.locator("input[type=file]").set_input_files(files)
    her.expect_readouts(marked=2, noted=1, **{"solved-1": 1, "solved-14": 1})
    rows = rows_in(her.download("Download the marks"))
    assert [(r["name"], r["solved"]) for r in rows] == [("Zoë Ng", "4"), ("<b>Bo", "1"), ("", "")]
    assert rows[0]["seed"] == str(seed)
    for title in ("3. Selection", "8. Swap"):
        her.page.get_by_role("checkbox", name=title).check()
    her.press("Make a lesson of these")
    expect(her.steps()).to_contain_text(["Selection", "Swap"])


def test_a_class_with_photos_past_the_limit_is_marked_and_a_doubtful_answer_is_judged(arrive):
    photo = random.Random(0).randbytes(11 << 20)
    doubtful = hand_in("Bo", answers=[{"exercise": 3, "typed": "a fifth"}])
    site = {
        "Inés_1_assignsubmission_file_/work.zip": zipped(
            {"a.json": hand_in("Inés"), "a.jpg": photo}
        ),
        "Bo_2_assignsubmission_file_/b.json": doubtful,
        "Bo_2_assignsubmission_file_/b.jpg": photo,
    }
    her = arrive("/Exercises")
    her.page.get_by_text("For the lecturer").click()
    file = {"name": "class.zip", "mimeType": "application/zip", "buffer": zipped(site)}
    her.page.locator("input[type=file]").set_input_files(file)
    her.expect_readouts(marked=2, undecided=1)
    her.press("Accept")
    her.expect_readouts(undecided=0)
    again = {
        **file,
        "name": "class (1).zip",
        "buffer": zipped({**site, "late.json": hand_in("Cy", 1002)}),
    }
    her.page.locator("input[type=file]").set_input_files(again)
    her.expect_readouts(marked=3, undecided=0)
    rows = [row for row in rows_in(her.download("Download the marks")) if row["name"]][:2]
    assert [(r["name"], r["solved"], r["account"]) for r in rows] == [
        ("Inés", "3", "1"),
        ("Bo", "1", "2"),
    ]
    assert rows[0]["file"] == "Inés_1_assignsubmission_file_/work.zip/a.json"


def test_answers_that_this_version_has_stored_give_the_same_hand_in(visit_file):
    page = page_of("week-4", [2, 0, 7, 13], "Week 4")
    student = visit_file(page, prepare=holding(released_storage("-homework")))
    frozen = (DATA / "homework-v1-with-id.json").read_bytes()
    assert json.loads(student.download("Download my hand-in")) == json.loads(frozen) | {
        "version": 2
    }
    ((name, lesson_id),) = ((mark.name, mark.lesson_id) for mark in marks_of([("a.json", frozen)]))
    assert (name, lesson_id) == ("Zoë Ng", "week-4")
