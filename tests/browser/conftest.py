import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import PATIENCE_MS, Visitor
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


@pytest.fixture
def visit(browser, server):
    """Opens a route or an address as a new visitor.

    Afterwards the test fails on a script error, a traceback, or a request to another origin.
    """
    visitors, logged_before = [], len(server.log)

    def open_as_visitor(address="/", **context):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}, **context})
        visitors.append(Visitor(context, server.url + address if address[0] == "/" else address))
        return visitors[-1]

    yield open_as_visitor
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
    assert "Traceback" not in server.log[logged_before:]
