"""On a phone or a laptop, a control, its picture and a number share the first screen."""

import operator

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import LAPTOP, PHONE
from tests.catalog import link_to
from zviz.topics.catalog import TOPICS
from zviz.topics.network.settings import NetworkSettings

SMALL_TARGETS = """() => [...document.querySelectorAll(
    "[data-testid=stMain] :is(button, summary, select, input[type=range], input[type=text], a)")]
    .filter((each) => !each.closest(".zv-credit"))
    .filter((each) => each.checkVisibility({ opacityProperty: true }))
    .filter((each) => (each.closest("[role=group]:not(.zv *)") ?? each).offsetHeight < 44)
    .map((each) => each.ariaLabel ?? each.textContent)"""


def assert_the_first_screen_and_the_picture_that_stays(visitor):
    page = visitor.page
    visitor.settle()
    picture = page.locator(".zv-pictures, .zv-plot").first
    number = page.locator("[data-readout]").filter(visible=True)
    for part in (picture, page.locator(".zv-range").first):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert any(each.bounding_box()["y"] < 820 for each in number.all())
    assert page.locator(".st-key-menu").bounding_box()["height"] < 50
    assert page.evaluate(SMALL_TARGETS) == []
    last = page.get_by_role("button", name="Reset", exact=True)
    last.evaluate("button => button.scrollIntoView({ block: 'center' })")
    expect(picture).to_be_in_viewport(ratio=0.99)
    expect(last).to_be_in_viewport()
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")


def assert_no_wider_than_the_screen(visitor):
    main = visitor.page.get_by_test_id("stMain")
    visitor.settle()
    assert main.evaluate("main => main.scrollWidth - main.clientWidth") <= 0


def assert_the_view_fits_and_follows_its_slider_before_release(visitor):
    def on_show():
        return page.locator(".zv-live [data-readout]").all_text_contents(), visitor.drawing()

    page, slider = visitor.page, visitor.page.locator(".zv-range").first
    expect(page.locator(".zv-sentence")).to_be_in_viewport(ratio=1)
    before, address, start = on_show(), page.url, slider.evaluate("s => s.valueAsNumber / s.max")
    with visitor.dragging(slider.get_attribute("aria-label")) as move_to:
        move_to(0.05 if start > 0.25 else 0.95)
        visitor.until(lambda: all(map(operator.ne, on_show(), before)))
        assert page.url == address
        move_to(start)


@pytest.mark.parametrize("name", TOPICS)
def test_every_page_and_view_on_a_phone_on_a_laptop_and_through_axe_in_both_themes(visit, name):
    visitor = visit(TOPICS[name].route, color_scheme="dark", **PHONE)
    page = visitor.page

    def show_on(width, height):
        page.set_viewport_size({"width": width, "height": height})
        visitor.wait_for_a_frame()
        assert_no_wider_than_the_screen(visitor)

    assert_no_wider_than_the_screen(visitor)
    visitor.assert_accessible()
    if TOPICS[name].pictured:
        assert_the_first_screen_and_the_picture_that_stays(visitor)
    checks = [
        (PHONE["viewport"], assert_the_first_screen_and_the_picture_that_stays),
        (LAPTOP, assert_the_view_fits_and_follows_its_slider_before_release),
    ]
    for view in (each for each in TOPICS[name].views if each.key != "widths"):
        visitor.open_view(name, view)
        for screen, check in checks:
            show_on(*screen)
            check(visitor)
        checks.reverse()  # the next view starts where this one ends
    page.emulate_media(color_scheme="light")
    show_on(*LAPTOP)
    visitor.assert_accessible()


def test_the_menu_leads_on_and_a_learner_is_chosen_in_sight_of_its_certificate(arrive):
    visitor = arrive(
        link_to("/Network", "network", NetworkSettings(data="cancer", width=3, seed=3)), **PHONE
    )
    page, link = visitor.page, visitor.page.get_by_role("link", name="Bounds")
    expect(page.get_by_text("CC BY 4.0")).to_be_visible()
    assert_no_wider_than_the_screen(visitor)
    expect(link).to_be_hidden()
    page.locator(".zv-menu-toggle summary").tap()
    link.tap()
    (learner := page.get_by_role("combobox", name="Learner")).wait_for()
    expect(link).to_be_hidden()
    visitor.settle()
    learner.evaluate("menu => menu.scrollIntoView()")
    for part in (learner, page.locator("[data-readout=behavior-bound]")):
        expect(part).to_be_in_viewport(ratio=1)


def test_on_its_side_the_picture_stays_beside_the_controls(arrive):
    visitor = arrive("/Build", **{**PHONE, "viewport": (844, 390)})
    for route in ("/Build", "/Continuous"):
        visitor.go(route)
        last = visitor.page.get_by_role("button", name="Reset", exact=True)
        last.evaluate("button => button.scrollIntoView({ block: 'end' })")
        for part in (last, visitor.page.locator(".zv-pictures, .zv-plot").first):
            expect(part).to_be_in_viewport(ratio=0.95)
