import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, link_to
from tests.reference import REFERENCE, TERMS
from zviz.core.plane.gaussian import decompose_gaussian
from zviz.topics.continuous.settings import ContinuousSettings

ROUND = {"length": 0.3, "width": 0.3}


def opened(visit, **settings):
    return visit(link_to("/Continuous", "continuous", ContinuousSettings(**settings)))


def linked(visitor):
    return visitor.linked("continuous", ContinuousSettings)


def test_sliding_along_holds_selection_and_risk_and_crossing_does_not(visit):
    visitor, case = opened(visit, a=1, b=1, **ROUND), REFERENCE["gaussian"][4]
    visitor.expect_readouts(1e-6, **{term: case[term] for term in TERMS})
    expect(visitor.page.locator(".zv-sentence")).to_be_in_viewport(ratio=1)
    visitor.settle()
    expect(visitor.page.locator(".annotation-text")).to_have_text(["a < 0", "a > 0"])
    risk, before = visitor.readout("risk"), visitor.drawing()
    slid = decompose_gaussian(
        posterior_mean=[2.5, 0.4],
        posterior_cov=np.diag([0.75, 0.12]) ** 2,
        prior_mean=[0, 0],
        prior_cov=np.eye(2),
        behavior="product",
    )
    with visitor.dragging("Along the fibers") as move_to:
        move_to(1)
        visitor.expect_readouts(
            1e-6, risk=risk, selection=case["selection"], realization=slid.realization
        )
        visitor.until(lambda: visitor.drawing() != before)
        assert linked(visitor).along == 0
    visitor.until(lambda: linked(visitor).along == 1)
    with visitor.dragging("Across the fibers") as move_to:
        move_to(1)
    visitor.until(lambda: visitor.readout("selection") > case["selection"] + 1)
    assert visitor.readout("risk") > risk


def test_a_click_places_q_under_the_pointer(visit):
    visitor = opened(visit, map="radius", along=0.5, across=1, **ROUND)
    plane = visitor.page.locator(".nsewdrag").first
    visitor.settle()
    box = plane.bounding_box()
    assert box["width"] == pytest.approx(box["height"], abs=1)
    visitor.slider("Along the fibers").press("End")
    visitor.page.mouse.click(box["x"] + box["width"] * 5.5 / 8, box["y"] + box["height"] * 6 / 8)
    visitor.until(lambda: (linked(visitor).along, linked(visitor).across) == (0, 0))
    placed = linked(visitor)
    assert (placed.a, placed.b) == pytest.approx((1.5, -2), abs=0.04)
    visitor.expect_readouts(1e-9, total=(placed.a**2 + placed.b**2) / 2 + 0.09 - 1 - np.log(0.09))


def test_the_other_views(visit):
    visitor = opened(visit, view="gradient", a=2, b=1)
    visitor.expect_readouts(loss=1, slope=0, gradient=np.hypot(2, 4))
    expect(visitor.page.locator(".zv-overlay text", has_text="∇L")).to_be_visible()

    visitor.page.get_by_text("Z ≠ flatness").click()
    with visitor.dragging("Q's width along the line") as move_to:
        move_to(9 / 19)
        visitor.expect_readouts(1e-6, realization=0, curvature=4)
    visitor.until(lambda: linked(visitor).squeeze == 1)
    visitor.page.get_by_text("Same behavior, new").click()
    visitor.expect_readouts(1e-6, curvature=8.5)

    visitor.page.get_by_text("Volume", exact=True).click()
    visitor.expect_readouts(**{"log-volume": np.log(2 * np.pi * np.hypot(2, 1))})
    gap = visitor.readout("log-volume") - visitor.readout("entropy")
    visitor.expect_readouts(1e-6, **{"within-fiber": gap})


def test_setting_one_width_after_another_change_leaves_the_rest(visit):
    visitor = opened(visit, view="gradient")
    visitor.page.get_by_text("Sum", exact=True).click()
    visitor.expect_readouts(loss=1.5**2)
    visitor.press("More")
    expect(visitor.page.get_by_role("spinbutton", name="Width across its axis")).to_have_value(
        "0.25"
    )
    field = visitor.page.get_by_role("spinbutton", name="Width along its axis")
    field.fill("1.5")
    field.press("Enter")
    expected = ContinuousSettings(view="gradient", map="sum", length=1.5)
    visitor.until(lambda: linked(visitor) == expected)


def test_q_is_dragged_by_mouse_and_its_outline_comes_along(visit):
    visitor = opened(visit)
    visitor.settle()
    page, unit = visitor.page, visitor.page.locator(".nsewdrag").first.bounding_box()["width"] / 8
    held = page.locator(".zv-handle").first.bounding_box()
    x, y = held["x"] + 0.7 * held["width"], held["y"] + held["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 2 * unit, y + unit, steps=4)
    outline = page.locator(".zv-carrying g[transform]").bounding_box()
    assert outline["x"] == pytest.approx(held["x"] - 2 * unit, abs=2)
    assert linked(visitor) == ContinuousSettings()
    page.mouse.up()
    visitor.until(
        lambda: (linked(visitor).a, linked(visitor).b) == pytest.approx((-0.7, 0.2), abs=0.02)
    )
    visitor.expect_readouts(1e-9, total=linked(visitor).placement.terms.total)
    expect(page.locator(".zv-carrying")).to_have_count(0)


def test_a_finger_drags_q_and_elsewhere_scrolls(visit):
    visitor = visit("/Continuous", **PHONE)
    visitor.settle()
    handle, main = visitor.page.locator(".zv-handle").first, visitor.page.get_by_test_id("stMain")
    handle.evaluate("handle => handle.scrollIntoView({block: 'center'})")
    box, top = handle.bounding_box(), main.evaluate("main => main.scrollTop")
    visitor.swipe(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, 0, 100)
    visitor.until(lambda: linked(visitor).b < 0)
    placed = linked(visitor)
    assert main.evaluate("main => main.scrollTop") == top
    visitor.swipe(box["x"] - 80, box["y"], 0, -100)
    visitor.until(lambda: main.evaluate("main => main.scrollTop") > top)
    visitor.settle()
    assert linked(visitor) == placed


@pytest.mark.parametrize("name", ["product", "radius"])
def test_the_boxes_describe_the_q_that_is_drawn(visit, name):
    visitor = opened(visit, map=name, across=0.5)
    visitor.slider("Along the fibers").press("End")
    visitor.until(lambda: linked(visitor).along == 1)
    visitor.press("More")
    b = linked(visitor).placement.posterior.mean[1]
    expect(visitor.page.get_by_role("spinbutton", name="Center, b")).to_have_value(f"{b:.6g}")
    drawn = linked(visitor).placement.posterior.mean
    visitor.enter("Tilt", "5")
    visitor.until(lambda: linked(visitor).placement.settled.tilt == pytest.approx(5))
    assert linked(visitor).placement.posterior.mean == pytest.approx(drawn)
    prior = {"Center, a": 0, "Center, b": 0, "Width along": 1, "Width across": 1}
    for label, value in prior.items():
        visitor.settle()
        visitor.enter(label, str(value))
    visitor.expect_readouts(1e-4, total=0)
