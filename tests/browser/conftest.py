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


@pytest.fixture(scope="session")
def context_for(browser):
    """Visitors with the same device share its cache, which spares them Streamlit's files."""
    contexts = {}

    def context(options):
        if (key := repr(sorted(options.items()))) not in contexts:
            contexts[key] = browser.new_context(**options)
        return contexts[key]

    return context


@pytest.fixture
def visit(context_for, server):
    """Opens a route or an address as a new visitor.

    Afterwards the test fails on a script error, a traceback, or a request to another origin.
    """
    visitors, logged_before = [], len(server.log)

    def open_as_visitor(address="/", *, viewport=(1280, 720), prepare=None, **options):
        media = {name: options.pop(name, None) for name in ("color_scheme", "reduced_motion")}
        page = context_for(options).new_page()
        page.set_viewport_size(dict(zip(("width", "height"), viewport, strict=True)))
        page.emulate_media(**media)
        if prepare:
            prepare(page)
        visitors.append(Visitor(page, server.url + address if address[0] == "/" else address))
        return visitors[-1]

    yield open_as_visitor
    for visitor in visitors:
        visitor.page.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
    assert "Traceback" not in server.log[logged_before:]
