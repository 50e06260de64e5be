"""The one owner of the address bar and of each page's settings.

The address is the truth, so reload, Back and a server restart need nothing special. The session
only remembers the other pages' addresses for the menu, and settings that no link can hold. A
lesson's step gets a Page of its own, so that playing one leaves the visitor's work as it was.
"""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, TypeVar, cast
from urllib.parse import parse_qsl

import streamlit as st

from zviz.course.lesson import MAX_STEPS, Lesson
from zviz.course.ours import OURS
from zviz.fields import Settings
from zviz.files import link
from zviz.kit.lessons.place import SHELVED, Place, lesson_at, reference_to
from zviz.kit.page.internals import is_served, went_back
from zviz.location import PAGES

S = TypeVar("S", bound=Settings)
Query = dict[str, str]

RESUME = "resume"  # beside the pages' last addresses: the last place in a lesson

_PRESENT = "present"
_UNLINKED = "unlinked-"
_UNLINKED_KEPT = 2
_SUPERSEDED_KEPT = 20
_WORKSHEET = "exercises"  # the one page on which a step's changes are work, and not play


class Page(Generic[S]):
    """One visitor's state on one page. Change it from callbacks, which run before the page."""

    def __init__(self, name: str, kind: type[S], place: Place | None = None) -> None:
        self.name = name
        self.place, self.plays = place, place is not None
        self.home = kind()  # what an address without settings shows
        self.fault = ""  # why that is not the lesson's step
        self.query: Query = {}
        self.error: str | None = None
        self.notice: str | None = None
        self._kind = kind
        self._superseded: list[Query] = []
        self._in_menu: Query = {}
        self._unwritten = False
        self._unlinked: dict[str, S] = {}
        if place:
            with self.reporting():
                self.home = self._settings_at(dict(place.address.query))
            if cause := place.step.fault or self.error:
                self.fault = place.lesson.without_picture(place.number, cause)
        self.settings = self.home

    def change(self, edit: Callable[[S], S]) -> None:
        """Apply `edit`. If it raises a ValueError, that is shown and the settings stay."""
        with self.reporting():
            self._adopt(edit(self.settings))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        self.error = self.notice = None
        try:
            yield
        except ValueError as error:
            self.error = str(error)

    @property
    def fits_a_link(self) -> bool:
        return not self.query.get(link.PARAMETER, "").startswith((_UNLINKED, SHELVED))

    def _adopt(self, settings: S) -> None:
        if settings != self.settings:
            token = self._token_for(settings)
            self._superseded = [*self._superseded, self.query][-_SUPERSEDED_KEPT:]
            self.settings, self.query = settings, {link.PARAMETER: token}
        # Not written yet: this run may be on its way to another page.
        self._unwritten = True

    def _token_for(self, settings: S) -> str:
        if isinstance(settings, Lesson):
            return reference_to(settings)
        try:
            return link.encode(self.name, settings)
        except link.TooLargeForLinkError:
            token = _UNLINKED + secrets.token_hex(4)
            self._unlinked = dict([*self._unlinked.items(), (token, settings)][-_UNLINKED_KEPT:])
            return token

    @property
    def address(self) -> Query:
        return {**(self.place.query if self.place and self.plays else {}), **self.query}

    def _in_bar(self) -> Query:
        wanted = (link.PARAMETER, self._kind.shortcut)
        return {name: value for name, value in _parameters().items() if name in wanted}

    def write_changes(self) -> None:
        if self._unwritten:
            self._write_address()

    def _write_address(self) -> None:
        self._unwritten = False
        if (query := self._in_bar()) != self.query:
            self._superseded = [*self._superseded, query][-_SUPERSEDED_KEPT:]
            st.query_params.from_dict({**self.address, **_mode()})

    def set_presenting(self, on: bool) -> None:
        st.query_params.from_dict({**self.address, **({_PRESENT: "1"} if on else {})})

    def arrive(self) -> None:
        self.error = self.notice = None
        self._superseded, self._in_menu, self._unwritten = [], self.query, False

    def follow_address(self) -> None:
        query = self._in_bar()
        # A rerun can leave the browser before the newest address has reached it, and the menu's
        # link to this very page can be older than the latest change.
        if self._unwritten or (query in (*self._superseded, self._in_menu) and not went_back()):
            self._write_address()
        elif query != self.query:
            self.open(query)
        self._in_menu = self.query

    def open(self, query: Query) -> None:
        with self.reporting():
            self.settings, self.query, self._superseded = self._settings_at(query), query, []

    def resume(self, query: Query) -> None:
        self.change(lambda _: self._settings_at(query))

    def _settings_at(self, query: Query) -> S:
        return self._linked(query.get(link.PARAMETER)).under_shortcut(query)

    def _linked(self, token: str | None) -> S:
        if token is None:
            return self.home
        if token.startswith(SHELVED) and isinstance(self.home, Lesson):
            return cast(S, lesson_at(token))
        if token in self._unlinked:
            return self._unlinked[token]
        if token.startswith(_UNLINKED):
            raise ValueError(
                "This address stood for work that was too large for a link. Open its file instead."
            )
        return link.decode(token, self.name, self._kind)


