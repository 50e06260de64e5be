"""The `zviz` command."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

USAGE = """\
usage: zviz [STREAMLIT OPTIONS]

Serves the app on localhost. Options such as --server.port 8600 or --server.address 0.0.0.0
go to Streamlit; `streamlit run --help` lists them.
"""


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments[:1] in (["-h"], ["--help"]):
        print(USAGE, end="")
    else:
        _serve(arguments)
    return 0


def _serve(options: list[str]) -> None:
    from streamlit.web import cli

    package = Path(__file__).parent
    # A wheel carries the pages inside the package; a checkout has them beside it.
    site = package / "site" if (package / "site").is_dir() else package.parent
    address = os.environ.get("STREAMLIT_SERVER_ADDRESS", "localhost")
    # Of two addresses the later wins, so the person's own overrides this one.
    cli.main(["run", str(site / "app.py"), f"--server.address={address}", *options], "streamlit")
