"""Dragging on the board, and a cold first visit.

python -m benchmarks.board [sliders | pictures | visit ...]
"""

import asyncio
import statistics
import sys
import time

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.report import report
from tests.catalog import link_to
from tests.harness import Server, launch_chromium
from zviz.space.presets import toy_space
from zviz.space.rule import Rule
from zviz.topics.build.settings import BuildSettings
from zviz.topics.split.settings import SplitSettings

BASELINE = ("-m", "streamlit", "run", "benchmarks/baseline/app.py")
BASELINE_READY = ".js-plotly-plot .bars >> nth=2"
VIEWPORT = {"width": 1280, "height": 720}
MOUSE_HERTZ = 75  # a little faster than the screen, so that every frame has an input
REPEATS = 7
MOVES = 4 * MOUSE_HERTZ

# A redraw counts once the frame that shows it is painted. Its delay runs from the moment that the
# page received the input.
WATCH = """selector => {
    const watch = window.watch = {redraws: []};
    let lastInput = 0, cause = null;
    for (const type of ["pointermove", "pointerup"]) {
        addEventListener(type, () => (lastInput = performance.now()), true);
    }
    new MutationObserver(() => (cause ??= lastInput)).observe(
        [...document.querySelectorAll(selector)].at(-1),
        {subtree: true, childList: true, attributes: true, characterData: true});
    const painted = new MessageChannel();
    painted.port1.onmessage = () => {
        if (cause !== null) watch.redraws.push(performance.now() - cause);
        cause = null;
    };
    const everyFrame = () => {
        painted.port2.postMessage(0);
        requestAnimationFrame(everyFrame);
    };
    requestAnimationFrame(everyFrame);
}"""


async def drag(browser, address, *, ready, picture, track, notches=75, slowdown=1, grip=None):
    """Redraws a second while the button is down, and each redraw's delay in milliseconds.

    The mouse sweeps four fifths of the track again and again, one of its `notches` for each report.
    It takes hold of the `grip`, or else of the track's middle.
    """
    page = await browser.new_page(viewport=VIEWPORT)
    await page.goto(address)
    await page.wait_for_selector(ready)
    await page.locator(grip or track).first.hover()
    await page.wait_for_timeout(2000)
    box = await page.locator(track).first.bounding_box()
    middle, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await (page.locator(grip).first.hover() if grip else page.mouse.move(middle, y))
    await page.mouse.down()
    await page.evaluate(WATCH, picture)
    # Like a real mouse, this reports at its own pace and does not wait for the page.
    mouse, moves = await page.context.new_cdp_session(page), []
    await mouse.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    start, period = time.perf_counter(), int(0.8 * (notches - 1))
    for move in range(MOVES):
        share = move % period / period - 0.5
        event = {"type": "mouseMoved", "x": middle + 0.8 * box["width"] * share, "y": y}
        sent = mouse.send("Input.dispatchMouseEvent", {**event, "button": "left", "buttons": 1})
        moves.append(asyncio.create_task(sent))
        await asyncio.sleep(start + (move + 1) / MOUSE_HERTZ - time.perf_counter())
    await asyncio.gather(*moves)
    rate = await page.evaluate("watch.redraws.length") / (time.perf_counter() - start)
    await page.mouse.up()
    await page.wait_for_function("watch.redraws.length > 0")
    delays = await page.evaluate("watch.redraws")
    await page.close()
    return rate, delays


async def first_visit(browser, command, ready):
    """Seconds until the picture is drawn, with a new server and an empty browser cache."""
    with Server(*command) as server:
        page = await browser.new_page(viewport=VIEWPORT)
        start = time.perf_counter()
        await page.goto(server.url, wait_until="commit")
        await page.wait_for_function("selector => document.querySelector(selector)", arg=ready)
        seconds = time.perf_counter() - start
        await page.close()
    return seconds


def crowded(picture):
    masses = np.random.default_rng(0).dirichlet(np.full(48, 5.0))
    space = toy_space([f"k{index // 8}" for index in range(48)], posterior=masses.tolist())
    return link_to("/Build", "build", BuildSettings(scenario=space, preset=None, picture=picture))


