"""Work outlasts a closed tab, a reload and a restart of the server."""

import json
import math

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, Visitor, link_to
from tests.reference import DATA
from zviz.course.lesson import Lesson, Step
from zviz.course.ours import OURS
from zviz.kit.store import parcels
from zviz.topics.build.settings import BuildSettings
from zviz.topics.exercises.problems import problems
from zviz.topics.exercises.settings import ExerciseSettings
from zviz.topics.network.settings import NetworkSettings

FROZEN = json.loads((DATA / "storage-v1.json").read_text(encoding="utf-8"))
LECTURE = OURS["lecture"].steps
ANSWER = f"{problems(7)[2].solution:.3f}"


@pytest.fixture
def first_tab(visit, own_server):
    return lambda route, **device: visit(own_server.url + route, **device)


@pytest.fixture
def restart(own_server):
    """`meanwhile` is done while the server is away."""

    def stop_and_start(visitor, meanwhile=lambda: None):
        own_server.stop()
        meanwhile()
        own_server.start()
        visitor.page.wait_for_selector("[data-test-connection-state=CONNECTED]")
        visitor.page.wait_for_timeout(500)
        visitor.settle()

    return stop_and_start


def another_tab(visitor, address):
    return Visitor(visitor.page.context.new_page(), address)


def outline(visitor):
    return visitor.page.locator(".zv-outline li")


def box(visitor, label):
    return visitor.page.get_by_role("textbox", name=label, exact=True)


def test_a_lesson_outlasts_its_tab_and_a_colleagues_link(first_tab, own_server):
    first = first_tab("/Lessons")
    first.type_in("The address of a view", "/Symmetry")
    first.type_in("Title of the lesson", "Week 9")
    first.settle()
    second = another_tab(first, f"{own_server.url}/Lessons")
    expect(box(second, "Title of the lesson")).to_have_value("Week 9")
    second.type_in("The address of a view", "/Bounds")
    expect(outline(first)).to_have_count(2)
    box(first, "Text").fill("Typed, and never left")
    for tab in (first, second):
        tab.page.close()

    theirs = link_to("/Lessons", "lessons", Lesson("Theirs", [Step("Their step", link="/")]))
    third = another_tab(first, own_server.url + theirs)
    expect(outline(third)).to_have_text(["Their step The split"])
    third.type_in("Title", "My change")
    third.until(lambda: "s=" not in third.page.url)
    third.choose("Your lessons", "Week 9")
    expect(outline(third)).to_have_count(2)
    expect(box(third, "Text")).to_have_value("Typed, and never left")

    third.press("Remove the step")
    expect(outline(third)).to_have_count(1)
    third.press("Remove this lesson")
    expect(outline(third)).to_have_text(["My change The split"])
    third.settle()
    third.page.reload()
    third.press("Undo: bring back the lesson “Week 9”")
    third.press("Undo: bring back the step “Symmetry”")
    expect(outline(third)).to_have_text(["Symmetry Symmetry", "Bounds Bounds"])


