import os
from collections import defaultdict

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import PATIENCE_MS, Visitor, slow_line
from tests.harness import HOW_TO_GET_CHROMIUM, Server, find_chromium, launch_chromium

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip(HOW_TO_GET_CHROMIUM)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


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
    assert "Traceback" not in (logged := _second_server.log[logged_before:]), logged


@pytest.fixture(scope="session")
def idle_tabs():
    """By device. A used tab has Streamlit and Plotly compiled, which saves seconds a visit."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, idle_tabs, server):
    """Opens a route or an address as a new visitor. `prepare` gets a tab that is never reused.

    Afterwards the test fails on a script error, a traceback, or a request to another origin.
    """
    visitors, logged_before = {}, len(server.log)

    def new_tab(device):
        page = browser.new_context(**device).new_page()
        if os.environ.get("ZVIZ_SLOW_LINE"):
            slow_line(page)
        return page

    def open_as_visitor(address="/", *, viewport=(1280, 720), prepare=None, **device):
        media = {name: device.pop(name, "null") for name in ("color_scheme", "reduced_motion")}
        idle = [] if prepare else idle_tabs[repr(device)]
        page = idle.pop() if idle else new_tab(device)
        page.set_viewport_size(dict(zip(("width", "height"), viewport, strict=True)))
        page.emulate_media(**media)
        if prepare:
            prepare(page)
        visitor = Visitor(page, server.url + address if address[0] == "/" else address)
        visitors[visitor] = None if prepare else idle
        return visitor

    yield open_as_visitor
    for visitor, idle in visitors.items():
        if idle is None or visitor.page.is_closed():
            visitor.page.context.close()
        else:
            for other in set(visitor.page.context.pages) - {visitor.page}:
                other.close()
            idle.append(visitor.leave())
    assert [fault for visitor in visitors for fault in visitor.faults] == []
    logged = server.log[logged_before:]
    assert "Traceback" not in logged, logged
