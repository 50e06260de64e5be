"""A step as web/player/ shows it, in the app, in the editor and in a downloaded lesson."""

import json
import re
from typing import Any, NamedTuple

from zviz import work
from zviz.course.address import Address
from zviz.course.lesson import SHOWN, Lesson, Names, Step
from zviz.course.ours import OURS
from zviz.fields import Settings
from zviz.files import link
from zviz.kit.board.parts import can_reach, parts_of
from zviz.kit.board.settings import BoardSettings
from zviz.kit.lessons.place import picture_query
from zviz.kit.page.glossary import with_meanings
from zviz.kit.page.messages import Json, Outline, Picture, Pictured, Scene, Shows
from zviz.kit.page.topic import Topic, Topics
from zviz.kit.views.grid import BAR, JointStates, buttons_of, readouts_of
from zviz.kit.views.runner import view_of
from zviz.kit.views.view import given
from zviz.text import quoted

Frames = dict[str, str]  # those of grids, by key
Offers = dict[str, dict[str, str]]  # for controls, pictures and numbers: a label for each name

_OUR_STEPS = {step for lesson in OURS.values() for step in lesson.steps}
_TAPPED = {"role": "button", "tabindex": "0"}


class Staged(NamedTuple):
    scene: Scene
    frames: Frames
    remarks: list[str]  # for its author: what it names, and cannot show


def outline_of(reference: str, lesson: Lesson) -> Outline:
    stops = [{"title": s.title, "parts": len(s.parts), "asks": s.asks} for s in lesson.steps]
    ours = reference in OURS
    return {"reference": reference, "title": lesson.title, "ours": ours, "stops": stops}


def is_ready(step: Step) -> bool:
    return step in work.SHARED


def staged(step: Step, topics: Topics) -> Staged:
    def size(made: Staged) -> int:
        return 6 * len(json.dumps(made.scene)) + sum(2 * len(s) for s in made.frames.values())

    return work.SHARED.get(step, lambda: _staged(step, topics), size)


def _staged(step: Step, topics: Topics) -> Staged:
    frames: Frames = {}
    pictures, remarks, fault = [], [], step.fault
    try:
        for answered in [False, True][: 1 + step.asks]:
            if address := step.address(answered=answered):
                topic, home = topics[address.page], settings_at(address, topics)
                named = step.named(answered=answered)
                picture, more = picture_of(topics, topic.key, home, home, named)
                pictures.append(picture)
                frames |= more
                remarks += [
                    f"names {quoted(name)} among its {kind}, but its view has none of that name."
                    for kind in SHOWN
                    for name in named[kind] or ()
                    if name not in picture["shows"][kind]
                ]
    except ValueError as error:
        pictures, fault = [], str(error)
    same_link = step.address() == step.address(answered=True)
    scene = Scene(words=_words(step), pictures=pictures, same_link=same_link, fault=fault)
    return Staged(scene, frames, list(dict.fromkeys(remarks)))


def _words(step: Step) -> Json:
    from zviz.course.markup import trees_of  # its libraries would slow the first page's first visit

    def typeset(text: str) -> list[Any]:
        return [text] * bool(text) if step.plain else trees_of(text.strip())

    def explained(text: str) -> list[Any]:
        """Another author may mean other things by our words."""
        trees, marked, seen = typeset(text), [], set[str]()
        if step not in _OUR_STEPS:
            return trees
        for bold in re.findall(r"\*\*(.+?)\*\*", text):  # the text itself explains these
            with_meanings(bold, seen)
        for tree in trees:
            pieces = with_meanings(tree, seen) if isinstance(tree, str) else [(tree, "")]
            marked += [["dfn", {**_TAPPED, "data-meaning": m}, w] if m else w for w, m in pieces]
        return marked

    return {
        "parts": list(map(explained, step.parts)),
        "answer": explained(step.answer),
        **{name: typeset(getattr(step, name)) for name in ("question", "moral")},
        "options": [] if step.unseen else list(map(typeset, step.options)),
        "replies": list(map(typeset, step.replies)),
        "right": step.right,
    }


def settings_at(address: Address, topics: Topics) -> Settings:
    topic = topics[address.page]
    query = picture_query(topic, address.query)
    token = query.get(link.PARAMETER)
    settings: Settings = (
        link.decode(token, topic.key, topic.settings) if token else topic.settings()
    )
    return settings.under_shortcut(query)


def offers_of(topic: Topic[Any], settings: Any) -> tuple[Offers, Shows]:
    """All that a scene on these settings can show, and what it shows if it names nothing."""
    if settings.link_caveat:
        raise ValueError("It needs a table, which no link holds.")
    if topic.pictured:
        return parts_of(topic.pictured(settings, settings))
    if (view := view_of(topic, settings)).key != settings.view:
        raise ValueError(f"Its page has no view {quoted(settings.view)}.")
    frame = view.frame(settings)
    controls = {each.field: each.label for each in given(view.sliders, settings)}
    controls |= {key: f"The button {b.label}" for key, b in buttons_of(view, settings).items()}
    titles = (chart.title for chart in frame.charts)
    pictures = dict(zip(given(view.pictures, settings), titles, strict=True))
    pictures |= {BAR: "The equation, and the bar of its terms"} if frame.terms else {}
    numbers = {name: each.label for name, each in readouts_of(frame).items()}
    usual: Shows = {"controls": [*controls], "pictures": [*pictures], "numbers": [*numbers]}
    return {"controls": controls, "pictures": pictures, "numbers": numbers}, usual


def shown_of(offers: Offers, usual: Shows, named: dict[str, Names]) -> Shows:
    chosen = {kind: usual[kind] if names is None else names for kind, names in named.items()}
    return {kind: [name for name in chosen[kind] if name in offers[kind]] for kind in SHOWN}


def picture_of(
    topics: Topics, page: str, now: Settings, home: Settings, named: dict[str, Names]
) -> tuple[Picture, Frames]:
    """On the settings `now`, of a step whose link has `home`."""
    topic, before = topics[page], home.to_json()
    state = {} if now is home else {k: v for k, v in now.to_json().items() if v != before[k]}
    shows: Shows = dict.fromkeys(SHOWN, ())
    if not all(names == () for names in named.values()):
        shows = shown_of(*offers_of(topic, now), named)
    pictured, frames, away = Pictured(kind="", payload=None, caption=""), {}, False
    if any(shows.values()) and topic.pictured:
        pictured = topic.pictured(now, home)
        if state and isinstance(home, BoardSettings) and isinstance(now, BoardSettings):
            away = pictured["kind"] == "board" and not can_reach(shows["controls"], home, now)
    elif any(shows.values()):
        view = view_of(topic, now)
        start = home if _slid(topic, home) == _slid(topic, now) else now
        payload, packed = JointStates(view, shows, start, now).payload()
        pictured.update({"kind": "grid", "payload": payload})
        frames = {payload["key"]: packed}
        away = not state.keys() <= {axis["field"] for axis in payload["axes"]}
    return Picture(
        **pictured, shows=shows, page=topics.labels[page], state=state, away=away
    ), frames


def _slid(topic: Topic[Any], settings: Settings) -> list[str]:
    view = view_of(topic, settings)
    return [view.key, *(each.field for each in given(view.sliders, settings))]