def on_2500(**boxes):
    rule = Rule(parameters="a, b in 1..50", **boxes)
    return link_to("/Build", "build", BuildSettings().with_rule(rule))


async def sliders(browser):
    with Server() as server:
        parts = {"ready": ".zv-knob", "picture": ".zv-ledger", "track": ".zv-range"}
        address = server.url + crowded("mosaics")
        drags = [await drag(browser, address, **parts) for _ in range(REPEATS)]
    rates = [rate for rate, _ in drags]
    delays = [np.percentile(each, 95) for _, each in drags]
    with Server(*BASELINE) as server:
        parts = {"ready": BASELINE_READY, "picture": ".js-plotly-plot"}
        track = "[data-testid=stSlider] [role=group]"
        plain_rate, plain_delays = await drag(
            browser, f"{server.url}?size=48", track=track, **parts
        )
    report("redraws during a drag", statistics.median(rates), plain_rate, "a second", "≥ 55")
    report("input to frame, p95", statistics.median(delays), plain_delays[0], "ms", "≤ 20 ms")
    print(f"  each drag: {np.round(rates, 1)} a second, {np.round(delays, 1)} ms")


async def pictures(browser):
    """Each picture beside the mosaics, and a rule's slider beside a view's, also on a slow CPU."""
    slider = {"ready": ".zv-range:visible", "picture": ".zv-stage", "track": ".zv-range:visible"}
    carried = {**slider, "track": ".zv-map", "grip": "[data-configuration='θ20']"}
    free, view = {**slider, "notches": 51}, {**slider, "picture": ".zv-plots", "notches": 30}
    sharper = {"posterior": "exp(-t*((a-20)^2 + (b-30)^2)/900)", "sliders": "t in 0..5 step 0.1"}
    landscape = link_to("/", "split", SplitSettings(picture="landscape"))
    dot = {**slider, "track": ".zv-terrain"}
    knob = ".zv-knob.zv-wall"
    wall = {"ready": knob, "picture": ".zv-words", "track": ".zv-frame >> nth=1", "grip": knob}
    baselines = {"the mosaics": (crowded("mosaics"), slider), "a view": ("/Bounds", view)}
    cases = [
        ("a drag between bags", crowded("map"), carried, "the mosaics"),
        ("a slider beside the map", crowded("map"), slider, "the mosaics"),
        ("Q's dot on the landscape", landscape, dot, "the mosaics"),
        ("a slider beside the landscape", landscape, slider, "the mosaics"),
        ("a slider beside the first page's areas", "/", slider, "the mosaics"),
        ("a handle beside Proposition 2's live formula", "/?paper=prop2", wall, "the mosaics"),
        ("t in Q, on 2,500 tiles", on_2500(behavior="a + b", **sharper), free, "a view"),
        (
            "t in the map",
            on_2500(behavior="round(a*b/t)", sliders="t in 10..510 step 10"),
            free,
            "a view",
        ),
    ]
    with Server() as server:

        async def rate(address, parts, slowdown):
            drags = [
                await drag(browser, server.url + address, slowdown=slowdown, **parts)
                for _ in range(3)
            ]
            return statistics.median(each for each, _ in drags)

        for slowdown in (1, 4):
            usual = {name: await rate(*each, slowdown) for name, each in baselines.items()}
            for name, address, parts, baseline in cases:
                title = f"{name}, against {baseline}, CPU slowed {slowdown}×"
                report(title, await rate(address, parts, slowdown), usual[baseline], "a second")


async def visit(browser):
    last_chart = "[data-testid=stColumn]:last-child .js-plotly-plot .bars"
    starts = [((), ".zv-knob"), (BASELINE, last_chart)]
    visits = [[await first_visit(browser, *each) for each in starts] for _ in range(REPEATS)]
    ours, theirs = map(statistics.median, zip(*visits, strict=True))
    report("cold first visit", ours, theirs, "s", "≤ 0.6×")


async def main(names):
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        for part in (sliders, pictures, visit):
            if part.__name__ in names or not names:
                await part(browser)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
