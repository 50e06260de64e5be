"""Join a lesson's words, its pictures and the drawing code into one HTML file."""

import json
import time
from html import escape

from zviz import work
from zviz.course.lesson import Lesson, Step
from zviz.files.standalone import CREDIT, html_page
from zviz.kit.lessons.scenes import Frames, Staged, outline_of, staged
from zviz.kit.page.assets import asset, bundle
from zviz.kit.page.messages import Scene
from zviz.kit.page.topic import Topics

MAX_SECONDS = 180
MAX_BYTES = 40 << 20

_EXPORTS = work.Queue()
_WHOLE_SCREEN = "body { max-width: none; padding: 0; }"


class TooCostlyError(Exception):
    """Not a ValueError, which would count as one bad step."""


def web_page(
    reference: str, lesson: Lesson, topics: Topics, listener: work.Listener
) -> tuple[bytes, list[str]]:
    """The file, and a sentence for each thing that a step lacks in it."""
    steps: list[Scene] = []
    frames: Frames = {}
    remarks: list[str] = []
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
            for number, step in enumerate(lesson.steps):
                progress()
                made = staged(step, topics)
                steps.append(made.scene)
                frames |= made.frames
                remarks += [lesson.about(number, each) for each in _lacks(step, made, topics)]
                size += len(json.dumps(made.scene)) + sum(map(len, made.frames.values()))
    except TooCostlyError:
        raise ValueError(
            f"An export may take {MAX_SECONDS} seconds and {MAX_BYTES >> 20} MB, and this one "
            f"passed that at step {len(steps) + 1}. Split the lesson in two."
        ) from None
    return _html(reference, lesson, steps, frames), remarks


def _lacks(step: Step, made: Staged, topics: Topics) -> list[str]:
    shown = zip((False, True), made.scene["pictures"], strict=False)
    addresses = (step.address(answered=answered) for answered, each in shown if each["kind"])
    is_checked = any(each and topics[each.page].own_work for each in addresses)
    found = [
        made.scene["fault"] and f"has no picture. {made.scene['fault']}",
        step.unseen,
        "keeps its board, but not Check or the box for an answer." if is_checked else "",
    ]
    return [*filter(None, found), *made.remarks]


def _html(reference: str, lesson: Lesson, steps: list[Scene], frames: Frames) -> bytes:
    library = ""
    if frames:
        from plotly.offline import get_plotlyjs  # type: ignore[import-untyped]

        library = f'<script id="plotly" type="text/plain">{get_plotlyjs()}</script>'
    return html_page(
        title=escape(lesson.title),
        body="<main><noscript>This lesson needs JavaScript.</noscript></main>"
        f'<template id="credit">{CREDIT}</template>{library}',
        data={"lesson": outline_of(reference, lesson), "scenes": steps, "frames": frames},
        script=bundle("player/offline.js"),
        styles=asset("common/style.css") + asset("player/player.css") + _WHOLE_SCREEN,
    )
