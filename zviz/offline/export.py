"""Join a lesson's words, its pictures and the drawing code into one HTML file."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlsplit

from zviz import work
from zviz.course.address import Address
from zviz.course.lesson import Lesson, Step
from zviz.files.standalone import CREDIT, WHOLE_SCREEN, Surroundings, html_page
from zviz.kit.lessons.scenes import outline_of, remarks_on, settings_at
from zviz.kit.lessons.tasks import as_homework
from zviz.kit.lessons.whole import all_scenes
from zviz.kit.page.assets import bundle, player_styles, plotly_script
from zviz.kit.page.messages import Json, Scene
from zviz.kit.page.topic import Topics

_STYLES = ("board/phone.css", "host/phone.css", "worksheet/worksheet.css", "worksheet/homework.css")
_OWN_BYTES = 100 << 10  # a hand-in's limit must hold them, and an answer to each
_NO_SCRIPTS = (
    "This lesson cannot run here. A course site's preview, such as Canvas's, runs no scripts. "
    "Download this file, and open it in your browser."
)


LinkTo = Callable[[Address], str]  # where an address of the app opens, or "" for nowhere


def links_under(root: str) -> LinkTo:
    """Links to the app whose first page is at `root`."""
    if urlsplit(root).scheme not in ("http", "https"):
        return lambda _: ""
    return lambda address: f"{root.rstrip('/')}{address}"


def web_page(
    reference: str,
    lesson: Lesson,
    topics: Topics,
    listener: work.Listener,
    link_to: LinkTo = lambda _: "",
    plotly: str = "",
    around: Surroundings | None = None,
) -> tuple[bytes, list[str]]:
    """The file, and a sentence for each thing that a step lacks in it.

    It holds Plotly itself, unless `plotly` names a file beside it.
    """
    own = {str(number): as_homework(*each) for number, each in lesson.tasks.items()}
    if (
        len(json.dumps([each["own"] for each in own.values()], ensure_ascii=False).encode())
        > _OWN_BYTES
    ):
        raise ValueError(
            f"A hand-in carries your exercises, so they may take {_OWN_BYTES >> 10} kB together. "
            "Split this lesson in two."
        )
    tasks: dict[str, Json] = {}
    made = all_scenes(lesson, topics, listener)
    scenes, remarks = [], []
    with work.working(work.SHARED, listener):
        for number, (step, each) in enumerate(zip(lesson.steps, made, strict=True)):
            scenes.append(scene := _with_tasks(step, each.scene, topics, tasks, own))
            lacks = [*remarks_on(step, each), *lesson.clashes_of(number)]
            if step.asks and any(picture["kind"] == "page" for picture in scene["pictures"]):
                lacks.append(
                    "is homework, and the page also holds the answer that you wrote for it."
                )
            if (address := step.address()) and _only_leads_on(scene):
                label, link = topics.labels[address.page], link_to(address)
                scene["leadsTo"] = {"page": label, "link": link}
                if not link:
                    lacks.append(f"leads to the app's page {label}, but has no address for it.")
            remarks += [lesson.about(number, remark) for remark in lacks]
    frames = {key: packed for each in made for key, packed in each.frames.items()}
    outline = outline_of(reference, replace(lesson, id=_lasting_id(lesson, tasks)))
    data = {"lesson": outline, "scenes": scenes, "frames": frames}
    has_charts = any(each["kind"] == "grid" for scene in scenes for each in scene["pictures"])
    inside = plotly_script() if has_charts and not plotly else ""
    library = inside and f'<script id="plotly" type="text/plain">{inside}</script>'
    page = html_page(
        title=lesson.title,
        body=f"<main><noscript>{_NO_SCRIPTS}</noscript></main>"
        f'<template id="credit">{CREDIT}</template>{library}',
        data={**data, "tasks": tasks, "plotly": plotly},
        script=bundle("player/offline.js"),
        styles=player_styles(*_STYLES) + WHOLE_SCREEN,
        around=around,
    )
    return page, remarks


def _only_leads_on(scene: Scene) -> bool:
    """Whether a step names a page of the app, and shows nothing of it."""
    return {picture["kind"] for picture in scene["pictures"]} == {""}


def _with_tasks(
    step: Step, scene: Scene, topics: Topics, tasks: dict[str, Json], own: dict[str, Json]
) -> Scene:
    """Replace an exercise's picture by its task's name, and add that to `tasks`."""
    changed, pictures = scene.copy(), list(scene["pictures"])
    for at in range(len(pictures)):
        answered = at == 1
        address = step.address(answered=answered)
        as_task = address and step.names_nothing(answered=answered) and topics[address.page].as_task
        ours = as_task(settings_at(address, topics)) if address and as_task else None
        if task := own[str(step.task.id)] if step.task else ours:
            tasks.setdefault(name := str(task["exercise"]), task)
            pictures[at] = picture = pictures[at].copy()
            picture.update({"kind": "page", "payload": name, "caption": "", "task": None})
    changed["pictures"] = pictures
    return changed


def _lasting_id(lesson: Lesson, tasks: dict[str, Json]) -> str:
    """The lesson's id, or for a file without one, a digest of its title and its exercises."""
    return (
        lesson.id or hashlib.blake2b(repr((lesson.title, sorted(tasks))).encode()).hexdigest()[:12]
    )
