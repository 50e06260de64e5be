import gc
import os
from importlib.util import find_spec

import pytest

# Tests run side by side, and BLAS threads that spin would slow them all.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(20_000)  # the usual 700 looks for garbage all through the imports
pytest.register_assert_rewrite("tests.wire.line", "tests.wire.tab", "tests.browser.visitor")

LACKED = [
    name for name in ("playwright", "axe_playwright_python", "sklearn") if not find_spec(name)
]
collect_ignore = ["browser"] if {*LACKED} - {"sklearn"} and not os.environ.get("CI") else []


@pytest.fixture(scope="session")
def server():
    from tests.harness import Server  # it imports numpy, which must find the setting above

    with Server() as running:
        yield running


def pytest_terminal_summary(terminalreporter):
    if LACKED:
        terminalreporter.write_line(
            f"The tests that need {' or '.join(LACKED)} were left out. To run them too, use "
            "`python run.py test`, or first `pip install -r tests/requirements.txt`.",
            yellow=True,
        )


def browser_group(item):
    """Its tests share a process, and so a Chromium and a server that are warm for them."""
    if "browser" not in getattr(item, "fixturenames", ()):
        return ""
    return (
        "lessons"
        if item.path.parent.name in ("lessons", "store", "board", "documents")
        else "pages"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The two long groups start at once, and the other tests go file by file to whoever is free."""
    items.sort(key=lambda item: "arrive" in getattr(item, "fixturenames", ()))  # they keep a tab
    items.sort(key=lambda item: (not browser_group(item), "core" not in item.path.parts))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(browser_group(item) or item.path.stem))
    gc.freeze()  # or every collection of garbage walks through all the tests


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        visitors = getattr(item, "funcargs", {}).get("visitors", ())
        addresses = "\n".join((each.left_at or each.page.url)[:200] for each in visitors)
        report.sections += [("Where its visitors ended", addresses)] * bool(addresses)
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skipped test fails. {report.longrepr[-1]}"
    return report
