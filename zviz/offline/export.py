"""Join a lesson's words, its scenes and the drawing code into one HTML file."""

import json
import time
from html import escape
from typing import Any

from zviz import work
from zviz.course.lesson import Lesson
from zviz.course.ours import OURS
from zviz.files.standalone import CREDIT, html_page
from zviz.kit.lessons.words import outline_of, words_of
from zviz.kit.page.assets import asset, bundle
from zviz.offline.scenes import scene_at

MAX_SECONDS = 180
MAX_BYTES = 40 << 20

_EXPORTS = work.Queue()


class TooCostlyError(Exception):
    """Not a ValueError, which would count as one bad step."""


def web_page(reference: str, lesson: Lesson, listener: work.Listener) -> tuple[bytes, list[str]]:
    """The file, and a sentence for each step that has no picture in it."""
    steps: list[dict[str, Any]] = []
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
                steps.append(_step(reference, lesson, number))
                size += len(json.dumps(steps[-1]))
    except TooCostlyError:
        raise ValueError(
            f"An export may take {MAX_SECONDS} seconds and {MAX_BYTES >> 20} MB, and this one "
            f"passed that at step {len(steps) + 1}. Split the lesson in two."
        ) from None
    return _html(reference, lesson, steps), [step["fault"] for step in steps if step["fault"]]


def _step(reference: str, lesson: Lesson, number: int) -> dict[str, Any]:
    step, fault = lesson.steps[number], lesson.steps[number].fault
    scenes = []
    try:
        for answered in [] if fault else [False, True][: 1 + bool(step.answer_link)]:
            epoch, address = f"{number}-{answered}", step.address(answered=answered)
            scenes.append({**scene_at(address, epoch, glide=answered), "epoch": epoch})
    except ValueError as error:
        scenes, fault = [], str(error)
    words = words_of(reference, lesson, number)
    return {
        "words": words,
        "scenes": scenes,
        "fault": fault and lesson.without_picture(number, fault),
    }


def _html(reference: str, lesson: Lesson, steps: list[dict[str, Any]]) -> bytes:
    library = ""
    if any(scene["kind"] == "live" for step in steps for scene in step["scenes"]):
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
