"""A split as a notebook shows it: HTML in someone else's page, with no server behind it."""

import math

import pandas as pd
from playwright.sync_api import expect

import zviz

NAMES = ["<b>tree</b>", "forest", "</script>", "net"]
SPLIT = zviz.decompose(
    posterior=pd.Series([0.6, 0, 0.4, 0], NAMES), prior=[0.25] * 4, behaviors="AABB"
)


def test_two_boards_in_one_page_are_live_and_apart(browser):
    with browser.new_context(offline=True, viewport={"width": 900, "height": 1400}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.set_content(SPLIT._repr_html_() * 2)
        first, second = (page.locator("iframe").nth(at).content_frame for at in (0, 1))
        first.get_by_role("slider", name="Q(<b>tree</b>)").press("End")
        expect(first.locator("[data-readout=total]")).to_have_text(f"{math.log(4):.3f}")
        expect(second.locator("[data-readout=total]")).to_have_text(f"{SPLIT.total:.3f}")
        assert faults == []
