import html
import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, link_to
from zviz.space.scenario import Scenario
from zviz.text import probability
from zviz.topics.exercises.problems import EXERCISES, problems
from zviz.topics.exercises.settings import ExerciseSettings


def solve(visitor, problem):
    if problem.solution is None:
        return visitor.press("It is impossible")
    if isinstance(problem.solution, str):
        visitor.page.get_by_role("textbox", name="Your answer").fill(problem.solution)
    elif not isinstance(problem.solution, Scenario):
        visitor.page.get_by_role("textbox", name="Your answer").fill(f"{problem.solution:.3f}")
    elif problem.edits == "behaviors":
        for name, behavior in zip(problem.start.names, problem.solution.behaviors, strict=True):
            picker = visitor.page.get_by_role("radiogroup", name=f"Behavior of {name}")
            picker.get_by_text(behavior, exact=True).click()
    else:
        masses = getattr(problem.solution, problem.edits)
        for name, mass in zip(problem.start.names, masses, strict=True):
            visitor.type_value(name, probability(mass), problem.edits)  # as the key prints it
    return visitor.press("Check")


def test_all_in_a_row_by_their_buttons_and_the_link_in_the_hand_in(visit):
    visitor = visit("/Exercises?seed=4711")
    page, verdict = visitor.page, visitor.page.locator(".zv-message")
    expect(page.locator(".zv-pictures")).not_to_contain_text("Q's widths, P's cuts")
    visitor.press("It is impossible")
    expect(verdict).to_contain_text("Not yet. It can be done")
    for number, problem in enumerate(problems(4711), 1):
        expect(page.locator("h1").first).to_have_text(f"{number}. {problem.title}")
        visitor.settle()
        # Where P and Q are the givens, no drag can take them off the screen.
        expect(page.locator(".zv-range").first).to_be_enabled(enabled=problem.has_sliders)
        solve(visitor, problem)
        expect(verdict).to_contain_text("Solved")
        if number < len(EXERCISES):
            page.get_by_role("button", name="Next exercise").dblclick(delay=number * 7)
    visitor.press("Check")
    visitor.choose("Exercise", "3. Selection by hand ✓")
    expect(page.locator("h1").first).to_contain_text("3. Selection")
    visitor.settle()
    # No Enter: the click that leaves the box also asks for the file.
    page.get_by_role("textbox", name="Your name").fill("Zoë <Ng>")
    hand_in = html.unescape(visitor.download("Download my work").decode())
    assert "Zoë <Ng>" in hand_in
    assert "Solved: 14 of 14" in hand_in
    assert hand_in.count("Answer given: impossible") == 1
    teacher = visit(re.search('href="(.*?)"', hand_in)[1])
    expect(teacher.page.get_by_role("textbox", name="Your name")).to_have_value("Zoë <Ng>")
    assert html.unescape(teacher.download("Download my work").decode()) == hand_in


def test_a_right_answer_counts_from_its_box_and_a_hand_in_asks_for_the_name(visit):
    visitor = visit(link_to("/Exercises", "exercises", ExerciseSettings().turned_to(3)), **PHONE)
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


def test_the_board_follows_a_typed_formula_and_fits_the_screen(visit):
    settings = ExerciseSettings().turned_to(len(EXERCISES) - 1)
    visitor = visit(link_to("/Exercises", "exercises", settings))
    page, total = visitor.page, settings.scenario.split.total
    expect(page.locator(".zv-ledger")).to_be_in_viewport(ratio=1)
    box = page.get_by_role("textbox", name="Your answer")
    box.fill("10*a + b")
    box.press("Enter")
    visitor.expect_readouts(selection=total, realization=0)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    box.fill("a + c")
    visitor.press("Check")
    expect(page.locator(".zv-message")).to_contain_text("“c”")
    visitor.expect_readouts(selection=0, realization=total)


def test_the_work_outlives_another_page_and_a_reload(visit):
    visitor = visit("/Exercises?seed=4711")
    page = visitor.page
    visitor.page.get_by_label("Exact posterior of θ1").fill("0.5")
    page.get_by_role("link", name="Build", exact=True).click()
    expect(page.locator("h1").first).to_contain_text("Build a space")
    visitor.settle()
    expect(page.get_by_role("alert").filter(has_text="link")).to_have_count(0)
    page.reload()
    back = page.get_by_role("link", name="Exercises")
    visitor.until(lambda: "seed=4711" in back.get_attribute("href"))
    back.click()
    expect(page.get_by_role("spinbutton", name="Seed")).to_have_value("4711")
    visitor.until(lambda: visitor.masses()[:1] == [0.5])


def test_a_seed_can_be_added_to_any_address(visit):
    visitor = visit("/Exercises")
    page = visitor.page
    visitor.type_value("θ1", "0.5")
    visitor.press("Next exercise")
    visitor.until(lambda: "s=1." in page.url)
    worked = page.url
    for ending, seed in [("?seed=7", 7), ("&seed=8", 8)]:
        page.goto(worked + ending)
        visitor.expect_masses(problems(seed)[0].start.posterior)
        expect(page.locator(".zv-message")).to_have_count(0)
    visitor.type_value("θ1", "0.25")
    visitor.settle()
    visitor.enter("Seed", "9")
    expect(page.get_by_text("You also have work on the seeds 1, 8.")).to_be_visible()
    page.go_back()
    visitor.until(lambda: visitor.masses()[0] == 0.25)


def test_on_a_phone_the_verdict_stays_in_sight_of_the_sliders(visit):
    visitor = visit("/Exercises", **PHONE)
    visitor.press("Check")
    verdict = visitor.page.locator(".zv-message")
    expect(verdict).to_be_visible()
    visitor.slider("Q(θ4)").evaluate("slider => slider.scrollIntoView({block: 'center'})")
    expect(verdict).to_be_in_viewport(ratio=1)
