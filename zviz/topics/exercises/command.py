"""The `zviz mark` command."""

import argparse
import glob
import sys
from collections.abc import Iterator
from pathlib import Path

from zviz.files.failures import cause_of, failed
from zviz.topics.exercises.marking import Marked, marks_file, marks_of, notes_on


def mark(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("zviz mark", description="Judge every answer in hand-ins.")
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a hand-in, a zip, a folder, or as in *.json"
    )
    parser.add_argument("-o", "--output", required=True, metavar="marks.csv")
    options = parser.parse_args(arguments)
    output, marks = Path(options.output), []
    # As when the shell has put a hand-in after -o.
    if output.suffix.lower() in (".json", ".html", ".zip"):
        return failed(options.output, ValueError("The marks are a CSV file, so name it .csv."))
    paths = {path.resolve(): path for given in options.files for path in _files_named(given)}
    paths.pop(output.resolve(), None)
    for path in paths.values():
        try:
            marks += marks_of([(path.as_posix(), path.read_bytes())])
        except (OSError, ValueError) as error:
            is_pattern = isinstance(error, OSError) and "*" in str(path)
            cause = "No file has such a name." if is_pattern else cause_of(error)
            marks.append(Marked(path.as_posix(), remark=f"Not marked. {cause}"))
    for note in filter(None, notes_on(marks)):
        print(f"note: {note}", file=sys.stderr)
    if not (count := sum(bool(each.results) for each in marks)):
        found = "None of these could be marked" if marks else "There are no files in that"
        print(f"zviz: {found}, so {output} was not written.", file=sys.stderr)
        return 1
    try:
        output.write_bytes(marks_file(marks))
    except PermissionError as error:
        advice = "If it is open in a spreadsheet, close it there."
        return failed(options.output, ValueError(f"{cause_of(error)}. {advice}"))
    except OSError as error:
        return failed(options.output, error)
    print(f"Marked {count} of {len(marks)}, and wrote {output}.", file=sys.stderr)
    if undecided := sum(len(each.undecided) for each in marks):
        print(f"Answers for you to judge, which count as 0 so far: {undecided}.", file=sys.stderr)
    return 0


def _files_named(given: str) -> Iterator[Path]:
    """The files that an argument names, as a file, a folder or a pattern. Windows expands no *."""
    matches = [] if Path(given).exists() else sorted(glob.glob(given, recursive=True))
    for path in map(Path, matches or [given]):
        yield from sorted(filter(Path.is_file, path.rglob("[!.]*"))) if path.is_dir() else [path]
