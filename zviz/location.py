"""Where app.py and pages/ are: inside the package in a wheel, and beside it in a checkout."""

from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parent
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent


class Script(NamedTuple):
    file: str
    route: str


# pages/1_Build.py has the route /Build, and the name "build" in its links.
PAGES = {"split": Script("app.py", "/")} | {
    name.lower(): Script(f"pages/{path.name}", f"/{name}")
    for path in sorted((SITE / "pages").glob("*.py"))
    if (name := path.stem.partition("_")[2])
}


def root_of(path: str) -> str:
    """The path of an address in the app, without its page's route."""
    root, _, last = (path := path.rstrip("/")).rpartition("/")
    return root if f"/{last}" in (page.route for page in PAGES.values()) else path
