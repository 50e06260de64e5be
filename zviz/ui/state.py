"""The one owner of the address bar and of each page's settings.

The address is the truth, so reload, Back and a server restart need nothing special. The session
only remembers the other pages' addresses for the menu, and settings that no link can hold.
"""

import dataclasses
import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from zviz.formats import link
from zviz.settings.fields import Settings
from zviz.text import quoted

S = TypeVar("S", bound=Settings)

_PRESENT = "present"
_UNLINKED = "unlinked-"
_UNLINKED_KEPT = 2
_SUPERSEDED_KEPT = 20


class Page(Generic[S]):
    """One visitor's state on one page. Change it from callbacks, which run before the page."""

    def __init__(self, name: str, kind: type[S]) -> None:
        self.name = name
        self.settings = kind()
        self.token: str | None = None
        self.error: str | None = None
        self.notice: str | None = None
        self._kind = kind
        self._superseded: list[str | None] = []
        self._in_menu: str | None = None
        self._unlinked: dict[str, S] = {}

    def update(self, **changes: Any) -> None:
        self.change(lambda settings: dataclasses.replace(settings, **changes))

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

    def shareable_token(self) -> str | None:
        """None when the settings are too large for a link."""
        if self.token in self._unlinked:
            return None
        return self.token or link.encode(self.name, self.settings)

    def _adopt(self, settings: S) -> None:
        if settings != self.settings:
            try:
                token = link.encode(self.name, settings)
            except link.TooLargeForLinkError:
                token = _UNLINKED + secrets.token_hex(4)
                latest = [*self._unlinked.items(), (token, settings)][-_UNLINKED_KEPT:]
                self._unlinked = dict(latest)
            self._superseded = [*self._superseded, self.token][-_SUPERSEDED_KEPT:]
            self.settings, self.token = settings, token
        self._write_address()

    def _write_address(self) -> None:
        if self.token and st.query_params.get(link.PARAMETER) != self.token:
            st.query_params[link.PARAMETER] = self.token

    def arrive(self) -> None:
        self.error = self.notice = None
        self._superseded, self._in_menu = [], self.token

    def follow_address(self) -> None:
        token = st.query_params.get(link.PARAMETER)
        went_back = getattr(get_script_run_ctx(), "is_history_navigation", True)
        # A rerun can leave the browser before the newest address has reached it, and the menu's
        # link to this very page can be older than the latest change.
        if token in (*self._superseded, self._in_menu) and not went_back:
            self._write_address()
        elif token != self.token:
            with self.reporting():
                self.settings, self.token, self._superseded = self._settings_at(token), token, []
        self._in_menu = self.token

    def follow_shortcut(self, parameter: str, settings_for: Callable[[int], S]) -> None:
        """An address that can be typed, such as ?seed=7, becomes the link that it stands for."""
        typed = st.query_params.get(parameter)
        if typed is None or link.PARAMETER in st.query_params:
            return
        with self.reporting():
            if not re.fullmatch("[0-9]{1,18}", typed):
                raise ValueError(f"The {parameter} must be a whole number, not {quoted(typed)}.")
            self.settings = settings_for(int(typed))
            self.token = link.encode(self.name, self.settings)
            self._in_menu = self.token
            st.query_params.from_dict({link.PARAMETER: self.token, **_mode()})

    def _settings_at(self, token: str | None) -> S:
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


def query_for(name: str, settings: Settings | None = None) -> Mapping[str, str]:
    """The query that opens a page on `settings`, or else as this visitor left it."""
    if settings is not None:
        return {link.PARAMETER: link.encode(name, settings), **_mode()}
    page = st.session_state.get("pages", {}).get(name)
    return {link.PARAMETER: page.token, **_mode()} if page and page.token else _mode()


def presenting() -> bool:
    return st.query_params.get(_PRESENT) == "1"


def set_presenting(on: bool) -> None:
    if on:
        st.query_params[_PRESENT] = "1"
    else:
        st.query_params.pop(_PRESENT, None)


def _mode() -> dict[str, str]:
    return {_PRESENT: "1"} if presenting() else {}
