"""The `zviz mark` command."""

import argparse
import glob
import sys
from collections.abc import Iterator
from pathlib import Path

from zviz.course.lesson import Lesson
from zviz.files.failures import cause_of, failed
from zviz.topics.exercises.mark_sheet import marks_file, notes_on
from zviz.topics.exercises.marked import Marked, among_the_class
from zviz.topics.exercises.marking import marks_of
from zviz.topics.exercises.own_tasks import ACCEPTED


def mark(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("zviz mark", description="Judge every answer in hand-ins.")
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a hand-in, a zip, a folder, or as in *.json"
    )
    parser.add_argument("-o", "--output", required=True, metavar="marks.csv")
    parser.add_argument(
        "--lesson", metavar="LESSON.json", help="judge your own exercises as this file has them"
    )
    parser.add_argument(
        "--accept",
        action="append",
        default=[],
        metavar="CODE",
        help="mark a task that most of the class does not have. Its note gives the code",
    )
    options = parser.parse_args(arguments)
    output, marks = Path(options.output), []
    # As when the shell has put a hand-in after -o.
    if output.suffix.lower() in (".json", ".html", ".zip"):
        return failed(options.output, ValueError("The marks are a CSV file, so name it .csv."))
    try:
        lesson = _lesson_with_tasks(options.lesson) if options.lesson else None
    except (OSError, ValueError) as error:
        return failed(options.lesson, error)
    paths = {path.resolve(): path for given in options.files for path in _files_named(given)}
    for given in filter(None, (output, options.lesson)):
        paths.pop(Path(given).resolve(), None)
    for path in paths.values():
        try:
            marks += marks_of([(path.as_posix(), path.read_bytes())], lesson)
        except (OSError, ValueError) as error:
            is_pattern = isinstance(error, OSError) and "*" in str(path)
            cause = "No file has such a name." if is_pattern else cause_of(error)
            marks.append(Marked(path.as_posix(), remark=f"Not marked. {cause}"))
    for code in options.accept:
        if not any(each.code == code for mark in marks for each in mark.own):
            return failed(code, ValueError("No hand-in has a task with this code."))
        marks = [mark.with_standing(code, ACCEPTED) for mark in marks]
    marks = among_the_class(marks)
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
    if not lesson and count == 1 and any(each.own for each in marks):
        print("One hand-in cannot show if its task was edited. Pass --lesson.", file=sys.stderr)
    if waiting := sum(len(each.waiting) for each in marks):
        advice = "Pass your lesson's file as --lesson, or a task's code as --accept."
        print(
            f"Answers that go unmarked, as their task differs: {waiting}. {advice}", file=sys.stderr
        )
    return 0


def _lesson_with_tasks(name: str) -> Lesson:
    lesson = Lesson.from_path(name)
    if faults := [
        lesson.about(at, f"is damaged. {s.unread}") for at, s in enumerate(lesson.steps) if s.unread
    ]:
        raise ValueError(faults[0])
    if not lesson.tasks:
        raise ValueError("This lesson has no exercise of your own, so leave out --lesson.")
    return lesson


def _files_named(given: str) -> Iterator[Path]:
    """The files that an argument names, as a file, a folder or a pattern. Windows expands no *."""
    matches = [] if Path(given).exists() else sorted(glob.glob(given, recursive=True))
    for path in map(Path, matches or [given]):
        yield from sorted(filter(Path.is_file, path.rglob("[!.]*"))) if path.is_dir() else [path]
