"""How visitors share one server: a line to stand in, and a bounded shelf of finished work."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

T = TypeVar("T")

_REPORT_SECONDS = 0.25


class Line:
    """One at a time, in order of arrival."""

    def __init__(self) -> None:
        self._tickets: list[object] = []
        self._moved = threading.Condition()

    @contextmanager
    def turn(self, on_wait: Callable[[int], None]) -> Iterator[None]:
        """`on_wait` hears how many are ahead. It may raise, as Streamlit does to end a run."""
        ticket = object()
        with self._moved:
            self._tickets.append(ticket)
        try:
            while ahead := self._ahead_of(ticket):
                on_wait(ahead)
            yield
        finally:
            with self._moved:
                self._tickets.remove(ticket)
                self._moved.notify_all()

    def _ahead_of(self, ticket: object) -> int:
        with self._moved:
            self._moved.wait_for(lambda: self._tickets[0] is ticket, _REPORT_SECONDS)
            return self._tickets.index(ticket)


class Shelf(Generic[T]):
    """Keeps the items used most recently. Unlike lru_cache, it can be asked without computing."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._items: OrderedDict[Hashable, T] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            if key in self._items:
                self._items.move_to_end(key)
            return self._items.get(key)

    def put(self, key: Hashable, item: T) -> T:
        with self._lock:
            self._items[key] = item
            if len(self._items) > self._size:
                self._items.popitem(last=False)
        return item
