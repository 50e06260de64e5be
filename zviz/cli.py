"""The `zviz` command."""

import os
import sys
from collections.abc import Sequence

from zviz.location import SITE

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

    address = os.environ.get("STREAMLIT_SERVER_ADDRESS", "localhost")
    # Of two addresses the later wins, so the person's own overrides this one.
    cli.main(["run", str(SITE / "app.py"), f"--server.address={address}", *options], "streamlit")
