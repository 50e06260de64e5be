"""One visitor's settings on the page that is on show. They follow from its address.

A lesson's step gets a Page of its own, so that playing one leaves the visitor's settings alone.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from zviz.course.address import Address
from zviz.files import link
from zviz.kit.lessons.place import Place, picture_query
from zviz.kit.page.address import Query, bar, without_mode
from zviz.kit.page.topic import S, Topic, Topics
from zviz.kit.store import parcels
from zviz.kit.store.kept import kept

RESUME = "resume"  # beside the pages' last addresses: the last place in a lesson

_ADDRESSES = "tab/address/"


class Page(Generic[S]):
    """Change it from callbacks, which run before the page does."""

    def __init__(self, topic: Topic[S], topics: Topics, host: str, place: Place | None) -> None:
        self.topic, self.topics, self.name, self.place = topic, topics, topic.key, place
        self.host = host  # the page whose route is in the address. A lesson stays under one
        self.home = topic.settings()  # what an address without settings shows
        self.fault = ""  # why that is not the lesson's step
        self.is_finished = False  # whether the lesson was left at its end
        self.query: Query = {}
        self.error: str | None = None
        self.notice: str | None = None
        if place and place.address:
            with self.reporting():
                query = picture_query(topic, place.address.query)
                # A step that names no particular work shows the visitor's own.
                own = self.draws_itself and not query
                self.home = self._settings_at(last_query(self.name, wait=True) if own else query)
            self.fault, self.error = self.error or "", None
        self.settings = self.home

    def change(self, edit: Callable[[S], S]) -> None:
        """Apply `edit`. If it raises a ValueError, that is shown and the settings stay."""
        with self.reporting():
            self.adopt(edit(self.settings))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        self.error = self.notice = None
        try:
            yield
        except ValueError as error:
            self.error = str(error)

    def adopt(self, settings: S) -> None:
        """Go to these settings, and put them into the address."""
        if settings != self.settings:
            room = self.place.room if self.place else link.MAX_TOKEN_LENGTH
            token = parcels.encoded(self.name, settings, room)
            is_bare = self.topic.own_work and settings == self.home
            self.query = {} if is_bare else link.shortcut_to(settings) or {link.PARAMETER: token}
            self.settings = settings
            bar().revise(Address(self.host, self.address))

    @property
    def draws_itself(self) -> bool:
        """In a lesson, only a whole page of the visitor's own work does, as Python checks that."""
        if not (place := self.place):
            return True
        is_whole = place.address and place.step.names_nothing(answered=bool(place.answer))
        return bool(is_whole and self.topic.own_work and not self.fault)

    @property
    def address(self) -> Query:
        return {**(self.place.query if self.place else {}), **self.query}

    @property
    def parcels(self) -> list[str]:
        """The names of those that its address stands on."""
        tokens = (self.address.get(name, "") for name in ("lesson", link.PARAMETER))
        return [name for token in tokens if token[:1].isdigit() for name in parcels.names_in(token)]

    @property
    def memory_key(self) -> str:
        return _ADDRESSES + (RESUME if self.place else self.name)

    def note_address(self) -> None:
        """For the menu, which leads back here."""
        kept().write(self.memory_key, urlencode({} if self.is_finished else self.address))

    def follow(self, query: Query) -> None:
        wanted = (link.PARAMETER, self.topic.settings.shortcut)
        if (query := {k: text for k, text in query.items() if k in wanted}) != self.query:
            with self.reporting():
                self.settings, self.query = self._settings_at(query), query

    def _settings_at(self, query: Query) -> S:
        token, kind = query.get(link.PARAMETER), self.topic.settings
        linked = self.home if token is None else parcels.decoded(token, self.name, kind)
        return linked.under_shortcut(query)


def current_page(host: Topic[Any], topics: Topics) -> Page[Any]:
    query, place, trouble = bar().read(host.key), None, None
    try:
        place = Place.in_query(query)
        topic = topics[place.address.page] if place and place.address else host
        query, set_aside = topic.arrival(query)
        if set_aside:
            kept().write(_ADDRESSES + host.key, urlencode(set_aside))
        place = Place.in_query(query)
    except ValueError as error:
        trouble = str(error)
    topic = topics[place.address.page] if place and place.address else host
    page: Page[Any] | None = st.session_state.get("page")
    epoch = place and place.epoch
    if not page or page.host != host.key or epoch != (page.place and page.place.epoch):
        if page and not (page.place and place):
            page.note_address()
        page = st.session_state["page"] = Page(topic, topics, host.key, place)
    page.place, page.is_finished = place, False
    page.follow(query)
    page.error = trouble or page.error
    return page


def last_query(name: str, *, wait: bool = False) -> Query:
    """A page's query as this tab left it, in this session or an earlier one."""
    kept().need(_ADDRESSES, wait=wait)
    text = kept().read(_ADDRESSES + name)
    return (
        without_mode(dict(parse_qsl(text[: 2 * link.MAX_LINK_LENGTH]))) if type(text) is str else {}
    )
