"""Plays any lesson over any page: the page shows the step's link, and the player its words."""

from collections.abc import Mapping
from typing import Any

from zviz.course.address import Address
from zviz.course.ours import OURS, our_lesson
from zviz.files import link
from zviz.kit.lessons.place import Place
from zviz.kit.lessons.words import outline_of, words_of
from zviz.kit.page.address import bar
from zviz.kit.page.bridge import hearing, mount
from zviz.kit.page.messages import PlayerPayload, TurnCommit
from zviz.kit.page.state import Page, last_query


def player(page: Page[Any]) -> None:
    """Always there, so that a press of the clicker can enter a lesson as well as leave one."""

    def turn(commit: TurnCommit) -> None:
        if commit["lesson"] is None:
            _leave(page, to_first_page=commit["home"])
        else:
            turn_to(page, {name: str(value) for name, value in commit.items()})

    payload: PlayerPayload = {}
    if place := page.place:
        payload = {
            "lesson": outline_of(place.reference, place.lesson),
            "number": place.number,
            "answer": place.answer,
            "words": words_of(place.reference, place.lesson, place.number),
            "epoch": place.epoch,
        }
    elif key := page.topic.invites:
        payload = {"offer": outline_of(key, our_lesson(key))}
    mount("player", "main", payload, hearing(TurnCommit, turn))


def turn_to(page: Page[Any], query: Mapping[str, str], *, present: bool = False) -> None:
    """An answer that has no picture of its own keeps the one that the visitor has made."""
    with page.reporting():
        if not (place := Place.in_query(query)):
            return
        name, picture = place.address or (page.name, {})
        if page.place and page.place.epoch == place.epoch:
            picture = page.query
        elif place.reference in OURS and (chosen := _chosen(page, name)):
            fields = link.fields_of(picture[link.PARAMETER])
            picture = {link.PARAMETER: link.encode_fields(name, {**fields, **chosen})}
        else:
            picture = {}
        bar().go(Address(name, {**place.query, **picture}), present=present)


def _chosen(page: Page[Any], onward: str) -> dict[str, object]:
    """What the visitor has chosen here, and the next page's steps should keep."""
    topic = page.topics[onward]
    defaults = topic.settings.defaults()
    values = {name: getattr(page.settings, name, defaults[name]) for name in topic.sticky}
    return {name: value for name, value in values.items() if value != defaults[name]}


def _leave(page: Page[Any], *, to_first_page: bool) -> None:
    """To the visitor's own settings on this page. If they have none, the step's picture stays."""
    if not (place := page.place):
        return
    first = next(iter(page.topics))
    name = first if to_first_page or page.fault else page.name
    query = last_query(name, wait=True)
    if name != first and (page.topic.own_work or not query) and not page.parcels:
        query = link.shortest_query(name, page.linked)
    page.is_finished = place.number == len(place.lesson.steps) - 1
    bar().go(Address(name, query))
