"""This session's copy of what the browser keeps. The browser's is the one that counts.

Keys are paths, and values are JSON. Those under "tab/" last as long as the tab. A page says which
it needs by reading them, and web/host/store.js sends those, and every later change to them.
"""

import json
import secrets
from typing import Any

import streamlit as st

from zviz.files.document import read_json
from zviz.kit.page.messages import StoreCommit, StorePayload, Writes

EVERYTHING = ""
PARCELS = "tab/parcel/"  # their values are no JSON, and parcels.py has their budget

_MOST_CHARACTERS = 6 << 20  # a browser keeps about five million
_MOST_ENTRIES = 5_000
_MOST_RIDING = 4_000


class NotHereYetError(Exception):
    """The browser has been asked. Its answer starts another run."""


class Kept:
    def __init__(self) -> None:
        self.entries: dict[str, str] = {}
        self._session = secrets.token_hex(6)
        self._wanted: dict[str, bool] = {}  # by prefix: whether an answer is awaited
        self._complete: set[str] = set()
        self._writes: dict[str, tuple[int, str | None]] = {}
        self._serial = 0
        self.has_news = False  # that only the store's own view can bring to the browser

    def need(self, *prefixes: str, wait: bool = True) -> None:
        """Without waiting, `entries` gets them when the browser has any."""
        unknown = [each for each in prefixes if each not in self._complete]
        for prefix in unknown:
            self.has_news |= prefix not in self._wanted or (wait and not self._wanted[prefix])
            self._wanted[prefix] = wait or self._wanted.get(prefix, False)
        if unknown and wait:
            raise NotHereYetError

    def read(self, key: str) -> Any:
        """What is known of it so far. None if that is nothing, or no JSON."""
        try:
            return read_json(self.entries.get(key, "null"))
        except ValueError:
            return None

    def write(self, key: str, value: object) -> None:
        """None removes it."""
        as_json = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        self.write_text(key, None if value is None else as_json)

    def write_text(self, key: str, text: str | None) -> None:
        if key == EVERYTHING:
            self.entries, self._writes = {}, {}
        elif text == self.entries.get(key) and text is not None:
            return
        self._put(key, text)
        self._serial += 1
        self._writes[key] = self._serial, text
        self.has_news |= not self.small_writes()

    def forget(self, key: str) -> None:
        """Only here. It is fetched again when it is needed."""
        self.entries.pop(key, None)
        self._wanted.pop(key, None)
        self._complete.discard(key)

    def _put(self, key: str, text: str | None) -> None:
        self.entries.pop(key, None)
        if text is None:
            return
        small = [len(k) + len(v) for k, v in self.entries.items() if not k.startswith(PARCELS)]
        is_full = sum(small) + len(text) > _MOST_CHARACTERS or len(small) >= _MOST_ENTRIES
        if is_full and not key.startswith(PARCELS):
            raise ValueError("This browser holds too much of your work. Save and remove a lesson.")
        self.entries[key] = text

    def small_writes(self) -> Writes | None:
        """These ride on any view's data, so that a part of a page can rerun alone."""
        size = sum(len(text or "") for _, text in self._writes.values())
        return self._all_writes() if self._writes and size <= _MOST_RIDING else None

    def _all_writes(self) -> Writes:
        writes = sorted((serial, key, text) for key, (serial, text) in self._writes.items())
        return {"session": self._session, "writes": writes}

    def payload(self, leaving: str, carried: list[str] | None) -> StorePayload:
        self.has_news = False
        return {
            **self._all_writes(),
            "wanted": list(self._wanted),
            "awaited": [k for k, wait in self._wanted.items() if wait and k not in self._complete],
            "leaving": leaving,
            "carried": carried,
        }

    def hear(self, commit: StoreCommit) -> None:
        """A write is sent until the browser says that it has it, and until then it is the newer."""
        if commit["session"] != self._session:
            return
        self._writes = {k: each for k, each in self._writes.items() if each[0] > commit["written"]}
        self._complete |= self._wanted.keys() & commit["complete"]
        small = tuple(prefix for prefix in self._wanted if not prefix.startswith(PARCELS))
        for key, text in list(commit["entries"].items())[:_MOST_ENTRIES]:
            is_wanted = key in self._wanted or key.startswith(small)
            if is_wanted and key not in self._writes and EVERYTHING not in self._writes:
                self._put(key, text)


def kept() -> Kept:
    found: Kept = st.session_state.get("kept") or st.session_state.setdefault("kept", Kept())
    return found
