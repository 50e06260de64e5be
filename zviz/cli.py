"""The `zviz` command."""

import argparse
import json
import os
import sys
from collections.abc import Sequence

import zviz
from zviz.files.failures import failed
from zviz.location import SITE

USAGE = """\
usage: zviz [STREAMLIT OPTIONS]
       zviz decompose FILE [--json] [--role COLUMN=ROLE] [--drop-rows 7,10-12] […]
       zviz export LESSON -o FILE.html [--app ADDRESS]
       zviz site FOLDER [--lesson FILE.json]…
       zviz mark FILE… -o marks.csv [--lesson LESSON.json] [--accept CODE]…
       zviz --version

The first serves the app on localhost. Options such as --server.port 8600 or
--server.address 0.0.0.0 go to Streamlit; `streamlit run --help` lists them.

The second prints the split of a table or a saved scenario, in nats. Where a table can
be read in two ways, it names the option that says each. `zviz decompose --help` lists them.

The third writes a lesson as one web page that needs no server. LESSON is a lesson's
JSON file, or `course`, `lecture`, `split` or `paper` for ours.

The fourth writes a static site, with the first page, the board that builds and our lessons.

The fifth marks hand-ins, or zips or folders of them, and writes a row for each.
"""


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    first = arguments[0] if arguments else "--"
    commands = {"decompose": _decompose, "export": _export, "site": _site, "mark": _mark}
    if first in commands:
        return commands[first](arguments[1:])
    if first in ("-h", "--help", "--version"):
        print(f"zviz {zviz.__version__}\n" if first == "--version" else USAGE, end="")
        return 0
    if not first.startswith("-"):
        print(f"zviz: there is no command {first!r}\n\n{USAGE}", end="", file=sys.stderr)
        return 2
    _serve(arguments)
    return 0


def _serve(options: list[str]) -> None:
    from streamlit.web import cli

    from zviz.kit.page.internals import missing

    if fault := missing():
        sys.exit(fault)
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    cli.main(["run", str(SITE / "app.py"), *options], "streamlit")


def _export(arguments: list[str]) -> int:
    from zviz.offline.command import export
    from zviz.topics.catalog import TOPICS

    return export(arguments, TOPICS)


def _site(arguments: list[str]) -> int:
    from zviz.offline.command import site
    from zviz.topics.catalog import TOPICS

    return site(arguments, TOPICS)


def _mark(arguments: list[str]) -> int:
    from zviz.topics.exercises.command import mark

    return mark(arguments)


def _decompose(arguments: list[str]) -> int:
    from zviz.files.command import add_table_options, scenario_under
    from zviz.files.exports import spelled_out
    from zviz.files.grid import MAX_BYTES
    from zviz.topics.build.saved import from_file, is_saved_file

    parser = argparse.ArgumentParser("zviz decompose", description="Print the split, in nats.")
    parser.add_argument("file", help="CSV, TSV, xlsx or a saved scenario; - for standard input")
    parser.add_argument("--json", action="store_true", help="print JSON, at full precision")
    add_table_options(parser)
    options = parser.parse_args(arguments)
    try:
        with sys.stdin.buffer if options.file == "-" else open(options.file, "rb") as source:
            data = source.read(MAX_BYTES + 1)
        if is_saved_file(data):
            settings, notes = from_file(data)
            split = settings.finite_space.split
        else:
            scenario, notes = scenario_under(options, data)
            split = scenario.split
    except (OSError, ValueError) as error:
        return failed(options.file, error)
    for note in notes:
        print(f"note: {note}", file=sys.stderr)
    names = ("total", "selection", "realization", "z_information")
    terms = {name: spelled_out(getattr(split, name)) for name in names}
    if options.json:
        print(json.dumps(terms, allow_nan=False))
    else:
        for name, value in terms.items():
            print(f"{name:<15}{value if isinstance(value, str) else f'{value:.6g} nats'}")
    return 0
