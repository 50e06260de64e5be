"""From the lecturer's choice of exercises, through a student's page, to the marks."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, holding
from tests.reference import released_storage
from tests.topics.hand_ins import DATA, hand_in, rows_in, zipped
from tests.wire.tab import Tab
from zviz.text import probability
from zviz.topics.exercises.problems import problems


@pytest.fixture(scope="module")
def homework(server):
    setting = Tab(server, "/Exercises", {})
    setting.press("For the lecturer")
    setting.fill("Exercises", "0,2,7,9,13")
    setting.press("Make a lesson of these")
    yield setting.download("Download this lesson as a web page")
    setting.close()


def test_released_work_is_still_on_the_desk(visit_file, homework):
    student = visit_file(homework, prepare=holding(released_storage("-class")))
    work = json.loads(student.download("Download my hand-in"))
    first, second, *_ = work["answers"]
    assert (work["name"], work["seed"], second["typed"]) == ("Zoë Ng", 1165, "0.052")
    assert first["scenario"]["posterior"] == [0.405, 0.405, 0.095, 0.095]


def test_homework_is_done_on_a_phone_and_marked(visit, visit_file, homework):
    student = visit_file(homework, **PHONE)
    page = student.page
    student.type_in("Your name", "Zoe Ngg")
    tasks = problems(seed := json.loads(student.download("Download my hand-in"))["seed"])
    expect(page.locator(".zv-task")).to_contain_text(tasks[0].task)
    for name, mass in zip(tasks[0].start.names, tasks[0].solution.posterior, strict=True):
        student.type_value(name, probability(mass))
    student.press("Next")
    assert student.readout("selection") is None  # not even in the page's elements
    page.get_by_label("Your answer").fill(f"{tasks[2].solution:.3f}")
    page.get_by_label("Your name").fill("")
    student.press("Download my hand-in")
    expect(page.get_by_role("alert").filter(has_text="name first")).to_be_visible()
    page.get_by_label("Your name").fill("Zoë Ng")
    page.evaluate("sessionStorage.clear()")  # as in a new tab
    page.reload()
    student.press("Continue as Zoë Ng (2 answered)")
    expect(page.locator(".zv-task")).to_contain_text(tasks[2].task)
    student.press("Next")
    for name, behavior in (("θ2", "B"), ("θ3", "A")):
        page.get_by_label(f"Behavior of {name}").select_option(behavior)
    student.press("Next")
    page.get_by_label("It is impossible").check()
    student.press("Next")
    page.get_by_label("Your answer").fill("a * b")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    work = student.download("Download")
    assert len(work) < 2_000

    student.press("Let another student work")
    student.type_in("Your name", " zoe  NGG")
    assert json.loads(student.download("Download my hand-in"))["seed"] == seed
    student.expect_readouts(answered=0)
    student.press("Let another student work")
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
    expect(her.page.locator(".zv-outline li")).to_contain_text(["Selection", "Swap"])
