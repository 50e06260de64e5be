"""What Python has worked out for one tab, and the tab keeps for it until the next session.

That is each page's last address, a table that was read, parcels, and marks. Only Python makes
these, and no other tab sees them. What a person edits is never here: see page/documents.py.
Keys are paths under "tab/", and values are JSON. web/host/store.js is the other side.
"""

import json
import secrets
from typing import Any

import streamlit as st

from zviz.files.document import read_json
from zviz.kit.page.messages import StoreCommit, StorePayload

PARCELS = "tab/parcel/"  # their values are no JSON, and parcels.py has their budget

_MOST_CHARACTERS = 6 << 20  # a browser keeps about five million
_MOST_ENTRIES = 100


class NotHereYetError(Exception):
    """Ends a run that needs a key which the browser has yet to send. Its answer starts another."""


class Kept:
    def __init__(self) -> None:
        self.entries: dict[str, str] = {}
        self._session = secrets.token_hex(6)
        self._wanted: dict[str, bool] = {}  # by prefix: whether an answer is awaited
        self._complete: set[str] = set()
        self._results: dict[str, tuple[int, str | None]] = {}  # those that the tab may lack
        self._serial = 0
        self.has_news = False  # that only a run of the whole page can bring to the browser

    def need(self, *prefixes: str, wait: bool = True) -> None:
        """Ask the tab for the keys with these prefixes. With `wait`, end the run for that."""
        unknown = [each for each in prefixes if each not in self._complete]
        for prefix in unknown:
            self.has_news |= prefix not in self._wanted or (wait and not self._wanted[prefix])
            self._wanted[prefix] = wait or self._wanted.get(prefix, False)
        if unknown and wait:
            raise NotHereYetError

    def read(self, key: str) -> Any:
        """The value under `key`, or None if this session has none yet, or it is no JSON."""
        try:
            return read_json(self.entries.get(key, "null"))
        except ValueError:
            return None

    def write(self, key: str, value: object) -> None:
        """Store a value as JSON, here and in the tab. The value None removes the key."""
        as_json = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        self.write_text(key, None if value is None else as_json)

    def write_text(self, key: str, text: str | None) -> None:
        if text != self.entries.get(key) or text is None:
            self._put(key, text)
            self._serial += 1
            self._results[key], self.has_news = (self._serial, text), True

    def forget(self, key: str) -> None:
        """Drop this session's copy of a key. It is fetched again when it is needed."""
        self.entries.pop(key, None)
        self._wanted.pop(key, None)
        self._complete.discard(key)

    def _put(self, key: str, text: str | None) -> None:
        others = (pair for pair in self.entries.items() if not pair[0].startswith((PARCELS, key)))
        sizes = [len(key) + len(text or ""), *(len(k) + len(v) for k, v in others)]
        is_full = sum(sizes) > _MOST_CHARACTERS or len(sizes) > _MOST_ENTRIES
        if text is None:
            self.entries.pop(key, None)
        elif is_full and not key.startswith(PARCELS):
            raise ValueError("That is more than a browser tab can keep.")
        else:
            self.entries[key] = text

    def payload(self, leaving: str, carried: list[str] | None) -> StorePayload:
        self.has_news = False
        return {
            "session": self._session,
            "results": sorted((serial, key, text) for key, (serial, text) in self._results.items()),
            "wanted": list(self._wanted),
            "awaited": [k for k, wait in self._wanted.items() if wait and k not in self._complete],
            "leaving": leaving,
            "carried": carried,
        }

    def hear(self, commit: StoreCommit) -> None:
        """Take what the tab keeps, except where this session has made something newer."""
        if commit["session"] != self._session:
            return
        if commit["cleared"]:
            self.entries, self._results = {}, {}
            st.session_state.pop("parcels", None)
        self._complete |= self._wanted.keys() & commit["complete"]
        small = tuple(prefix for prefix in self._wanted if not prefix.startswith(PARCELS))
        for key, text in list(commit["entries"].items())[:_MOST_ENTRIES]:
            if (key in self._wanted or key.startswith(small)) and key not in self._results:
                self._put(key, text)
        self._results = {k: v for k, v in self._results.items() if v[0] > commit["received"]}


def kept() -> Kept:
    found: Kept = st.session_state.get("kept") or st.session_state.setdefault("kept", Kept())
    return found
