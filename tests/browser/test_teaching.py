import re

from playwright.sync_api import expect

from zviz.settings.exercises import ExerciseSettings
from zviz.settings.split import SplitSettings
from zviz.teaching.lesson import STEPS

OVERFLOW = "main => main.scrollHeight - main.clientHeight"


def test_a_guess_reveals_the_answer_on_the_board(visit):
    visitor = visit()
    page = visitor.page
    visitor.press("Take the five-minute lesson")
    expect(page.locator("[data-readout=total]")).to_have_text("?")
    visitor.press("Zero")
    expect(page.locator(".zv-lead").first).to_contain_text("Not quite")
    expect(page.locator("[data-readout=total]")).to_have_text("0.713")
    visitor.press("Next")
    visitor.press("It stays")
    visitor.expect_masses([0, 0.6, 0.4, 0])
    expect(visit(page.url).page.locator(".zv-lead").first).to_contain_text("Right.")
    visitor.press("Skip the lesson")
    expect(page.locator("h1")).to_have_text("Where does the KL divergence go?")


def test_a_clicker_steps_through_the_lesson_without_scrolling(visit):
    visitor = visit("/?present=1", reduced_motion="reduce")
    page, settings = visitor.page, SplitSettings()
    expect(page.get_by_role("link", name="Build")).not_to_be_in_viewport()
    visitor.slider("Q(θ1)").focus()
    for _ in range(2 * len(STEPS) + 1):
        visitor.until(lambda: page.get_by_test_id("stMain").evaluate(OVERFLOW) <= 0)
        before = page.locator(".zv-lead").inner_text()
        page.keyboard.press("PageDown")
        settings = settings.forward()
        expect(page.locator(".zv-lead")).not_to_have_text(before)
        visitor.until(lambda wanted=settings: visitor.linked("split", SplitSettings) == wanted)
    page.keyboard.press("PageUp")
    expect(page.locator("h1")).to_have_text("8 of 8: The bound")
    assert "present=1" in page.url


def test_presenting_hides_numbers_term_by_term_and_shares_a_code(visit):
    visitor = visit()
    page = visitor.page
    visitor.press("Present")
    visitor.press("Hide numbers")
    expect(page.locator(".zv-term b")).to_have_text(["?", "?", "?"])
    expect(page.locator(".zv-board")).not_to_contain_text(re.compile("0.693|0.020|97%"))
    page.get_by_title("Reveal behavior selection").press("Enter")
    expect(page.locator(".zv-term b")).to_have_text(["?", "0.020", "?"])
    page.mouse.move(1260, 8)
    visitor.press("Share")
    expect(page.get_by_alt_text("QR code of the link")).to_be_visible()
    expect(page.locator("code").last).to_contain_text(re.compile(r'^<iframe src="http.*\?s=1\.'))
    page.keyboard.press("Escape")
    page.mouse.move(1260, 8)
    visitor.press("Stop presenting")
    expect(page).not_to_have_url(re.compile("present"))


def test_working_through_exercises(visit):
    visitor = visit("/Exercises?seed=42")
    page, verdict = visitor.page, visitor.page.locator(".zv-message")
    settings = ExerciseSettings.for_seed(42)
    visitor.expect_masses(settings.scenario.posterior)
    visitor.press("Check")
    expect(verdict).to_contain_text("Not yet")
    visitor.press("Lock behaviors")
    for name, width in zip(("θ1", "θ3"), settings.scenario.split.q.masses, strict=True):
        visitor.type_value(name, f"{round(100 * width)}/200")
    expect(verdict).to_contain_text("Solved")

    visitor.choose("Exercise", "3. Selection by hand")
    expect(page.locator("[data-readout=selection]")).to_have_text("?")
    page.get_by_label("Your answer").fill(f"{settings.turned_to(2).problem.solution:.3f}")
    visitor.press("Check")
    expect(verdict).to_contain_text("Solved")

    visitor.choose("Exercise", "8. Swap the terms")
    page.get_by_role("radiogroup", name="Behavior of θ2").get_by_text("B").click()
    page.get_by_role("radiogroup", name="Behavior of θ3").get_by_text("A").click()
    visitor.press("Check")
    expect(verdict).to_contain_text("Solved")

    visitor.choose("Exercise", "10. A positive Z")
    expect(page.locator("h1")).to_have_text("10. A positive Z")
    visitor.press("It is impossible")
    expect(verdict).to_contain_text("Solved")
    assert b"Solved: 4 of 10" in visit(page.url).download("Download my work")


def test_a_typed_address_out_of_range_says_so(visit):
    expect(visit("/?step=77").page.locator(".zv-message")).to_contain_text("from 0 to 9")


def test_the_build_page_takes_its_risks_to_the_bounds_page(visit):
    visitor = visit("/Build")
    visitor.page.get_by_role("link", name="What guarantee").click()
    visitor.page.wait_for_selector("[data-readout=behavior-bound]")
    assert 0.2 < visitor.readout("behavior-bound") < visitor.readout("classical-bound") < 1


def test_an_unfinished_animation_does_not_spill_into_the_next_step(visit):
    visitor = visit("/?present=1")
    visitor.press("Symmetrize")
    visitor.page.keyboard.press("PageDown")
    expect(visitor.page.locator("h1")).to_have_text("1 of 8: Configurations")
    visitor.page.wait_for_timeout(1200)  # longer than the animation
    visitor.expect_masses([0.25] * 4)
    assert visitor.linked("split", SplitSettings) == SplitSettings().at_step(1)
