from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.catalog import link_to
from zviz.course.ours import OURS
from zviz.text import probability
from zviz.topics.exercises.problems import EXERCISES, problems
from zviz.topics.exercises.settings import ExerciseSettings


def exercise(number):
    return link_to("/Exercises", "exercises", ExerciseSettings().turned_to(number - 1))


def first_that_edits(part):
    return next(each for each in enumerate(problems(1), 1) if each[1].edits == part)


def test_an_exercise_is_solved_on_the_board_and_a_double_click_turns_once(arrive):
    visitor = arrive("/Exercises?seed=4711")
    page, (first, *later) = visitor.page, problems(4711)
    expect(page.locator(".zv-pictures")).not_to_contain_text("Q's widths, P's cuts")
    for name, mass in zip(first.start.names, first.solution.posterior, strict=True):
        visitor.type_value(name, probability(mass))  # as the key prints it
    visitor.press("Check")
    expect(page.locator(".zv-message")).to_contain_text("Solved")
    for number, problem in enumerate(later[:3], 2):
        page.get_by_role("button", name="Next exercise").dblclick(delay=(number - 2) * 40)
        expect(page.locator("h1").first).not_to_contain_text(f"{number - 1}. ")
        visitor.settle()
        expect(page.locator("h1").first).to_have_text(f"{number}. {problem.title}")
        expect(page.locator(".zv-range").first).to_be_enabled(enabled=problem.has_sliders)

    number, problem = first_that_edits("prior")
    visitor.go(exercise(number))
    for name, mass in zip(problem.start.names, problem.solution.prior, strict=True):
        visitor.type_value(name, probability(mass), "prior")
    visitor.expect_readouts(solved=1)

    number, problem = first_that_edits("behaviors")
    visitor.go(exercise(number))
    for name, behavior in zip(problem.start.names, problem.solution.behaviors, strict=True):
        picker = page.get_by_role("radiogroup", name=f"Behavior of {name}")
        picker.get_by_text(behavior, exact=True).click()
    visitor.press("Check")
    expect(page.locator(".zv-message")).to_contain_text("Solved")

    visitor.go(exercise(len(EXERCISES)))
    expect(page.locator(".zv-ledger")).to_be_in_viewport(ratio=1)
    visitor.type_in("Your answer", "10*a + b")
    visitor.expect_readouts(realization=0)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_right_answer_counts_from_its_box_and_a_hand_in_asks_for_the_name(arrive):
    visitor = arrive(exercise(4), **PHONE)
    page = visitor.page
    visitor.press("Previous")
    page.get_by_role("textbox", name="Your answer").fill(f"{problems(1)[2].solution:.3f}")
    visitor.expect_readouts(solved=1)
    expect(page.locator("[data-readout=solved]")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Key to print")).to_have_count(0)
    visitor.press("Download my work")
    expect(page.locator(".zv-message")).to_contain_text("Type your name first")
    page.keyboard.type("Zoë")
    hand_in = visitor.download("Download my work").decode()
    assert "Zoë" in hand_in
    assert "Solved: 1 of 14" in hand_in

    visitor.go("/Exercises")  # the verdict stays in sight of the sliders
    visitor.press("Check")
    verdict = visitor.page.locator(".zv-message")
    expect(verdict).to_be_visible()
    visitor.slider("Q(θ4)").evaluate("slider => slider.scrollIntoView({block: 'center'})")
    expect(verdict).to_be_in_viewport(ratio=1)


def test_the_courses_last_stop_leads_to_the_students_own_worksheet(visit):
    visitor = visit("/Exercises?seed=1234")
    visitor.type_value("θ1", "0.5")
    visitor.settle()
    page, work = visitor.page, visitor.masses()
    page.get_by_role("link", name="Lessons").click()
    visitor.press("Start the course")
    visitor.turn_to(len(OURS["course"].steps))
    visitor.press("Open Exercises")
    expect(page.get_by_role("spinbutton", name="Seed")).to_have_value("1234")
    visitor.expect_masses(work)
