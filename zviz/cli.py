"""The `zviz` command."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from zviz.location import SITE

USAGE = """\
usage: zviz [STREAMLIT OPTIONS]
       zviz decompose FILE [--json]
       zviz export LESSON -o FILE.html

The first serves the app on localhost. Options such as --server.port 8600 or
--server.address 0.0.0.0 go to Streamlit; `streamlit run --help` lists them.

The second prints the split of a table or a saved scenario, in nats.

The third writes a lesson as one web page that needs no server. LESSON is a lesson's
JSON file, or `course` or `lecture` for ours.
"""


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    first = arguments[0] if arguments else "--"
    if first == "decompose":
        return _decompose(arguments[1:])
    if first == "export":
        return _export(arguments[1:])
    if first in ("-h", "--help"):
        print(USAGE, end="")
        return 0
    if not first.startswith("-"):
        print(f"zviz: there is no command {first!r}\n\n{USAGE}", end="", file=sys.stderr)
        return 2
    _serve(arguments)
    return 0


def _serve(options: list[str]) -> None:
    from streamlit.web import cli

    address = os.environ.get("STREAMLIT_SERVER_ADDRESS", "localhost")
    # Of two addresses the later wins, so the person's own overrides this one.
    cli.main(["run", str(SITE / "app.py"), f"--server.address={address}", *options], "streamlit")


def _failed(file: str, error: Exception) -> int:
    cause = error.strerror if isinstance(error, OSError) else error
    print(f"zviz: {file}: {cause}", file=sys.stderr)
    return 1


def _export(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("zviz export", description="Write a lesson as a web page.")
    parser.add_argument("lesson", help="a lesson's JSON file, or course or lecture for ours")
    parser.add_argument("-o", "--output", required=True, metavar="FILE.html")
    options = parser.parse_args(arguments)

    from zviz.course.lesson import MAX_FILE_BYTES, Lesson
    from zviz.course.ours import OURS, our_lesson
    from zviz.offline.export import web_page

    said = {""}

    def progress(share: float, text: str) -> None:
        if text not in said:
            said.add(text)
            print(text, file=sys.stderr)

    try:
        if options.lesson in OURS:
            lesson = our_lesson(options.lesson)
        else:
            with open(options.lesson, "rb") as source:
                lesson = Lesson.from_file(source.read(MAX_FILE_BYTES + 1))
        data, faults = web_page(options.lesson, lesson, progress)
    except (OSError, ValueError) as error:
        return _failed(options.lesson, error)
    try:
        Path(options.output).write_bytes(data)
    except OSError as error:
        return _failed(options.output, error)
    for fault in faults:
        print(f"note: {fault}", file=sys.stderr)
    print(f"Wrote {options.output}, {len(data) / 1e6:.1f} MB.", file=sys.stderr)
    return 0


def _decompose(arguments: list[str]) -> int:
    from zviz.files.exports import spelled_out
    from zviz.files.grid import MAX_BYTES
    from zviz.topics.build.saved import open_file
    from zviz.topics.build.settings import BuildSettings

    parser = argparse.ArgumentParser("zviz decompose", description="Print the split, in nats.")
    parser.add_argument("file", help="CSV, TSV, xlsx or a saved scenario; - for standard input")
    parser.add_argument("--json", action="store_true", help="print JSON, at full precision")
    options = parser.parse_args(arguments)
    try:
        with sys.stdin.buffer if options.file == "-" else open(options.file, "rb") as source:
            settings, notes = open_file(source.read(MAX_BYTES + 1), BuildSettings())
    except (OSError, ValueError) as error:
        return _failed(options.file, error)
    for note in notes:
        print(f"note: {note}", file=sys.stderr)
    split = settings.finite_space.split
    names = ("total", "selection", "realization", "z_information")
    terms = {name: spelled_out(getattr(split, name)) for name in names}
    if options.json:
        print(json.dumps(terms, allow_nan=False))
    else:
        for name, value in terms.items():
            print(f"{name:<15}{value if isinstance(value, str) else f'{value:.6g} nats'}")
    return 0
