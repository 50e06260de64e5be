"""A stream of events to one browser. It is told the present state, so nothing queues up."""

import asyncio
from collections.abc import Callable

from starlette.types import Receive, Send

from zviz.server.rooms.program import as_json
from zviz.server.sending import begin, send_in_pieces

_HEADERS = {
    "content-type": "text/event-stream",
    "cache-control": "no-store",
    "x-accel-buffering": "no",  # for nginx
}


class EventStream:
    """Sends the JSON object from `news` when woken, and then rests for `pause` seconds."""

    def __init__(self, news: Callable[[], bytes], pause: float = 0) -> None:
        self.news, self._pause = news, pause
        self._woken = asyncio.Event()
        self._last_word: bytes | None = None
        self.wake()

    @property
    def has_ended(self) -> bool:
        return self._last_word is not None

    def wake(self) -> None:
        self._woken.set()

    def end(self, **last_word: object) -> None:
        """End with a last event. Unless that has a reason under `ended`, the browser reconnects."""
        if not self.has_ended:
            self._last_word = as_json(last_word)
        self.wake()

    async def run(self, receive: Receive, send: Send) -> None:
        gone = asyncio.ensure_future(receive())  # the request has been read, so this is its end
        gone.add_done_callback(lambda _: self.end())
        try:
            await begin(send, 200, _HEADERS)
            ends = False
            while not ends:
                await self._woken.wait()
                self._woken.clear()
                ends = self.has_ended
                event = b"data: %b\n\n" % (self._last_word or self.news())
                await send_in_pieces(send, event, ends=ends)
                if self._pause:
                    await asyncio.sleep(self._pause)
        finally:
            gone.cancel()
