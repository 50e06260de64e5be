import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.catalog import link_to
from zviz.topics.continuous.settings import ContinuousSettings


def linked(visitor):
    return visitor.linked("continuous", ContinuousSettings)


def test_a_kl_beyond_the_bars_usual_end_keeps_its_parts_in_proportion(arrive):
    far = ContinuousSettings(map="product", along=1, across=1.2)
    visitor = arrive(link_to("/Continuous", "continuous", far))
    visitor.settle()
    terms = ("selection", "realization")
    blue, orange = (visitor.page.locator(f".zv-part-{t}").bounding_box()["width"] for t in terms)
    selection, realization = map(visitor.readout, terms)
    assert blue / orange == pytest.approx(selection / realization, rel=0.01)


def test_a_click_places_q_under_the_pointer_and_a_drag_takes_its_outline_along(arrive):
    start = ContinuousSettings(map="radius", along=0.5, across=1, length=0.3, width=0.3)
    visitor = arrive(link_to("/Continuous", "continuous", start))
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

    visitor.go("/Continuous")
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


def test_a_finger_drags_q_and_elsewhere_scrolls(arrive):
    visitor = arrive("/Continuous", **PHONE)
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
