import os
from importlib.util import find_spec

import pytest

# Tests run side by side, and BLAS threads that spin would slow them all.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


LACKED = [
    name for name in ("playwright", "axe_playwright_python", "sklearn") if not find_spec(name)
]
collect_ignore = ["browser"] if {*LACKED} - {"sklearn"} and not os.environ.get("CI") else []


def pytest_terminal_summary(terminalreporter):
    if LACKED:
        terminalreporter.write_line(
            f"The tests that need {' or '.join(LACKED)} were left out. To run them too, use "
            "`python run.py test`, or first `pip install -r tests/requirements.txt`.",
            yellow=True,
        )


def pytest_collection_modifyitems(items):
    """The quick tests first: those of the core, then the others that need no browser."""
    items.sort(key=lambda item: ("browser" in item.path.parts, "core" not in item.path.parts))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skipped test fails. {report.longrepr[-1]}"
    return report
