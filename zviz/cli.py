"""The `zviz` command."""

import argparse
import json
import os
import re
import sys
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import zviz
from zviz.files.failures import failed
from zviz.location import SITE
from zviz.space.scenario import Scenario
from zviz.text import quoted

USAGE = """\
usage: zviz [STREAMLIT OPTIONS]
       zviz decompose FILE [--json] [--role COLUMN=ROLE] [--subtotals …] [--case …]
       zviz export LESSON -o FILE.html
       zviz mark FILE… -o marks.csv
       zviz --version

The first serves the app on localhost. Options such as --server.port 8600 or
--server.address 0.0.0.0 go to Streamlit; `streamlit run --help` lists them.

The second prints the split of a table or a saved scenario, in nats. Where a table can
be read in two ways, it names the option that says each.

The third writes a lesson as one web page that needs no server. LESSON is a lesson's
JSON file, or `course` or `lecture` for ours.

The fourth marks hand-ins, or zips or folders of them, and writes a row for each.
"""


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    first = arguments[0] if arguments else "--"
    commands = {"decompose": _decompose, "export": _export, "mark": _mark}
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
    # Streamlit looks for its settings beside the script, and this one is not beside app.py.
    settings = tomllib.loads((SITE / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    for name, value in _variables("STREAMLIT", {**settings, "server.address": "localhost"}):
        os.environ.setdefault(name, value)
    cli.main(["run", str(Path(__file__).with_name("server") / "served.py"), *options], "streamlit")


def _variables(prefix: str, settings: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """The name that the environment has for runner.postScriptGC ends in RUNNER_POST_SCRIPT_GC."""
    for key, value in settings.items():
        name = f"{prefix}_{re.sub(r'[.]|(?<=[a-z])(?=[A-Z])', '_', key).upper()}"
        text = str(value).lower() if isinstance(value, bool) else str(value)
        yield from _variables(name, value) if isinstance(value, dict) else [(name, text)]


def _export(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("zviz export", description="Write a lesson as a web page.")
    parser.add_argument("lesson", help="a lesson's JSON file, or course or lecture for ours")
    parser.add_argument("-o", "--output", required=True, metavar="FILE.html")
    options = parser.parse_args(arguments)

    from zviz.course.lesson import MAX_FILE_BYTES, Lesson
    from zviz.course.ours import OURS
    from zviz.offline.export import web_page
    from zviz.topics.catalog import TOPICS

    said = {""}

    def progress(share: float, text: str) -> None:
        if text not in said:
            said.add(text)
            print(text, file=sys.stderr)

    try:
        if options.lesson in OURS:
            lesson = OURS[options.lesson]
        else:
            with open(options.lesson, "rb") as source:
                lesson = Lesson.from_file(source.read(MAX_FILE_BYTES + 1))
        data, faults = web_page(options.lesson, lesson, TOPICS, progress)
    except (OSError, ValueError) as error:
        return failed(options.lesson, error)
    try:
        Path(options.output).write_bytes(data)
    except OSError as error:
        return failed(options.output, error)
    for fault in faults:
        print(f"note: {fault}", file=sys.stderr)
    print(f"Wrote {options.output}, {len(data) / 1e6:.1f} MB.", file=sys.stderr)
    return 0


def _mark(arguments: list[str]) -> int:
    from zviz.topics.exercises.command import mark

    return mark(arguments)


def _flags(said: Mapping[str, str]) -> str:
    columns = {key: key.replace("column ", "role ") + "=" for key in said if "column" in key}
    return " ".join(f"--{columns.get(key, key + ' ')}{value}" for key, value in said.items())


def _table(data: bytes, said: dict[str, str], roles: list[str]) -> tuple[Scenario, list[str]]:
    from zviz.files.reading import UnansweredError, key_of
    from zviz.files.scenario_table import remarks_on, scenario_reading

    found = scenario_reading(data, said)
    answers, names = {}, [name.casefold() for name in found.sample.names]
    for column, _, role in (each.rpartition("=") for each in roles):
        if column.casefold() in names:
            answers[key_of(names.index(column.casefold()))] = role
        elif column.isdecimal():
            answers[key_of(int(column) - 1)] = role
        else:
            raise ValueError(f"There is no column {quoted(column)}. Write --role COLUMN=ROLE.")
    found = scenario_reading(data, found.with_answers(answers)) if answers else found
    try:
        return found.required(), remarks_on(found)
    except UnansweredError as error:
        ways = [f"\n  {label}: {_flags(says)}" for label, says in error.question.options]
        raise ValueError(str(error) + "".join(ways)) from None


def _decompose(arguments: list[str]) -> int:
    from zviz.files.exports import spelled_out
    from zviz.files.grid import MAX_BYTES
    from zviz.files.reading import CHOICES
    from zviz.topics.build.saved import from_file, is_saved_file

    parser = argparse.ArgumentParser("zviz decompose", description="Print the split, in nats.")
    parser.add_argument("file", help="CSV, TSV, xlsx or a saved scenario; - for standard input")
    parser.add_argument("--json", action="store_true", help="print JSON, at full precision")
    parser.add_argument(
        "--role",
        action="append",
        default=[],
        metavar="COLUMN=ROLE",
        help="give a column, by heading or number, the role behavior, prior, posterior, "
        "configuration, risk or unused",
    )
    about = {"subtotals": "rows that add up others", "case": "behaviors that differ only in case"}
    for choice, values in CHOICES.items():
        parser.add_argument(f"--{choice}", choices=values, help=f"what to do with {about[choice]}")
    options = parser.parse_args(arguments)
    try:
        with sys.stdin.buffer if options.file == "-" else open(options.file, "rb") as source:
            data = source.read(MAX_BYTES + 1)
        if is_saved_file(data):
            settings, notes = from_file(data)
            split = settings.finite_space.split
        else:
            said = {key: value for key, value in vars(options).items() if key in CHOICES and value}
            scenario, notes = _table(data, said, options.role)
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
