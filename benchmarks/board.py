"""Dragging with 48 sliders, and a cold first visit, against benchmarks/baseline."""

import math
import statistics
import time

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.report import report
from tests.browser.visitor import link_to
from tests.harness import Server, launch_chromium
from zviz.presets import toy_space
from zviz.settings.build import BuildSettings

BASELINE = ("-m", "streamlit", "run", "benchmarks/baseline/app.py")
BASELINE_READY = ".js-plotly-plot .bars >> nth=2"
VIEWPORT = {"width": 1280, "height": 720}
MOVES = 360

# A redraw counts once the frame that shows it has been produced.
WATCH = """selector => {
    const watch = window.watch = {redraws: [], lastInput: 0};
    for (const type of ["pointermove", "pointerup"]) {
        addEventListener(type, (event) => (watch.lastInput = event.timeStamp), true);
    }
    let waiting = false;
    new MutationObserver(() => {
        if (waiting) return;
        waiting = true;
        const cause = watch.lastInput;
        requestAnimationFrame(() => {
            waiting = false;
            const channel = new MessageChannel();
            channel.port1.onmessage = () => watch.redraws.push(performance.now() - cause);
            channel.port2.postMessage(0);
        });
    }).observe([...document.querySelectorAll(selector)].at(-1),
        {subtree: true, childList: true, attributes: true});
}"""


def drag(browser, address, *, ready, picture, track):
    """Redraws a second while the button is down, and each redraw's delay in milliseconds."""
    page = browser.new_page(viewport=VIEWPORT)
    page.goto(address)
    page.wait_for_selector(ready)
    page.wait_for_timeout(3000)
    box = page.locator(track).first.bounding_box()
    middle, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(middle, y)
    page.mouse.down()
    page.evaluate(WATCH, picture)
    start = time.perf_counter()
    for move in range(MOVES):
        zigzag = math.asin(math.sin((move + 10) * math.pi / 40)) / math.pi
        page.mouse.move(middle + 0.8 * box["width"] * zigzag, y)
    rate = page.evaluate("watch.redraws.length") / (time.perf_counter() - start)
    page.mouse.up()
    page.wait_for_function("watch.redraws.length > 0")
    delays = page.evaluate("watch.redraws")
    page.close()
    return rate, delays


def first_visit(browser, command, ready):
    """Seconds until the picture is drawn, with a new server and an empty browser cache."""
    with Server(*command) as server:
        page = browser.new_page(viewport=VIEWPORT)
        start = time.perf_counter()
        page.goto(server.url, wait_until="commit")
        page.wait_for_function("selector => document.querySelector(selector)", arg=ready)
        seconds = time.perf_counter() - start
        page.close()
    return seconds


def main():
    masses = np.random.default_rng(0).dirichlet(np.full(48, 5.0))
    space = toy_space([f"k{index // 8}" for index in range(48)], posterior=masses.tolist())
    build = link_to("/Build", "build", BuildSettings(scenario=space, preset=None))
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        with Server() as server:
            parts = {"ready": ".zv-cell", "picture": ".zv-ledger", "track": ".zv-range"}
            rate, delays = drag(browser, server.url + build, **parts)
        with Server(*BASELINE) as server:
            parts = {"ready": BASELINE_READY, "picture": ".js-plotly-plot"}
            track = "[data-testid=stSlider] [role=group]"
            plain_rate, plain_delays = drag(browser, f"{server.url}?size=48", track=track, **parts)
        report("redraws during a drag", rate, plain_rate, "a second", "≥ 55")
        report("input to frame, p95", np.percentile(delays, 95), plain_delays[0], "ms", "≤ 20 ms")

        last_chart = "[data-testid=stColumn]:last-child .js-plotly-plot .bars"
        visits = [
            (first_visit(browser, (), ".zv-knob"), first_visit(browser, BASELINE, last_chart))
            for _ in range(5)
        ]
        ours, theirs = map(statistics.median, zip(*visits, strict=True))
        report("cold first visit", ours, theirs, "s", "≤ 0.6×")


if __name__ == "__main__":
    main()
