"""`zviz export` and `zviz site`."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from zviz import work
from zviz.course.lesson import Lesson
from zviz.course.ours import OURS
from zviz.files.failures import failed
from zviz.files.standalone import GENERATOR
from zviz.kit.page.topic import Topics
from zviz.offline.export import links_under, web_page
from zviz.offline.site import OWN_PREFIX, site_files


def export(arguments: list[str], topics: Topics) -> int:
    parser = argparse.ArgumentParser("zviz export", description="Write a lesson as a web page.")
    parser.add_argument("lesson", help="a lesson's JSON file, or course, lecture, split or paper")
    parser.add_argument("-o", "--output", required=True, metavar="FILE.html")
    about_app = "where your class finds the app, for a step that leads to one of its pages"
    parser.add_argument("--app", default="", metavar="ADDRESS", help=about_app)
    options = parser.parse_args(arguments)
    if options.app and not options.app.startswith(("http://", "https://")):
        parser.error("--app takes a whole address, which starts with https:// or http://")
    try:
        lesson = OURS.get(options.lesson) or Lesson.from_path(options.lesson)
        link_to = links_under(options.app)
        reference = options.lesson if options.lesson in OURS else ""
        data, faults = web_page(reference, lesson, topics, _printing(), link_to)
    except (OSError, ValueError) as error:
        return failed(options.lesson, error)
    try:
        Path(options.output).write_bytes(data)
    except OSError as error:
        return failed(options.output, error)
    return _done(f"{options.output}, {len(data) / 1e6:.1f} MB", faults)


def site(arguments: list[str], topics: Topics) -> int:
    parser = argparse.ArgumentParser("zviz site", description="Write a site that needs no server.")
    parser.add_argument("folder", type=Path, help="it is made if it is not there")
    about_lesson = "a lesson's JSON file to add. Anyone can read its answers on the site"
    parser.add_argument(
        "--lesson", action="extend", nargs="+", default=[], metavar="FILE", help=about_lesson
    )
    options, lessons = parser.parse_args(arguments), []
    for name in options.lesson:
        try:
            lessons.append(Lesson.from_path(name))
        except (OSError, ValueError) as error:
            return failed(name, error)
    folder = options.folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        files, faults = site_files(lessons, topics, _printing())
        for page in (each for each in folder.glob("*.html") if each.name in files):
            if GENERATOR.encode() not in page.read_bytes():
                raise ValueError(f"It holds a {page.name} that zviz did not write. Move that away.")
        for name, data in files.items():
            (folder / name).write_bytes(data)
    except (OSError, ValueError) as error:
        return failed(str(folder), error)
    older = (each.name for each in folder.glob(f"{OWN_PREFIX}*.html") if each.name not in files)
    faults += [f"{name} is still in the folder, though the menu leaves it out." for name in older]
    size = sum(map(len, files.values())) / 1e6
    return _done(f"{len(files)} files to {folder}, {size:.1f} MB", faults)


def _printing() -> work.Listener:
    said = {""}

    def progress(share: float, text: str) -> None:
        if text not in said:
            said.add(text)
            print(text, file=sys.stderr)

    return progress


def _done(what: str, faults: Iterable[str]) -> int:
    for fault in faults:
        print(f"note: {fault}", file=sys.stderr)
    print(f"Wrote {what}.", file=sys.stderr)
    return 0
