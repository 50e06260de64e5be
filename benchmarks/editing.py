"""Picking a step and typing, on a line with 300 ms of delay. The baseline is a box with no script.

A delay runs from the page receiving the input until the frame that shows it has been painted.
"""

import random
import statistics
import time
from dataclasses import replace
from itertools import cycle, islice

from playwright.sync_api import sync_playwright

from benchmarks.report import report
from tests.browser.visitor import Visitor, slow_line
from tests.catalog import link_to
from tests.harness import Server, launch_chromium
from zviz.course.lesson import MAX_STEPS, MAX_TEXT, Lesson
from zviz.course.ours import OURS
from zviz.space.presets import toy_space
from zviz.topics.build.settings import BuildSettings

REPEATS = 40
PAUSE_MS = 150
WATCH = """() => {
    window.delays = [];
    const painted = new MessageChannel();
    painted.port1.onmessage = ({ data: start }) => delays.push(performance.now() - start);
    for (const type of ["click", "input"]) {
        addEventListener(type, () => {
            const start = performance.now();
            requestAnimationFrame(() => painted.port2.postMessage(start));
        }, true);
    }
    const bare = Object.assign(document.createElement("input"), { ariaLabel: "Bare box" });
    bare.style.cssText = "position: fixed; bottom: 0; right: 0; z-index: 999";
    document.body.append(bare);
}"""


def delays(visitor, act):
    visitor.page.evaluate("delays.length = 0")
    for _ in range(REPEATS):
        act()
        visitor.page.wait_for_timeout(PAUSE_MS)
    return visitor.page.evaluate("delays")


def typing_in(visitor, label):
    visitor.box(label).press("End")
    return delays(visitor, lambda: visitor.page.keyboard.press("a"))


def compare(name, measured, baseline):
    for kind, of in (
        ("median", statistics.median),
        ("p95", lambda d: sorted(d)[len(d) * 19 // 20]),
    ):
        report(f"{name}, {kind}", of(measured), of(baseline), "ms", "one frame, 17 ms")


def open_slowly(browser, address):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    slow_line(page, is_bursty=False, latency_ms=300)
    visitor = Visitor(page, address)
    visitor.settle()
    page.evaluate(WATCH)
    return visitor, typing_in(visitor, "Bare box")


def lesson_of(count):
    """The course's steps again and again, with texts as long as they may be."""
    steps = islice(cycle(OURS["course"].steps), count)
    return Lesson(steps=[replace(s, text=(s.text * 20)[: MAX_TEXT - REPEATS]) for s in steps])


def time_lesson(browser, server, count):
    visitor, bare = open_slowly(browser, f"{server.url}/Lessons")
    visitor.upload(lesson_of(count).to_file())
    visitor.steps().nth(count - 1).wait_for()
    visitor.settle()
    rng = random.Random(0)
    picks = delays(visitor, lambda: visitor.steps().nth(rng.randrange(count)).click())
    compare(f"picking one of {count} steps", picks, bare)
    visitor.steps().nth(1).click()
    visitor.settle()
    compare(f"typing in {count} steps", typing_in(visitor, "Text"), bare)
    visitor.settle()
    start = time.perf_counter()
    visitor.box("Title").fill("Typed last")
    visitor.page.locator(".zv-screen h3", has_text="Typed last").wait_for()
    report("  until its preview follows", time.perf_counter() - start, 0.3, "s")
    visitor.page.close()


def time_table(browser, server, rows):
    space = toy_space(("ABCD" * rows)[:rows], posterior=[1 / rows] * rows)
    address = link_to("/Build", "build", BuildSettings(scenario=space, preset=None))
    visitor, bare = open_slowly(browser, server.url + address)
    for column in ("Configuration", "Behavior", "Posterior Q"):
        compare(f"{column} in {rows} rows", typing_in(visitor, f"{column} in row 2"), bare)
    visitor.page.close()


if __name__ == "__main__":
    with Server() as running, sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        for size in (3, MAX_STEPS):
            time_lesson(chromium, running, size)
        for size in (4, 48):
            time_table(chromium, running, size)
