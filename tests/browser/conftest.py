import os
from collections import defaultdict
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import LAPTOP, Visitor, slow_line
from tests.harness import HOW_TO_GET_CHROMIUM, PATIENCE_MS, Server, find_chromium, launch_chromium
from zviz.space.presets import H1_WITH_RISKS
from zviz.topics.build.files import web_page
from zviz.topics.build.settings import BuildSettings

# A test's page lives for seconds: too short to repay optimizing its scripts, or tidying its memory.
V8 = "--no-opt --no-maglev --no-flush-bytecode --no-memory-reducer --single-threaded-gc"
FLAGS = [
    f"--js-flags={V8} --min-semi-space-size=32",
    "--process-per-site",  # so that a second tab finds the scripts compiled
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
MEDIA = {"color_scheme": "null", "reduced_motion": "reduce"}

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip(HOW_TO_GET_CHROMIUM)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright, *FLAGS)


@pytest.fixture(scope="session")
def _second_server(browser):
    with Server("-m", "zviz", base_path="/zviz") as running:
        yield running


@pytest.fixture
def own_server(_second_server):
    """One that a test may stop and start. It runs by `zviz`, under a base path, so it has rooms."""
    logged_before = len(_second_server.log)
    yield _second_server
    if _second_server.process.poll() is not None:
        _second_server.start()
    _second_server.assert_no_traceback(since=logged_before)


@pytest.fixture(scope="session")
def idle_tabs():
    """By device. A used tab has Streamlit and Plotly compiled, which saves seconds a visit."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, idle_tabs, server):
    """Opens a route or an address as a new visitor, who asks for no animation.

    `prepare` gets the tab first, and gives a context manager that undoes its work. A `cold` tab
    has cached nothing. Afterwards the test fails on a script error, a traceback, or a request to
    another origin.
    """
    visitors, logged_before, preparations = {}, len(server.log), ExitStack()

    def new_tab(device):
        page = browser.new_context(**device).new_page()
        if os.environ.get("ZVIZ_SLOW_LINE"):
            slow_line(page)
        return page

    def open_as_visitor(address="/", *, viewport=LAPTOP, prepare=None, cold=False, **device):
        media = {name: device.pop(name, usual) for name, usual in MEDIA.items()}
        # A file opens in another process, which would end the one that has compiled so much.
        idle = [] if cold else idle_tabs[repr(device), address.startswith("file:")]
        page = idle.pop() if idle else new_tab(device)
        page.set_viewport_size(dict(zip(("width", "height"), viewport, strict=True)))
        page.emulate_media(**media)
        if prepare:
            preparations.enter_context(prepare(page))
        visitor = Visitor(page, server.url + address if address[0] == "/" else address)
        visitors[visitor] = None if cold else idle
        return visitor

    with preparations:
        yield open_as_visitor
    for visitor, idle in reversed(visitors.items()):  # the first is the most used, and goes on top
        print("A visitor ended at", visitor.page.url[:200])  # shown if the test has failed
        if idle is None or visitor.page.is_closed():
            visitor.page.context.close()
        else:
            for other in set(visitor.page.context.pages) - {visitor.page}:
                other.close()
            idle.append(visitor.leave())
    assert [fault for visitor in visitors for fault in visitor.faults] == []
    server.assert_no_traceback(since=logged_before)


@pytest.fixture
def visit_file(visit, tmp_path):
    """Opens the bytes of a downloaded web page."""

    def open_from_disk(data, fragment="", **device):
        (file := tmp_path / "page.html").write_bytes(data)
        return visit(file.as_uri() + fragment, **device)

    return open_from_disk


@pytest.fixture
def visit_board(visit_file):
    """The board by itself, as it is downloaded. It opens far sooner than the app."""
    return lambda scenario=H1_WITH_RISKS, **device: visit_file(
        web_page(BuildSettings(scenario=scenario, preset=None)), **device
    )
