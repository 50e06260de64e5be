"""The one owner of the address bar and of each page's settings.

The address is the truth, so reload, Back and a server restart need nothing special. The session
only remembers the other pages' addresses for the menu, and settings that no link can hold.
"""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, TypeVar
from urllib.parse import parse_qsl

import streamlit as st

from zviz.fields import Settings, in_range
from zviz.files import link
from zviz.kit.internals import went_back
from zviz.text import quoted

S = TypeVar("S", bound=Settings)
Query = dict[str, str]

_PRESENT = "present"
_UNLINKED = "unlinked-"
_UNLINKED_KEPT = 2
_SUPERSEDED_KEPT = 20


class Page(Generic[S]):
    """One visitor's state on one page. Change it from callbacks, which run before the page."""

    def __init__(self, name: str, kind: type[S]) -> None:
        self.name = name
        self.settings = kind()
        self.query: Query = {}
        self.error: str | None = None
        self.notice: str | None = None
        self._kind = kind
        self._superseded: list[Query] = []
        self._in_menu: Query = {}
        self._unwritten = False
        self._unlinked: dict[str, S] = {}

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
        return self.query.get(link.PARAMETER) not in self._unlinked

    def _adopt(self, settings: S) -> None:
        if settings != self.settings:
            try:
                token = link.encode(self.name, settings)
            except link.TooLargeForLinkError:
                token = _UNLINKED + secrets.token_hex(4)
                latest = [*self._unlinked.items(), (token, settings)][-_UNLINKED_KEPT:]
                self._unlinked = dict(latest)
            self._superseded = [*self._superseded, self.query][-_SUPERSEDED_KEPT:]
            self.settings, self.query = settings, {link.PARAMETER: token}
        # Not written yet: this run may be on its way to another page.
        self._unwritten = True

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
            st.query_params.from_dict({**self.query, **_mode()})

    def set_presenting(self, on: bool) -> None:
        st.query_params.from_dict({**self.query, **({_PRESENT: "1"} if on else {})})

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
            with self.reporting():
                self.settings, self.query, self._superseded = self._settings_at(query), query, []
        self._in_menu = self.query

    def _settings_at(self, query: Query) -> S:
        """A typed shortcut, such as ?seed=7, overrules a link that it was added to."""
        linked, field = self._linked(query.get(link.PARAMETER)), self._kind.shortcut
        if field not in query:
            return linked
        if not re.fullmatch("[0-9]{1,18}", query[field]):
            raise ValueError(f"The {field} must be a whole number, not {quoted(query[field])}.")
        value, limits = int(query[field]), linked.declared(field)
        in_range(value, f"The {field}", limits["low"], limits["high"])
        return linked if getattr(linked, field) == value else linked.at_shortcut(value)

    def _linked(self, token: str | None) -> S:
        if token is None:
            return self._kind()
        if token in self._unlinked:
            return self._unlinked[token]
        if token.startswith(_UNLINKED):
            raise ValueError(
                "This address stood for work that was too large for a link. Open its file instead."
            )
        return link.decode(token, self.name, self._kind)


def current_page(name: str, kind: type[S]) -> Page[S]:
    pages = st.session_state.setdefault("pages", {})
    if name not in pages:
        pages[name] = Page(name, kind)
    page: Page[S] = pages[name]
    if st.session_state.get("last-page") != name:
        st.session_state["last-page"] = name
        page.arrive()
    page.follow_address()
    return page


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
    return _parameters().get(_PRESENT) == "1"


def _mode() -> Query:
    return {_PRESENT: "1"} if presenting() else {}


def _parameters() -> Query:
    """People append "?seed=7" to an address that has a "?" already, so that counts as "&"."""
    found = {}
    for name, text in st.query_params.items():
        found[name], *appended = text.split("?")
        found.update(parse_qsl("&".join(appended)))
    return found
