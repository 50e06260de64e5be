"""Join a lesson's words, its pictures and the drawing code into one HTML file."""

import json
import time
from collections.abc import Mapping
from html import escape
from typing import TypedDict

from zviz import work
from zviz.course.lesson import Lesson
from zviz.course.ours import OURS
from zviz.files.standalone import CREDIT, html_page
from zviz.kit.lessons.words import outline_of, words_of
from zviz.kit.page.assets import asset, bundle
from zviz.kit.page.messages import Json
from zviz.kit.page.topic import Topics
from zviz.offline.pictures import picture_at

MAX_SECONDS = 180
MAX_BYTES = 40 << 20

_EXPORTS = work.Queue()


class _ExportedStep(TypedDict):
    words: Mapping[str, Json]
    pictures: list[Json]  # one, or two if the answer has its own
    fault: str


class TooCostlyError(Exception):
    """Not a ValueError, which would count as one bad step."""


def web_page(
    reference: str, lesson: Lesson, topics: Topics, listener: work.Listener
) -> tuple[bytes, list[str]]:
    """The file, and a sentence for each step that has no picture in it."""
    steps: list[_ExportedStep] = []
    started, size = None, 0

    def progress(share: float = 0, text: str = "") -> None:
        if started is None:
            return listener(0, text)
        if time.monotonic() - started > MAX_SECONDS or size > MAX_BYTES:
            raise TooCostlyError
        done, count = len(steps), len(lesson.steps)
        listener(done / count, f"Drawing step {done + 1} of {count}…")

    try:
        with work.working(work.SHARED, progress), _EXPORTS.turn():
            started = time.monotonic()
            for number in range(len(lesson.steps)):
                progress()
                steps.append(_step(reference, lesson, number, topics))
                size += len(json.dumps(steps[-1]))
    except TooCostlyError:
        raise ValueError(
            f"An export may take {MAX_SECONDS} seconds and {MAX_BYTES >> 20} MB, and this one "
            f"passed that at step {len(steps) + 1}. Split the lesson in two."
        ) from None
    return _html(reference, lesson, steps), [step["fault"] for step in steps if step["fault"]]


def _step(reference: str, lesson: Lesson, number: int, topics: Topics) -> _ExportedStep:
    step, fault = lesson.steps[number], lesson.steps[number].fault
    pictures: list[Json] = []
    try:
        for answered in [] if fault else [False, True][: 1 + bool(step.answer_link)]:
            epoch, address = f"{number}-{answered}", step.address(answered=answered)
            pictures.append({**picture_at(address, topics, epoch, glide=answered), "epoch": epoch})
    except ValueError as error:
        pictures, fault = [], str(error)
    words = words_of(reference, lesson, number)
    return {
        "words": words,
        "pictures": pictures,
        "fault": fault and lesson.without_picture(number, fault),
    }


def _html(reference: str, lesson: Lesson, steps: list[_ExportedStep]) -> bytes:
    library = ""
    if any(each["kind"] == "live" for step in steps for each in step["pictures"]):
        from plotly.offline import get_plotlyjs  # type: ignore[import-untyped]

        library = f'<script id="plotly" type="text/plain">{get_plotlyjs()}</script>'
    outline = outline_of(reference if reference in OURS else "", lesson)
    return html_page(
        title=escape(lesson.title),
        body='<main class="zv zv-offline"><noscript>This lesson needs JavaScript.</noscript>'
        f'<footer><p class="zv-about">{CREDIT}</p></footer></main>{library}',
        data={"outline": outline, "steps": steps},
        script=bundle("player/offline.js"),
        styles="".join(map(asset, ("common/style.css", "player/player.css", "player/offline.css"))),
    )
