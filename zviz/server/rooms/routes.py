"""The addresses under /room. They are middleware, as st.App's routes ignore the base path."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from urllib.parse import quote

from starlette.types import ASGIApp, Receive, Scope, Send

from zviz.kit.page.share import scannable
from zviz.kit.page.topic import Topics
from zviz.server.rooms import codes, limits
from zviz.server.rooms.call import Call, message_in
from zviz.server.rooms.hall import Hall
from zviz.server.rooms.limits import RefusedError, malformed
from zviz.server.rooms.messages import Joining, Move, Opening, Request, Turn, Vote
from zviz.server.rooms.page import PhoneFiles, phone_files
from zviz.server.rooms.program import as_json, program_of
from zviz.server.rooms.room import Room
from zviz.server.rooms.stream import EventStream

_REPORT_SECONDS = 0.1
_PHONE = re.compile("[0-9a-f]{32}")
_ROOT = re.compile(r"https?://[!-~]{1,300}/")


class _LecturerLeft(BaseException):
    """Ends the opening of a room. Not an Exception, which would count as the lesson's fault."""


class RoomRoutes:
    def __init__(self, app: ASGIApp, hall: Hall, topics: Topics, base: Callable[[], str]) -> None:
        self._app, self._hall, self._topics = app, hall, topics
        self._prefix = "/" + f"{base().strip('/')}/room/".lstrip("/")
        self._files: asyncio.Future[PhoneFiles] | None = None
        self._posts: dict[str, Callable[[Call], Awaitable[None]]] = {
            "": self._new,
            "lead": self._lead,
            "turn": self._turn,
            "close": self._close,
            "join": self._join,
            "vote": self._vote,
            "move": self._move,
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith(self._prefix):
            return await self._app(scope, receive, send)
        code, slash, action = scope["path"].removeprefix(self._prefix).partition("/")
        call = Call(code, scope, receive, send)
        try:
            if scope["method"] == "POST" and action in self._posts and (action or code == "new"):
                await self._posts[action](call)
            elif scope["method"] not in ("GET", "HEAD"):
                raise RefusedError(405, "A room has no such address.")
            elif action:
                await self._frames(call, action.removeprefix("frames/"))
            elif slash or code != code.lower():  # as people type it. nginx routes by the exact code
                folder = ".." if slash else "."
                await call.answer({}, 308, location=f"{folder}/{quote(code.lower())}")
            else:
                await self._page(call)
        except RefusedError as refusal:
            await call.answer({"refused": str(refusal)}, refusal.status)

    def _phone_files(self) -> "asyncio.Future[PhoneFiles]":
        self._files = self._files or asyncio.ensure_future(asyncio.to_thread(phone_files))
        return asyncio.shield(self._files)

    async def _page(self, call: Call) -> None:
        """Send the phone's page. For an unknown room it has status 404, and waits for one."""
        files = await self._phone_files()
        if call.code == files.plotly_name:
            return await files.plotly.answer(call.scope, call.send)
        await files.page.answer(
            call.scope, call.send, 200 if call.code in self._hall.rooms else 404
        )

    async def _frames(self, call: Call, key: str) -> None:
        if not (room := self._hall.room(call.code)).has_released(key):
            raise RefusedError(404, "The room has shown no such picture.")
        await room.program.frames[key].answer(call.scope, call.send)

    async def _new(self, call: Call) -> None:
        """Give out a secret and its code. This opens nothing yet, so any replica can answer."""
        root = (await call.message(Request))["root"]
        self._hall.newcomers.spend()
        code = await asyncio.to_thread(codes.code_of, secret := codes.new_secret())
        try:
            image, warnings = scannable(address := f"{_ROOT.findall(root)[0]}room/{code}")
        except (ValueError, IndexError):
            raise malformed("it names no address") from None
        found = {"address": address, "image": image, "warnings": warnings}
        await call.answer({"secret": secret, "code": code, "ends": codes.end_of(secret), **found})

    async def _lead(self, call: Call) -> None:
        self._refuse_if_closing()
        line = EventStream(lambda: b"{}", _REPORT_SECONDS)
        if room := self._hall.rooms.get(call.code):
            room.admit_lecturer(call.secret)
            opening = await call.message(Opening, limits.OPENING_BYTES)
            room.lead(line, opening["ballots"], message_in(Turn, opening["turn"]))
            running = asyncio.ensure_future(line.run(call.receive, call.send))
        else:
            codes.end_of(call.secret)
            with self._hall.opening(line):
                if await asyncio.to_thread(codes.code_of, call.secret) != call.code:
                    raise RefusedError(403, codes.NOT_HERS)
                opening = await call.message(Opening, limits.OPENING_BYTES)
                turn = message_in(Turn, opening["turn"])
                running = asyncio.ensure_future(line.run(call.receive, call.send))
                room = await self._opened(call, line, opening, turn)
        try:
            await running
        finally:
            if room:
                room.lose(line)

    async def _opened(
        self, call: Call, line: EventStream, opening: Opening, turn: Turn
    ) -> Room | None:
        """Draw the lesson and open its room. Her `line` hears of the progress and any refusal."""
        loop = asyncio.get_running_loop()

        def progress(share: float, text: str) -> None:
            if line.has_ended:
                raise _LecturerLeft
            line.news = lambda: as_json({"progress": text})
            loop.call_soon_threadsafe(line.wake)

        try:
            await self._phone_files()
            program = await asyncio.to_thread(program_of, opening, self._topics, progress)
            if line.has_ended:
                return None
            if not (room := self._hall.rooms.get(call.code)):
                self._hall.make_way(program.weight)
                room = Room(call.secret, program)
            room.admit_lecturer(call.secret)
            room.lead(line, opening["ballots"], turn)
            return self._hall.rooms.setdefault(call.code, room)
        except (ValueError, RefusedError) as error:
            line.end(ended=str(error), resumable=True)
        except _LecturerLeft:
            pass
        return None

    def _refuse_if_closing(self) -> None:
        if self._hall.is_closing:
            raise RefusedError(503, "The server is stopping.")

    def _hers(self, call: Call) -> Room:
        (room := self._hall.room(call.code)).admit_lecturer(call.secret)
        return room

    async def _turn(self, call: Call) -> None:
        room = self._hers(call)
        if not room.lecturer:  # her line leads to another replica, or has broken
            raise RefusedError(404, "This room has lost its lecturer.")
        room.turn(await call.message(Turn))
        await call.answer({})

    async def _close(self, call: Call) -> None:
        self._hers(call)
        self._hall.close(
            call.code, ended="This room is closed. A new one would have a new address."
        )
        await call.answer({})

    async def _join(self, call: Call) -> None:
        if not _PHONE.fullmatch(phone := (await call.message(Joining))["phone"]):
            raise malformed("it names no phone")
        room, tag = self._hall.room(call.code), codes.tag_of(phone)
        line = self._hall.seat(room, tag)
        try:
            await line.run(call.receive, call.send)
        finally:
            room.unseat(tag, line)

    async def _vote(self, call: Call) -> None:
        vote = await call.message(Vote)
        self._hall.room(call.code).vote(vote)
        await call.answer({})

    async def _move(self, call: Call) -> None:
        move = await call.message(Move)
        self._hall.room(call.code).move(move)
        await call.answer({})
