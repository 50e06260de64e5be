"""On a phone, a control, its picture and a number share the first screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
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


@pytest.mark.parametrize("name", TOPICS)
def test_every_page_and_view_on_a_phone_and_through_axe_in_both_themes(visit, name):
    visitor = visit(TOPICS[name].route, color_scheme="dark", **PHONE)
    page = visitor.page
    assert_no_wider_than_the_screen(visitor)
    visitor.until(visitor.assert_accessible)  # a fade may still be running
    if TOPICS[name].pictured:
        assert_the_first_screen_and_the_picture_that_stays(visitor)
    for view in (each for each in TOPICS[name].views if each.key != "widths"):
        visitor.open_view(name, view)
        assert_the_first_screen_and_the_picture_that_stays(visitor)
    page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": 1280, "height": 720})
    assert_no_wider_than_the_screen(visitor)
    visitor.until(visitor.assert_accessible)


def test_a_learner_is_chosen_in_sight_of_its_certificate_and_a_long_credit_wraps(visit):
    visitor = visit("/Bounds", **PHONE)
    visitor.settle()
    learner = visitor.page.get_by_role("combobox", name="Learner")
    learner.evaluate("menu => menu.scrollIntoView()")
    for part in (learner, visitor.page.locator("[data-readout=behavior-bound]")):
        expect(part).to_be_in_viewport(ratio=1)
    visitor.go(link_to("/Network", "network", NetworkSettings(data="cancer", width=3, seed=3)))
    expect(visitor.page.get_by_text("CC BY 4.0")).to_be_visible()
    assert_no_wider_than_the_screen(visitor)


@pytest.mark.parametrize("route", ["/Build", "/Continuous"])
def test_on_its_side_the_picture_stays_beside_the_controls(visit, route):
    visitor = visit(route, **{**PHONE, "viewport": (844, 390)})
    visitor.settle()
    last = visitor.page.get_by_role("button", name="Reset", exact=True)
    last.evaluate("button => button.scrollIntoView({ block: 'end' })")
    for part in (last, visitor.page.locator(".zv-pictures, .zv-plot").first):
        expect(part).to_be_in_viewport(ratio=0.95)


def test_the_menu_opens_and_leads_on(visit):
    visitor = visit(**PHONE)
    link = visitor.page.get_by_role("link", name="Symmetry")
    expect(link).to_be_hidden()
    visitor.page.locator(".zv-menu-toggle summary").tap()
    link.tap()
    expect(visitor.page.locator("h1")).to_contain_text("One function")
    expect(link).to_be_hidden()
