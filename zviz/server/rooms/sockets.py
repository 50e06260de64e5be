"""What a room does with each browser's socket. Its first message says whose it is."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator, Callable, Mapping

from starlette.types import Receive, Scope, Send

from zviz.server.rooms import codes
from zviz.server.rooms.call import message_in, object_in
from zviz.server.rooms.hall import Hall, Ticket
from zviz.server.rooms.limits import Allowance, RefusedError, malformed
from zviz.server.rooms.line import RoomLine, comes_from_our_page
from zviz.server.rooms.messages import Move, Turn, Vote
from zviz.server.rooms.room import Room

_SECONDS_TO_GREET = 10
_SECONDS_TO_OPEN = 60
_REPORT_SECONDS = 0.1
_PHONE = re.compile("[0-9a-f]{32}")
_CLOSED = "This room is closed. A new one would have a new address."


async def attend(hall: Hall, code: str, scope: Scope, receive: Receive, send: Send) -> None:
    await receive()  # the request to connect
    if not comes_from_our_page(scope):
        return await send({"type": "websocket.close"})
    line = RoomLine()
    async with line.over(receive, send) as messages:
        try:
            async with asyncio.timeout(_SECONDS_TO_GREET):
                greeting = object_in(await anext(messages, b"{}"))
        except TimeoutError:
            raise RefusedError(408, "This browser took too long to say who it is.") from None
        if isinstance(secret := greeting.get("secret"), str):
            await _lead(hall, Ticket(code, secret, line), messages)
        elif isinstance(phone := greeting.get("phone"), str) and _PHONE.fullmatch(phone):
            await _follow(hall, hall.room(code), codes.tag_of(phone), line, messages)
        else:
            raise malformed("it names no phone")


async def _lead(hall: Hall, hers: Ticket, messages: AsyncIterator[bytes]) -> None:
    """Give her a ticket, with which she posts her lesson, and then follow her turns."""
    code, secret, line = hers
    codes.end_of(secret)
    if room := hall.rooms.get(code):
        room.admit_lecturer(secret)
    else:
        hall.newcomers.spend()
        if await asyncio.to_thread(codes.code_of, secret) != code:
            raise RefusedError(403, codes.NOT_HERS)

    def her_room() -> Room:
        if (room := hall.room(code)).lecturer is not line:
            raise RefusedError(404, "This room is not open yet.")
        return room

    def close(_: object) -> None:
        her_room()
        hall.close(code, ended=_CLOSED)

    def expire() -> None:
        if hall.tickets.pop(ticket, None):
            line.end()

    ticket = secrets.token_hex(16)
    hall.tickets[ticket] = hers
    line.pause = _REPORT_SECONDS
    line.remark("ticket", ticket=ticket)
    expiry = asyncio.get_running_loop().call_later(_SECONDS_TO_OPEN, expire)
    acts = {"turn": lambda said: her_room().turn(message_in(Turn, said)), "close": close}
    try:
        await _obey(line, messages, Allowance(), acts)
    finally:
        expiry.cancel()
        hall.tickets.pop(ticket, None)
        if room := hall.rooms.get(code):
            room.lose(line)


async def _follow(
    hall: Hall, room: Room, tag: str, line: RoomLine, messages: AsyncIterator[bytes]
) -> None:
    hall.seat(room, tag, line)
    acts: dict[str, Callable[[object], None]] = {
        "vote": lambda said: room.vote(tag, message_in(Vote, said)),
        "move": lambda said: room.move(tag, message_in(Move, said)),
    }
    try:
        await _obey(line, messages, room.allowance_of(tag), acts)
    finally:
        room.unseat(tag, line)


async def _obey(
    line: RoomLine,
    messages: AsyncIterator[bytes],
    allowance: Allowance,
    acts: Mapping[str, Callable[[object], None]],
) -> None:
    """Each message has one key, which names its act. A refusal is answered."""
    async for message in messages:
        about = ""
        try:
            allowance.spend()
            said = object_in(message)
            if len(said) != 1 or not said.keys() <= acts.keys():
                raise malformed("it asks for nothing that a room does")
            (about,) = said
            acts[about](said[about])
        except RefusedError as refusal:
            line.remark(about, refused=str(refusal), status=refusal.status)
