import math

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, link_to
from zviz.space.examples import EXAMPLES
from zviz.topics.bounds.settings import BoundsSettings

# Each view's tab, a slider, the setting that it moves, and a readout that follows it.
VIEWS = [
    ("The certificate", "Examples in the sample, n", "n", "behavior-bound"),
    ("How often it holds", "Chance of a miss, δ", "delta", "classical-bound"),
    ("Break it", "Rules that each guess by a coin", "coins", "cheat-misses"),
    ("Nearly the same behavior", "Merge behaviors that differ on", "merge_distance", "selection"),
    ("The best posterior", "Weight on fitting the sample, λ", "inverse_temperature", "total"),
    ("Calculator", "Examples in the sample, n", "n", "classical-bound"),
]


def linked(visitor):
    return visitor.linked("bounds", BoundsSettings)


def drag_and_watch(visitor, slider, field, readout):
    picture = visitor.drawing
    expect(visitor.slider(slider)).to_be_visible()
    visitor.settle()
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
    phone = visit(visitor.page.url, viewport=(390, 800))
    phone.expect_readouts(**{"classical-bound": visitor.readout("behavior-bound")})
    expect(phone.slider("Examples in the sample, n")).to_have_attribute("aria-valuetext", "37")
    assert phone.page.get_by_test_id("stMain").evaluate("m => m.scrollWidth <= m.clientWidth")


def test_a_refused_number_leaves_its_box_and_changes_no_other(visit):
    visitor = visit(link_to("/Bounds", "bounds", BoundsSettings(view="calculator")))
    alert = visitor.page.get_by_role("alert")
    visitor.settle()
    place = visitor.slider("Examples in the sample, n").bounding_box()
    z = visitor.enter("Z, nats", "3")
    expect(alert).to_contain_text("“Z, nats” must be a number from")
    expect(z).to_have_value("-0.693147")
    assert visitor.slider("Examples in the sample, n").bounding_box() == pytest.approx(place, abs=1)
    total = visitor.enter("KL(Q‖P), nats", "50")
    visitor.enter("Z, nats", "-30")
    visitor.expect_readouts(1e-9, realization=30)
    for typed, cause in [("5", "cannot be 30 when the KL is 5"), ("2e9", "“KL(Q‖P), nats” must")]:
        visitor.enter("KL(Q‖P), nats", typed)
        expect(alert).to_contain_text([cause])
        expect(total).to_have_value("50")
        expect(z).to_have_value("-30")
    n = visitor.enter("Examples, n", "2.5")
    expect(alert).to_contain_text(["“Examples, n” must be a whole number"])
    expect(n).to_have_value("100")


def test_on_a_phone_the_controls_share_the_screen_with_their_numbers(visit):
    visitor = visit("/Bounds", **PHONE)
    visitor.settle()
    learner = visitor.page.get_by_role("combobox", name="Learner")
    learner.evaluate("menu => menu.scrollIntoView()")
    for part in (learner, visitor.page.locator("[data-readout=behavior-bound]")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_rule_is_kept_while_another_problem_is_on_show(visit):
    rule = EXAMPLES["idle"].rule
    visitor = visit(link_to("/Bounds", "bounds", BoundsSettings(rule=rule)))
    visitor.expect_readouts(realization=math.log(20**3))
    visitor.choose("Problem", "Perceptrons")
    expect(visitor.page.get_by_text("16,807 configurations")).to_be_visible()
    visitor.settle()
    visitor.choose("Problem", "Your rule from Build")
    visitor.expect_readouts(realization=math.log(20**3))


def test_a_table_stays_with_its_owner(visit):
    owner = visit(link_to("/Bounds", "bounds", BoundsSettings(source="table")))
    example = owner.readout("true-risk")
    owner.upload(b"a,*kind*,b,c\n1,1,1,1\n1,0,1,1\n0,0,0,0\n1,1,1,1\n")
    expect(owner.page.get_by_text("Which column holds the true classes")).to_be_visible()
    expect(owner.page.locator("[data-readout]")).to_have_count(0)
    owner.press("a")
    owner.expect_readouts(**{"true-risk": 0, "realization": math.log(2)})
    owner.settle()
    owner.page.get_by_label("Role of *kind*").select_option("Label")
    owner.expect_readouts(**{"true-risk": 0.25, "realization": math.log(3)})
    expect(owner.page.get_by_text("no certificate speaks of examples beyond them")).to_be_visible()

    stranger = visit(owner.page.url)
    expect(stranger.page.get_by_text("A link never holds the table")).to_be_visible()
    assert stranger.readout("true-risk") == example
