"""How visitors share one server: a bounded store of finished work, and a queue to stand in."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
# Hears a share from 0 to 1, and a text that is empty for work too brief to show. It may raise, as
# Streamlit does to end a run.
Listener = Callable[[float, str], None]

SHARED_BYTES = 64 << 20
_REPORT_SECONDS = 0.25


class Store:
    """A cache that keeps what was used most recently, up to a number of bytes."""

    def __init__(self, budget: int) -> None:
        self._free_bytes = budget
        self._items: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._in_the_making: dict[Hashable, threading.Event] = {}
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._items

    def get(self, key: Hashable, make: Callable[[], T], size: Callable[[T], int]) -> T:
        """Return the item under `key`, and make it if it is missing.

        Those who ask at once share one computation. If its visitor leaves, another starts it again.
        """
        mine = threading.Event()
        while True:
            with self._lock:
                if key in self._items:
                    self._items.move_to_end(key)
                    found: T = self._items[key][0]
                    return found
                done = self._in_the_making.setdefault(key, mine)
            if done is mine:
                break
            while not done.wait(_REPORT_SECONDS):
                report(0, "Being computed for another visitor…")
        try:
            item = make()
            self._put(key, item, size(item))
            return item
        finally:
            del self._in_the_making[key]
            mine.set()

    def _put(self, key: Hashable, item: object, size: int) -> None:
        with self._lock:
            self._items[key] = item, size
            self._free_bytes -= size
            while self._free_bytes < 0:
                self._free_bytes += self._items.popitem(last=False)[1][1]


class Queue:
    """Runs work one at a time, in order of arrival, as many busy threads would starve visitors."""

    def __init__(self) -> None:
        self._tickets: list[threading.Event] = []
        self._lock = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        ticket = threading.Event()
        with self._lock:
            self._tickets.append(ticket)
            self._tickets[0].set()
        try:
            while not ticket.wait(_REPORT_SECONDS):
                report(0, f"Waiting: {self._tickets.index(ticket)} ahead of you")
            yield
        finally:
            with self._lock:
                self._tickets.remove(ticket)
                if self._tickets:
                    self._tickets[0].set()


SHARED = Store(SHARED_BYTES)
_store = ContextVar("store", default=SHARED)
_listener: ContextVar[Listener] = ContextVar("listener", default=lambda share, text: None)


@contextmanager
def working(store: Store, listener: Listener) -> Iterator[None]:
    """Set the store for `remembered` and the listener for `report`, so that frames need neither."""
    before = _store.set(store), _listener.set(listener)
    try:
        yield
    finally:
        _store.reset(before[0])
        _listener.reset(before[1])


def remembered(key: Hashable, make: Callable[[], T], size: Callable[[T], int]) -> T:
    return _store.get().get(key, make, size)


def report(share: float = 0, text: str = "") -> None:
    _listener.get()(share, text)
