"""The one reader and writer of the address bar."""

from collections import deque
from typing import NamedTuple
from urllib.parse import parse_qsl

import streamlit as st

from zviz.course.address import Address
from zviz.course.ours import PAPER_KEY
from zviz.kit.page.internals import is_served, went_back
from zviz.location import PAGES

Query = dict[str, str]

_PRESENT = "present"
_REMEMBERED = 500


class Arrival(NamedTuple):
    query: Query
    set_aside: Query | None = None  # the page's own query, if the address leads into a lesson


class AddressBar:
    """Holds a session's address, and keeps the browser's address bar equal to it.

    A run can leave the browser before the newest address has reached it, and a link in the menu can
    be older than the latest change. So the bar knows which addresses it has replaced.
    """

    def __init__(self) -> None:
        self._now = Address("", {})
        self._replaced: deque[int] = deque(maxlen=_REMEMBERED)
        self._written: Query | None = None  # it may be on its way, whatever a run says
        self._leads = False  # whether the next run goes there, wherever it was asked to
        self._starts_presenting = False

    def revise(self, address: Address) -> None:
        """Note a change on the present page. If the visitor is leaving that page, they still go."""
        self._replaced.append(hash(str(self._now)) if self._now.page else 0)
        self._now = address

    def go(self, address: Address, *, present: bool = False) -> None:
        self.revise(address)
        self._leads, self._starts_presenting = True, present

    def read(self, page: str) -> Query:
        """Return the present query. This may switch pages, so call it before anything is drawn."""
        seen = Address(page, _query())
        # From inside a lesson, a link to where the visitor was before is no late run.
        is_alike = "lesson" in seen.query or (
            "lesson" not in self._now.query and page == self._now.page
        )
        is_late = is_alike and hash(str(seen)) in self._replaced and not went_back()
        if not (self._leads or is_late or seen == self._now):
            self._now, self._written = seen, None
            self._replaced.clear()
        self._leads = False
        self.write(page)
        return dict(self._now.query)

    def write(self, page: str) -> None:
        starts, self._starts_presenting = self._starts_presenting, False
        query = {**self._now.query, **({_PRESENT: "1"} if starts else mode())}
        if page != self._now.page:
            st.switch_page(PAGES[self._now.page].file, query_params=query)
        if starts or _query() != self._now.query or self._written not in (None, self._now.query):
            st.query_params.from_dict(query)
            self._written = dict(self._now.query)

    def set_presenting(self, on: bool) -> None:
        st.query_params.from_dict({**self._now.query, **({_PRESENT: "1"} if on else {})})


def bar() -> AddressBar:
    found: AddressBar = st.session_state.setdefault("address-bar", AddressBar())
    return found


def presenting() -> bool:
    return is_served() and _parameters().get(_PRESENT) == "1"


def mode() -> Query:
    return {_PRESENT: "1"} if presenting() else {}


def without_mode(query: Query) -> Query:
    return {name: text for name, text in query.items() if not name.startswith((_PRESENT, "embed"))}


def _query() -> Query:
    return without_mode(_parameters())


def _parameters() -> Query:
    """The address's parameters. A second "?" counts as "&", as people append "?seed=7" to links."""
    found = {}
    for name, text in st.query_params.items():
        found[name], *appended = text.split("?")
        found.update(parse_qsl("&".join(appended)))
    if (result := found.pop(PAPER_KEY, None)) is not None:  # short for a stop of that lesson
        found = {"lesson": PAPER_KEY, "stop": result or "1", **found}
    return found
