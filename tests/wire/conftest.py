import pytest

from tests.wire.tab import Tab


@pytest.fixture
def visit(server):
    """Opens a route as a new visitor. Afterwards the test fails on a traceback."""
    tabs, logged_before = [], len(server.log)

    def open_as_visitor(address="/"):
        tabs.append(Tab(server, address))
        return tabs[-1]

    yield open_as_visitor
    for tab in tabs:
        tab.close()
    server.assert_no_traceback(since=logged_before)
