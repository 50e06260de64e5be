"""The `zviz mark` command."""

import argparse
import sys
from pathlib import Path

from zviz.files.failures import cause_of, failed
from zviz.topics.exercises.marking import Marked, marks_file, marks_of, notes_on


def mark(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("zviz mark", description="Judge every answer in hand-ins.")
    parser.add_argument("files", nargs="+", metavar="FILE", help="a hand-in, a zip or a folder")
    parser.add_argument("-o", "--output", required=True, metavar="marks.csv")
    options = parser.parse_args(arguments)

    output, marks = Path(options.output), []
    paths = [
        path
        for given in map(Path, options.files)
        for path in (
            sorted(filter(Path.is_file, given.rglob("[!.]*"))) if given.is_dir() else [given]
        )
    ]
    # As when the shell has put a hand-in after -o.
    if output.suffix.lower() in (".json", ".html", ".zip"):
        return failed(options.output, ValueError("The marks are a CSV file, so name it .csv."))
    for path in (each for each in paths if each.resolve() != output.resolve()):
        try:
            marks += marks_of([(str(path), path.read_bytes())])
        except (OSError, ValueError) as error:
            marks.append(Marked(str(path), remark=f"Not marked. {cause_of(error)}"))
    try:
        output.write_bytes(marks_file(marks))
    except OSError as error:
        return failed(options.output, error)
    for note in filter(None, notes_on(marks)):
        print(f"note: {note}", file=sys.stderr)
    count = sum(bool(mark.results) for mark in marks)
    print(f"Marked {count} of {len(marks)}, and wrote {output}.", file=sys.stderr)
    return 0 if count else 1
