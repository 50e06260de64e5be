"""A step as web/player/ shows it, in the app, in the editor and in a downloaded lesson."""

import json
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from zviz import work
from zviz.course.address import Address
from zviz.course.lesson import FEW, SHOWN, Lesson, Names, Step
from zviz.course.ours import OURS, PAPER_KEY, stops_in
from zviz.course.paper_steps import STOPS
from zviz.fields import Settings
from zviz.files import link
from zviz.kit.board.parts import PLAY, can_quote, can_reach, few_parts, parts_of
from zviz.kit.board.settings import BoardSettings
from zviz.kit.lessons.place import picture_query
from zviz.kit.lessons.tasks import picture_of_task
from zviz.kit.lessons.words import title_of, words_of
from zviz.kit.page.messages import Outline, OverviewPayload, Picture, Pictured, Scene, Shows
from zviz.kit.page.topic import Topic, Topics
from zviz.kit.views.grid import BAR, JointStates, buttons_of, quotable_of, readouts_of
from zviz.kit.views.runner import view_of
from zviz.kit.views.view import given
from zviz.text import quoted

Frames = dict[str, str]  # those of grids, by key
Offers = dict[str, dict[str, str]]  # for controls, pictures and numbers: a label for each name

_FEW_OF_A_VIEW = {"controls": 1, "pictures": 1, "numbers": 2}


class Staged(NamedTuple):
    scene: Scene
    frames: Frames
    remarks: list[str]  # for its author: what it names and cannot show, and formulas left unset


def outline_of(reference: str, lesson: Lesson) -> Outline:
    steps = [
        {"title": title_of(s), "parts": len(s.parts), "asks": s.asks, "poll": _poll_of(s)}
        for s in lesson.steps
    ]
    if reference == PAPER_KEY:
        steps = [{**step, "name": name} for step, name in zip(steps, STOPS, strict=True)]
    ours = reference in OURS
    return {
        "reference": reference,
        "id": lesson.id,
        "title": lesson.title,
        "ours": ours,
        "stops": steps,
        "counted": stops_in(reference, lesson),
    }


def _poll_of(step: Step) -> int:
    """A number for a step's question and guesses, by which votes find it in an edited lesson."""
    return zlib.crc32(json.dumps([step.question, step.offered_guesses]).encode())


def as_far_as_made(step: Step, topics: Topics) -> Staged:
    if step in work.SHARED:
        return staged(step, topics)
    words, _ = words_of(step)
    sketch = Scene(words=words, pictures=[], same_link=False, fault="", pending=True)
    return Staged(sketch, {}, [])


def staged(step: Step, topics: Topics) -> Staged:
    def size(made: Staged) -> int:
        return 6 * len(json.dumps(made.scene)) + sum(2 * len(s) for s in made.frames.values())

    return work.SHARED.get(step, lambda: _staged(step, topics), size)


def _staged(step: Step, topics: Topics) -> Staged:
    frames: Frames = {}
    words, remarks = words_of(step)
    pictures, fault = [], step.fault
    try:
        for answered in [False, True] if step.asks else [False]:
            if step.task:
                pictures.append(picture_of_task(step.task))
            elif address := step.address(answered=answered):
                topic, home = topics[address.page], settings_at(address, topics)
                named = step.named(answered=answered)
                quotes = step.quoted_numbers(answered=answered)
                picture, more = picture_of(topics, topic.key, home, home, named, quotes)
                pictures.append(picture)
                frames |= more
                remarks += [
                    f"names {quoted(name)} among its {kind}, but its view has none of that name."
                    for kind, name in unknown_names(named, picture["shows"])
                ]
        for answered in [False, True] if step.asks else [False]:
            known = pictures[answered]["quotes"] if pictures else ()
            remarks += [
                f"uses the number {quoted(name)} in its words, but its scene has none of that name."
                for name in step.quoted_numbers(answered=answered)
                if name not in known
            ]
    except ValueError as error:
        pictures, fault = [], str(error)
    same_link = step.address() == step.address(answered=True)
    scene = Scene(words=words, pictures=pictures, same_link=same_link, fault=fault)
    return Staged(scene, frames, list(dict.fromkeys(remarks)))


