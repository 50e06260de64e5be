"""Where app.py and pages/ are: inside the package in a wheel, and beside it in a checkout."""

from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parent
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent


class MenuEntry(NamedTuple):
    label: str
    file: str
    route: str


# pages/1_Build.py has the route /Build, and the name "build" in its links.
PAGES = {"split": MenuEntry("The split", "app.py", "/")} | {
    label.lower(): MenuEntry(label, f"pages/{path.name}", f"/{label}")
    for path in sorted((SITE / "pages").glob("*.py"))
    if (label := path.stem.partition("_")[2])
}
