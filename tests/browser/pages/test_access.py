"""The keyboard, the glossary, the credit and old browsers. test_phone.py takes each page to axe."""

from playwright.sync_api import expect

from tests.catalog import link_to
from zviz.topics.network.settings import NetworkSettings
from zviz.topics.symmetry.settings import SymmetrySettings


def test_the_keyboard_reaches_the_board_a_screen_reader_hears_the_result_and_the_glossary_opens(
    visit,
):
    visitor = visit()
    page, slider = visitor.page, visitor.slider("Q(θ1)")
    for _ in range(30):
        page.keyboard.press("Tab")
        if slider.evaluate("slider => slider === document.activeElement"):
            break
    page.keyboard.press("End")
    expect(slider).to_have_attribute("aria-valuetext", "1")
    expect(page.locator(".zv-spoken")).to_contain_text("behavior selection 0.693")
    visitor.press("Glossary")
    expect(visitor.page.get_by_role("term").filter(has_text="Fiber")).to_be_visible()
    credit = visitor.page.get_by_role("link", name="PAC-Bayes Beyond Parameter Space")
    expect(credit).to_have_attribute("href", "https://arxiv.org/abs/2608.11465")


def test_a_browser_without_light_dark_gets_the_light_palette(visit):
    visitor = visit(color_scheme="light")
    visitor.settle()
    colors = """() => [...document.querySelectorAll(".zv svg *")]
        .map((part) => getComputedStyle(part)).map(({fill, stroke}) => [fill, stroke])"""
    page, light = visitor.page, visitor.page.evaluate(colors)
    page.emulate_media(color_scheme="dark")
    visitor.until(lambda: page.evaluate(colors) != light)
    visitor.settle()
    page.evaluate("""() => document.querySelectorAll("style").forEach((sheet) => {
        if (sheet.textContent.includes("light-dark("))
            sheet.textContent = sheet.textContent.replaceAll("light-dark(", "unknown(");
    })""")
    page.wait_for_function(f"(light) => String(({colors})()) === String(light)", arg=light)


def test_axe_passes_a_tables_question_and_a_flipped_label(arrive):
    visitor = arrive(link_to("/Network", "network", NetworkSettings(data="own", width=2)))
    page, rows = visitor.page, (f"{i * 7 % 11}.5,{'ab'[i % 3 > 0]},{i % 2}" for i in range(60))
    visitor.upload("\n".join(["width,species,alive", *rows]).encode())
    expect(page.locator(".zv-question")).to_contain_text("“alive” cuts the rows into parts")
    visitor.assert_accessible()
    visitor.go(link_to("/Symmetry", "symmetry", SymmetrySettings(view="favor")))
    page.get_by_text("Flip one label").click()
    expect(page.locator(".zv-figures")).to_contain_text("(flipped)")
    visitor.assert_accessible()
