"""All the rooms of one server, which share its limits. They are only in memory."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from zviz.server.rooms import codes, limits
from zviz.server.rooms.limits import Allowance, RefusedError
from zviz.server.rooms.room import Room
from zviz.server.rooms.stream import EventStream

_SIGN_OF_LIFE_SECONDS = 10
_LATER = "Try again later, or run zviz on your own computer."


class Hall:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.newcomers = Allowance()  # each has the server derive a code
        self.is_closing = False
        self._opening: set[EventStream] = set()

    def room(self, code: str) -> Room:
        if code not in self.rooms:
            raise RefusedError(404, "No room is open at this address.")
        return self.rooms[code]

    @contextmanager
    def opening(self, line: EventStream) -> Iterator[None]:
        if len(self._opening) >= limits.OPENING_AT_ONCE:
            raise RefusedError(503, "The server is opening other rooms, and this one will follow.")
        self.newcomers.spend()
        self.make_way(0)
        self._opening.add(line)
        try:
            yield
        finally:
            self._opening.remove(line)

    def make_way(self, weight: int) -> None:
        """Close rooms that have no lecturer until one more fits. She can open hers again."""
        while True:
            is_crowded = len(self.rooms) >= limits.ROOMS
            held = sum(room.weight for room in self.rooms.values())
            if not is_crowded and held + weight <= limits.ALL_BYTES:
                return
            unled = {code: room.left_at for code, room in self.rooms.items() if not room.lecturer}
            if not unled:
                most = f"{limits.ROOMS} rooms" if is_crowded else f"{limits.ALL_BYTES >> 20} MB"
                raise RefusedError(
                    507, f"This server's rooms are at their limit of {most}. {_LATER}"
                )
            self.close(min(unled, key=unled.__getitem__))

    def seat(self, room: Room, tag: str) -> EventStream:
        seated = sum(len(each.phones) for each in self.rooms.values())
        if seated >= limits.ALL_PHONES and tag not in room.phones:
            raise RefusedError(503, f"This server is full. It holds {limits.ALL_PHONES:,} phones.")
        return room.seat(tag)

    def close(self, code: str, **last_word: object) -> None:
        self.rooms.pop(code).close(**last_word)

    def close_all(self) -> None:
        """End every room and stream, as the server waits for them before it stops."""
        self.is_closing = True
        for code in list(self.rooms):
            self.close(code)
        for line in self._opening:
            line.end()

    def sweep(self) -> None:
        for code, room in list(self.rooms.items()):
            if time.time() > room.ends:
                self.close(code, ended=codes.TOO_OLD)
            elif not room.lecturer and time.monotonic() - room.left_at > 60 * limits.UNLED_MINUTES:
                self.close(code)
            else:
                room.wake_all()  # a browser takes a long silence for a broken line

    async def keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(_SIGN_OF_LIFE_SECONDS)
            self.sweep()