def current_page(name: str, kind: type[S]) -> Page[S]:
    last: Page[Any] | None = st.session_state.get("last-page")
    try:
        place, trouble = Place.in_query(_parameters()), None
    except ValueError as error:
        place, trouble = None, str(error)
    page = _step_page(name, kind, place, last) if place else own_page(name, kind, recalled=False)
    if page is not last:
        st.session_state["last-page"] = page
        page.arrive()
    page.follow_address()
    if page.plays and page.place and name == _WORKSHEET and page.query:
        _keep_work(page.place, page.query)
    if not place:
        page.place, page.error = Place.in_query(page.settings.lesson_query), trouble or page.error
    return page


def own_page(name: str, kind: type[S], *, recalled: bool = True) -> Page[S]:
    """The visitor's own state on any page. After a reload it is as the browser has `recalled`."""
    pages: dict[str, Page[Any]] = st.session_state.setdefault("pages", {})
    if name not in pages:
        query = last_queries().get(name, {})
        pages[name] = Page(name, kind)
        if recalled:
            pages[name].open(query)
    return pages[name]


def _step_page(name: str, kind: type[S], place: Place, last: Page[Any] | None) -> Page[S]:
    before = last.place if last and last.plays else None
    # A rerun that left the browser before the last turn reached it names the place before.
    if before and place.query in st.session_state.get("places-left", []) and not went_back():
        place = before
        _go(place.address.page, last.address if last else {}, name)
    elif place.address.page != name:
        _go(place.address.page, place.query, name)
    if not before or went_back():
        st.session_state["places-left"] = []
    st.session_state.setdefault("recalled", {})[RESUME] = place.query
    if last and before and before.epoch == place.epoch:
        last.place = place
        return last
    return Page(name, kind, place)


def _keep_work(place: Place, query: Query) -> None:
    """A step that names no exercise is the visitor's own worksheet."""
    if place.address.query:
        kept = {**st.session_state.get("step-work", {}), place.epoch: query}
        st.session_state["step-work"] = dict([*kept.items()][-MAX_STEPS:])
    else:
        st.session_state.get("pages", {}).pop(_WORKSHEET, None)
        st.session_state.setdefault("recalled", {})[_WORKSHEET] = query


def _work_at(place: Place) -> Query:
    kept: dict[str, Query] = st.session_state.get("step-work", {})
    return kept.get(place.epoch, {}) if place.address.query else last_queries().get(_WORKSHEET, {})


def go_to(place: Place, now_on: str, *, present: bool) -> None:
    """An answer that has no picture of its own keeps the one that the visitor has made."""
    last: Page[Any] | None = st.session_state.get("last-page")
    unit, query = getattr(last and last.settings, "unit", None), place.query
    _drop_named_place(last)
    before = last.place if last else None
    if last and before and last.plays and before.epoch == place.epoch:
        query |= last.query
    elif place.address.page == _WORKSHEET:
        query |= _work_at(place)
    elif place.reference in OURS and place.address.page == "split" and unit == "bits":
        fields = link.fields_of(place.address.query[link.PARAMETER])
        query[link.PARAMETER] = link.encode_fields("split", {**fields, "unit": unit})
    left = [*st.session_state.get("places-left", []), *([before.query] if before else [])]
    st.session_state["places-left"] = [each for each in left[-3:] if each != place.query]
    _go(place.address.page, query | ({_PRESENT: "1"} if present else {}), now_on)


def leave_lesson(name: str, now_on: str) -> None:
    """To the visitor's own work on the page `name`. If they have none, the step's picture stays."""
    last: Page[Any] | None = st.session_state.pop("last-page", None)
    _drop_named_place(last)
    query = last_queries().get(name, {})
    if last and last.place and last.place.number == len(last.place.lesson.steps) - 1:
        st.session_state.setdefault("recalled", {})[RESUME] = {}
    if last and last.plays and last.name == name != "split" and not query and last.fits_a_link:
        query = link.shortest_query(name, last.settings) if not last.fault else {}
    _go(name, query, now_on)


def _drop_named_place(last: Page[Any] | None) -> None:
    """A page whose own settings named the place gets back those from before the lesson."""
    if last and not last.plays:
        last.change(lambda settings: settings.outside_lesson())


def _go(name: str, query: Query, now_on: str) -> None:
    if name != now_on:
        st.switch_page(PAGES[name].file, query_params={**query, **_mode()})
    st.query_params.from_dict({**query, **_mode()})


def last_queries() -> dict[str, Query]:
    """Each page's address as this visitor left it, in this session or before a reload."""
    visited = {name: page.query for name, page in st.session_state.get("pages", {}).items()}
    return {**st.session_state.get("recalled", {}), **visited}


def recall(name: str, query: str) -> None:
    pairs = parse_qsl(query[: link.MAX_LINK_LENGTH].lstrip("?"))
    kept = {key: value for key, value in pairs if not key.startswith((_PRESENT, "embed"))}
    st.session_state.setdefault("recalled", {})[name] = kept


def query_for(name: str, fields: Mapping[str, object] | None = None) -> Mapping[str, str]:
    """The query that opens a page with these `fields`, or else as this visitor left it."""
    if fields is not None:
        return {link.PARAMETER: link.encode_fields(name, fields), **_mode()}
    return {**last_queries().get(name, {}), **_mode()}


def presenting() -> bool:
    return is_served() and _parameters().get(_PRESENT) == "1"


def _mode() -> Query:
    return {_PRESENT: "1"} if presenting() else {}


def _parameters() -> Query:
    """People append "?seed=7" to an address that has a "?" already, so that counts as "&"."""
    found = {}
    for name, text in st.query_params.items():
        found[name], *appended = text.split("?")
        found.update(parse_qsl("&".join(appended)))
    return found
