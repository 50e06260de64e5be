"""A seeded stranger uses every kind of control, often without waiting for the page.

A walk that was chosen by a variable of tests/walks.py takes every start.
"""

import os
import random
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.harness import PATIENCE_MS
from tests.walks import SEED, SLOW, STARTS, STEPS, TYPED

# A scene, a rule, the editors, and views. The walk without a browser takes the other starts.
USUAL = ("in the course", "typed", "solved", "editor", "bounds")
IS_CHOSEN = any(name.startswith("ZVIZ_WALK") for name in os.environ)
CONTROLS = (
    ":is([data-testid=stMain], [data-testid=stPopoverBody], dialog) "
    ":is(button, select, textarea, input:not([type=file]), label:has(input), .zv-knob)"
    ":not(:disabled, .st-key-menu *, .zv-save *, "
    "[data-testid=stElementToolbar] *, label:not(.zv *) input, .zv label)"
)
KEYS = ["Home", "End", "ArrowLeft", "ArrowRight", "PageUp"]
READOUTS = "all => all.map((each) => `${each.dataset.readout} ${each.textContent}`)"


def use(page, control, rng):
    role = control.evaluate("c => c.getAttribute('role') ?? c.type ?? ''")
    if role in ("range", "slider", "select-one"):
        control.press(rng.choice(KEYS))
    elif role == "combobox":
        control.click()
        options = page.get_by_role("listbox").get_by_role("option")
        options.first.wait_for()
        options.nth(rng.randrange(options.count() or 1)).click()
    elif role in ("text", "textarea", "number"):
        control.fill(rng.choice(TYPED[: -2 if role == "number" else None]))
        control.press(rng.choice(["Enter", "Tab"]))
    else:
        control.click(click_count=rng.choice([1, 1, 2]))
    return role


@pytest.mark.parametrize("start", STARTS if IS_CHOSEN else USUAL)
def test_no_error_page_and_a_reload_shows_the_same_numbers(arrive, start):
    rng, visitor = random.Random(f"{SEED} {start}"), arrive(STARTS[start])
    page, used = visitor.page, []
    controls = page.locator(CONTROLS).filter(visible=True, has_not_text=SLOW)
    visitor.settle()
    for _ in range(STEPS):
        page.set_default_timeout(1000)
        # A control can be covered, or gone, by the time that the hand gets there.
        with suppress(Error):
            used.append(use(page, controls.nth(rng.randrange(controls.count() or 1)), rng))
        page.set_default_timeout(PATIENCE_MS)
        if rng.random() < 0.5:
            page.keyboard.press("Escape")
            visitor.settle()
        expect(page.get_by_test_id("stException")).to_have_count(0)
    assert len(used) > STEPS / 2
    page.keyboard.press("Escape")
    page.mouse.click(1, 1)
    page.wait_for_timeout(300)
    visitor.settle()
    expect(page.get_by_test_id("stException")).to_have_count(0)
    readouts = page.locator("[data-readout]").filter(visible=True)
    expect(readouts.first).to_be_visible()  # Streamlit may mount a view after its run has ended
    visitor.settle()
    shown = readouts.evaluate_all(READOUTS)
    assert shown
    page.reload()

    def check():
        assert readouts.evaluate_all(READOUTS) == shown, used

    visitor.until(check)