def remarks_on(step: Step, made: Staged) -> list[str]:
    """The remarks on a step for its author. Each completes a sentence that starts “This step”."""
    fault = made.scene["fault"] and f"has no picture. {made.scene['fault']}"
    return list(filter(None, [fault, step.unseen, *made.remarks]))


def settings_at(address: Address, topics: Topics) -> Settings:
    topic = topics[address.page]
    query = picture_query(topic.arrival, address.query)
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
    controls |= PLAY if given(view.sliders, settings) else {}
    return {"controls": controls, "pictures": pictures, "numbers": numbers}, usual


def shown_of(offers: Offers, usual: Shows, named: dict[str, Names]) -> Shows:
    """The parts that a scene shows, given what its view `offers` and what its step has `named`."""

    def chosen(kind: str, names: Names) -> Sequence[str]:
        if names != FEW:
            return usual[kind] if names is None else names
        is_a_board = "posterior" in offers["pictures"]
        return few_parts(usual)[kind] if is_a_board else usual[kind][: _FEW_OF_A_VIEW[kind]]

    return {kind: [n for n in chosen(kind, named[kind]) if n in offers[kind]] for kind in SHOWN}


def unknown_names(named: dict[str, Names], shown: Shows) -> list[tuple[str, str]]:
    """The parts that a step names and its view lacks, each with its kind."""
    listed = {kind: names for kind, names in named.items() if isinstance(names, tuple)}
    return [(kind, name) for kind in listed for name in listed[kind] if name not in shown[kind]]


def picture_of(
    topics: Topics,
    page: str,
    now: Settings,
    home: Settings,
    named: dict[str, Names],
    quotes: Sequence[str] = (),
) -> tuple[Picture, Frames]:
    """A step's picture and its frames at the settings `now`. `home` is what its link holds."""
    topic, before = topics[page], home.to_json()
    state = {} if now is home else {k: v for k, v in now.to_json().items() if v != before[k]}
    shows: Shows = dict.fromkeys(SHOWN, ())
    if not all(names == () for names in named.values()):
        shows = shown_of(*offers_of(topic, now), named)
    pictured, frames, away = Pictured(kind="", payload=None, caption=""), {}, False
    known: list[str] = []
    if any(shows.values()) and topic.pictured:
        pictured = topic.pictured(now, home)
        known = [name for name in quotes if can_quote(pictured, name)]
        if (
            "free" in shows["controls"]
            and topic.scene_frames
            and (held := topic.scene_frames(home))
        ):
            cast(OverviewPayload, pictured["payload"])["key"], frames = held[0], dict([held])
        if state and isinstance(home, BoardSettings) and isinstance(now, BoardSettings):
            away = pictured["kind"] == "board" and not can_reach(shows["controls"], home, now)
    elif any(shows.values()):
        view = view_of(topic, now)
        start = home if _slid(topic, home) == _slid(topic, now) else now
        offered = quotable_of(view, now, view.frame(now)) if quotes else {}
        known = [name for name in quotes if name in offered]
        payload, packed = JointStates(view, shows, start, now, known).payload()
        pictured.update({"kind": "grid", "payload": payload})
        frames = {payload["key"]: packed}
        away = not state.keys() <= {axis["field"] for axis in payload["axes"]}
    label = topics.labels[page]
    return Picture(
        **pictured, shows=shows, page=label, state=state, away=away, quotes=known, task=None
    ), frames


def _slid(topic: Topic[Any], settings: Settings) -> list[str]:
    view = view_of(topic, settings)
    return [view.key, *(each.field for each in given(view.sliders, settings))]