def test_a_copy_of_the_lecture_grows_after_a_restart_and_has_a_link(
    first_tab, restart, visit, server
):
    author = first_tab("/Lessons")
    page = author.page
    author.press("Edit a copy of the lecture")
    expect(outline(author)).to_have_count(len(LECTURE))
    author.settle()
    page.get_by_role("link", name="Symmetry").click()
    expect(page.locator("h1")).to_contain_text("One function")
    author.settle()
    restart(author)
    author.press("Add to my lesson")
    box(author, "Title").fill("One more")
    author.press("Add this view to my lesson")
    expect(page.get_by_text(f"This is now step {len(LECTURE) + 1} of")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Lessons").click()
    author.press("Play it")
    author.turn_to(6)
    title = f"6 of {len(LECTURE) + 1}: {LECTURE[5].title}"
    expect(page.locator("h1").first).to_have_text(title)
    author.settle()
    restart(author, lambda: author.slider("Wall between A and B").press("End"))
    author.until(lambda: "&s=" in page.url)
    author.press("Share")
    address = page.locator(".zv-share code").first.inner_text()
    assert len(address.partition("#")[0]) < 1000 < len(address)
    assert address.partition("#")[2] == page.url.partition("#")[2]

    student = visit(f"{server.url}/?{address.partition('?')[2]}")  # on another copy of the app
    expect(student.page.locator("h1").first).to_have_text(title)
    student.expect_readouts(selection=math.log(2))
    student.turn_to(len(LECTURE) + 1)
    expect(student.page.locator("h1").first).to_contain_text("One more")
    student.settle()
    assert "#v=1" in student.page.url
    student.page.go_back()
    expect(student.page.locator("h1").first).to_have_text(title)


def test_a_leftover_draft_stays_with_its_step(visit, server):
    first = visit("/Lessons")
    for count, route in enumerate(("/Symmetry", "/Bounds", "/Continuous"), 1):
        first.type_in("The address of a view", route)
        expect(outline(first)).to_have_count(count)
    first.choose("Step to edit", "2. Bounds")
    expect(box(first, "Title")).to_have_value("Bounds")
    first.settle()
    box(first, "Text").fill("About Bounds")
    first.page.close()
    again = another_tab(first, f"{server.url}/Lessons")
    expect(box(again, "Text")).to_have_value("About Bounds")
    again.settle()
    again.press("Move up")
    again.choose("Step to edit", "2. Symmetry")
    expect(box(again, "Title")).to_have_value("Symmetry")
    again.settle()
    saved = json.loads(again.download("Save as a file"))["steps"]
    assert [step["text"] for step in saved] == ["About Bounds", "", ""]


def test_a_space_that_the_tab_had_no_room_for_is_read_again_from_its_table(visit):
    visitor = visit(link_to("/Build", "build", BuildSettings(panel="import")))
    rows = (f"k{row % 500},1,{row % 2}" for row in range(5000))
    visitor.upload("\n".join(["behavior,prior,posterior", *rows]).encode())
    visitor.expect_readouts(selection=math.log(2))
    visitor.settle()
    (name,) = parcels.names_in(visitor.page.url.partition("s=")[2])
    visitor.page.evaluate(f"delete sessionStorage['zviz/1/tab/parcel/{name}']")
    visitor.page.reload()
    visitor.expect_readouts(selection=math.log(2))


def solve_the_third(visitor):
    visitor.choose("Exercise", "3. Selection by hand")
    visitor.type_in("Your answer", ANSWER)
    expect(visitor.page.get_by_text("✓ Solved")).to_be_visible()


def test_back_erases_no_answer_and_the_class_link_asks_who_it_is(first_tab, own_server):
    ana = first_tab("/Exercises?seed=7")
    page, class_link = ana.page, ana.page.url
    ana.type_in("Your name", "Ana")
    solve_the_third(ana)
    assert not ana.linked("exercises", ExerciseSettings).is_personal
    page.go_back()
    expect(page.locator("h1")).to_contain_text("1. ")
    page.go_forward()
    expect(page.get_by_text("✓ Solved")).to_be_visible()
    page.close()

    ben = another_tab(ana, class_link)
    expect(ben.page.get_by_text("Continue as “Ana”, or start afresh?")).to_be_visible()
    ben.press("Start afresh")
    expect(box(ben, "Your name")).to_have_value("")
    ben.type_in("Your name", "Ben")
    ben.settle()
    again = another_tab(ana, class_link)
    again.press("Continue as Ana")
    assert b"Solved: 1 of 14" in again.download("Download my work")

    hand_in = ExerciseSettings(name="Cleo").turned_to(2)
    again.page.goto(own_server.url + link_to("/Exercises", "exercises", hand_in))
    again.type_in("Your answer", "9")
    again.press("Go to my own worksheet")
    expect(box(again, "Your name")).to_have_value("Ana")
    expect(box(again, "Your answer")).to_have_value("")
    again.press("Clear this browser")
    again.press("Clear everything")
    expect(box(ben, "Your name")).to_have_value("")
    ben.until(lambda: "student" not in ben.page.evaluate("Object.keys(sessionStorage).join()"))
    assert "zviz/1/" not in again.page.evaluate("Object.keys(localStorage).join()")


def test_a_sleeping_phone_keeps_its_table_and_its_import(first_tab, own_server, restart):
    own = link_to("/Network", "network", NetworkSettings(data="own", width=2))
    phone = first_tab(own, **PHONE)
    page, rows = phone.page, (f"{i // 3},{i % 7}.5,{i // 30}" for i in range(60))
    phone.upload("\n".join(["subject,size,label", *rows]).encode())
    phone.press("No, leave it out")
    phone.settle()
    total = phone.readout("total")
    restart(phone)
    expect(page.get_by_label("Role of subject")).to_have_value("unused")
    phone.expect_readouts(total=total)

    page.goto(own_server.url + link_to("/Build", "build", BuildSettings(panel="import")))
    rows = (f"k{row % 500},1,{row % 2}" for row in range(5000))
    phone.upload("\n".join(["behavior,prior,posterior", *rows]).encode())
    phone.expect_readouts(selection=math.log(2))
    phone.settle()
    phone.choose("Behavior map", "Constant")
    phone.expect_readouts(realization=math.log(2))
    phone.choose("Start from", "A blank start")
    phone.expect_masses([0.5, 0.5])
    restart(phone)
    phone.press("Undo")
    phone.expect_readouts(realization=math.log(2))
    assert "#" not in page.url
    assert "parcel" not in page.evaluate("Object.keys(localStorage).join()")
    expect(
        another_tab(phone, own_server.url + own).page.get_by_text("Open a table")
    ).to_be_visible()


def test_check_counts_the_answer_in_its_box_inside_a_lesson_too(first_tab, restart):
    step = link_to("/Exercises", "exercises", ExerciseSettings().at_shortcut(7).turned_to(2))
    lesson = link_to("", "lessons", Lesson(steps=[Step("Try", link=step), Step("End", link="/")]))
    student = first_tab(lesson.replace("?s=", "/?lesson="), **PHONE)
    solved = student.page.get_by_text("✓ Solved")

    def answer_offline():
        box(student, "Your answer").fill(ANSWER)
        student.press("Check")

    student.settle()
    restart(student, answer_offline)
    expect(solved).to_be_visible()
    student.press("Next")
    expect(student.page.locator("h1").first).to_contain_text("End")
    student.settle()
    student.press("Back")
    expect(solved).to_be_visible()


def test_what_is_being_typed_outlasts_a_click_outside_and_a_reload(first_tab):
    visitor = first_tab("/Build")
    forms = {"Add to my lesson": "Title", "Add": "Name"}
    for opener, label in forms.items():
        visitor.press(opener)
        box(visitor, label).fill(f"Half a {label}")
        visitor.page.locator("h1").click()
        expect(box(visitor, label)).to_be_hidden()
    visitor.page.reload()
    for opener, label in forms.items():
        visitor.press(opener)
        expect(box(visitor, label)).to_have_value(f"Half a {label}")
        visitor.page.keyboard.press("Escape")


REFUSALS = {
    "does not let zviz store": """for (const name of ["localStorage", "sessionStorage"]) {
        const get = () => { throw new DOMException("", "SecurityError"); };
        Object.defineProperty(window, name, { get });
    }""",
    "storage is full": """const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, text) {
        if (key.startsWith("zviz/")) throw new DOMException("", "QuotaExceededError");
        setItem.call(this, key, text);
    };""",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_storage_that_refuses_is_named_and_the_page_still_works(visit, cause):
    visitor = visit("/Exercises?seed=7", prepare=lambda page: page.add_init_script(REFUSALS[cause]))
    solve_the_third(visitor)
    visitor.page.get_by_text("Clear this browser").scroll_into_view_if_needed()
    expect(visitor.page.get_by_text(cause)).to_be_in_viewport()
    expect(visitor.page.get_by_text("kept in this browser")).to_be_hidden()


def holding(entries):
    script = """for (const [key, text] of Object.entries(%s)) {
        (key.includes("/tab/") ? sessionStorage : localStorage).setItem(key, text);
    }"""
    return lambda page: page.add_init_script(script % json.dumps(entries))


def test_released_storage_and_a_released_long_link_open_whole(visit, server):
    visitor = visit("/Exercises?seed=7", prepare=holding(FROZEN["storage"]))
    page = visitor.page
    expect(box(visitor, "Your name")).to_have_value("Zoë")
    assert b"Solved: 1 of 14" in visitor.download("Download my work")
    page.get_by_role("link", name="Lessons").click()
    expect(box(visitor, "Title of the lesson")).to_have_value("Week 9")
    expect(box(visitor, "The address of a view")).to_have_value("/Bou")
    visitor.press("Undo: bring back the step “Bounds”")
    expect(outline(visitor)).to_have_count(2)
    page.get_by_role("link", name="Build", exact=True).click()
    expect(page.get_by_label("Role of note")).to_have_value("configuration")
    expect(visit(FROZEN["link"]).page.locator("h1").first).to_have_text("2 of 3: Step 2")


def test_damaged_storage_is_named_and_left_alone(visit):
    newer = json.dumps({"format": "zviz-lesson", "version": 99, "title": "Later", "at": "9"})
    damaged = {"lessons/own/a": newer, "lessons/own/b": "[", "students/1/7/1": '{"typed": 3}'}
    damaged |= {"students/x": "1", "tab/student": '"1"', "tab/address/build": "7"}
    visitor = visit("/Lessons", prepare=holding({f"zviz/1/{k}": v for k, v in damaged.items()}))
    expect(visitor.page.get_by_role("alert")).to_contain_text("newer version")
    visitor.type_in("The address of a view", "/Bounds")
    visitor.settle()
    assert visitor.page.evaluate("localStorage['zviz/1/lessons/own/a']") == newer
    visitor.page.get_by_role("link", name="Exercises").click()
    visitor.expect_masses(problems(1)[0].start.posterior)
