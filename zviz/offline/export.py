"""Join a lesson's words, its pictures and the drawing code into one HTML file."""

from html import escape

from zviz import work
from zviz.course.lesson import Lesson, Step
from zviz.files.standalone import CREDIT, WHOLE_SCREEN, html_page
from zviz.kit.lessons.scenes import Frames, Staged, outline_of
from zviz.kit.lessons.whole import all_scenes
from zviz.kit.page.assets import bundle, player_styles, plotly_script
from zviz.kit.page.messages import Scene
from zviz.kit.page.topic import Topics


def web_page(
    reference: str, lesson: Lesson, topics: Topics, listener: work.Listener
) -> tuple[bytes, list[str]]:
    """The file, and a sentence for each thing that a step lacks in it."""
    made = all_scenes(lesson, topics, listener)
    frames = {key: packed for each in made for key, packed in each.frames.items()}
    remarks = [
        lesson.about(number, remark)
        for number, pair in enumerate(zip(lesson.steps, made, strict=True))
        for remark in _lacks(*pair, topics)
    ]
    return _html(reference, lesson, [each.scene for each in made], frames), remarks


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
    library = f'<script id="plotly" type="text/plain">{plotly_script()}</script>' if frames else ""
    return html_page(
        title=escape(lesson.title),
        body="<main><noscript>This lesson needs JavaScript.</noscript></main>"
        f'<template id="credit">{CREDIT}</template>{library}',
        data={"lesson": outline_of(reference, lesson), "scenes": steps, "frames": frames},
        script=bundle("player/offline.js"),
        styles=player_styles() + WHOLE_SCREEN,
    )
