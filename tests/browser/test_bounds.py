import pytest
from playwright.sync_api import expect

from tests.browser.visitor import link_to
from tests.reference import REFERENCE
from zviz.settings.bounds import BoundsSettings

# Each view's tab, a slider, the setting that it moves, and a readout that follows it.
VIEWS = [
    ("The certificate", "Examples in the sample, n", "n", "behavior-bound"),
    ("How often it holds", "Chance of a miss, δ", "delta", "classical-bound"),
    ("Break it", "Classifiers that each guess by a coin", "coins", "cheat-misses"),
    ("Nearly the same behavior", "Merge behaviors that differ on", "merge_distance", "selection"),
    ("The best posterior", "Weight on fitting the sample, λ", "inverse_temperature", "total"),
    ("Calculator", "Examples in the sample, n", "n", "classical-bound"),
]


def linked(visitor):
    return visitor.linked("bounds", BoundsSettings)


def enter(visitor, label, text):
    field = visitor.page.get_by_role("spinbutton", name=label)
    field.fill(text)
    field.press("Enter")


def drag_and_watch(visitor, slider, field, readout):
    def picture():
        return visitor.page.locator(".zv-plot-area").first.evaluate("a => JSON.stringify(a.data)")

    expect(visitor.slider(slider)).to_be_visible()
    expect(visitor.page.locator(".zv-sentence")).to_have_count(1)
    visitor.until(lambda: picture() is not None)
    expect(visitor.page.locator(".zv-sentence")).to_be_in_viewport(ratio=1)
    settings, value, drawn = linked(visitor), visitor.readout(readout), picture()
    with visitor.dragging(slider) as move_to:
        move_to(0.05)
        visitor.until(lambda: visitor.readout(readout) != value and picture() != drawn)
        assert linked(visitor) == settings
    visitor.until(lambda: getattr(linked(visitor), field) < getattr(settings, field))
    visitor.press("Reset")
    visitor.until(lambda: linked(visitor) == settings)
    visitor.expect_readouts(**{readout: value})


def test_each_view_follows_its_slider_before_release_and_resets(visit):
    visitor = visit("/Bounds")
    for tab, *rest in VIEWS:
        visitor.page.get_by_role("radio", name=tab).click()
        drag_and_watch(visitor, *rest)


def test_a_link_restores_the_learner_and_the_sample(visit):
    visitor = visit(link_to("/Bounds", "bounds", BoundsSettings(n=37, target="first")))
    visitor.choose("Learner", "Gibbs posterior")
    visitor.expect_readouts(realization=0)
    first = visitor.readout("behavior-bound")
    visitor.press("New sample")
    visitor.until(lambda: visitor.readout("behavior-bound") != first)
    visitor.until(lambda: linked(visitor).seed != BoundsSettings().seed)
    phone = visit(visitor.page.url, viewport={"width": 390, "height": 800})
    phone.expect_readouts(**{"classical-bound": visitor.readout("behavior-bound")})
    expect(phone.slider("Examples in the sample, n")).to_have_attribute("aria-valuetext", "37")
    assert phone.page.get_by_test_id("stMain").evaluate("m => m.scrollWidth <= m.clientWidth")


def test_the_calculator_takes_typed_numbers_and_refuses_an_impossible_z(visit):
    visitor = visit(link_to("/Bounds", "bounds", BoundsSettings(view="calculator", n=1000)))
    enter(visitor, "KL(Q‖P), nats", "368.73937555556347")
    large, small = (REFERENCE["bounds"][row]["bound"] for row in (3, 2))
    visitor.expect_readouts(1e-6, **{"classical-bound": large})
    enter(visitor, "Z, nats", "-363.73937555556347")
    visitor.expect_readouts(1e-6, **{"classical-bound": large, "behavior-bound": small})
    enter(visitor, "Z, nats", "-400")
    expect(visitor.page.get_by_role("alert")).to_contain_text("Z cannot be below −KL")
    assert linked(visitor).selection == pytest.approx(5, abs=1e-3)
