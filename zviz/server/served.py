"""The script that `zviz` gives to `streamlit run`: app.py, inside our middleware."""

import asyncio
import signal
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from types import FrameType

import streamlit as st
from starlette.middleware import Middleware

from zviz.kit.page.internals import STATIC_FILES
from zviz.location import SITE
from zviz.open_files import allow_many_open_files
from zviz.server.compression import CompressedFiles
from zviz.server.rooms.hall import Hall
from zviz.server.rooms.routes import RoomRoutes
from zviz.topics.catalog import TOPICS

_HALL = Hall()


def _open_a_browser() -> None:
    """Open the app in a browser, which Streamlit does only for a plain script."""
    option = st.get_option
    host = option("server.address")
    host = "localhost" if host in ("0.0.0.0", "::") else host
    scheme = "https" if option("server.sslCertFile") else "http"
    url = f"{scheme}://{host}:{option('server.port')}/{option('server.baseUrlPath').strip('/')}"
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _before_stopping(action: Callable[[], None]) -> None:
    """Run `action` on SIGINT or SIGTERM. A lifespan's end comes too late to end a stream."""
    loop, signals = asyncio.get_running_loop(), (signal.SIGINT, signal.SIGTERM)
    handlers = {int(number): signal.getsignal(number) for number in signals}

    def stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        if callable(handler := handlers[number]):
            handler(number, frame)

    for number in signals:
        signal.signal(number, stop)


@asynccontextmanager
async def _lifespan(_: object) -> AsyncIterator[None]:
    allow_many_open_files()
    if not st.get_option("server.headless"):
        _open_a_browser()
    _before_stopping(_HALL.close_all)
    sweeping = asyncio.create_task(_HALL.keep_sweeping())
    yield
    sweeping.cancel()


_BASE = partial(st.get_option, "server.baseUrlPath")
app = st.App(
    SITE / "app.py",
    middleware=[
        Middleware(RoomRoutes, hall=_HALL, topics=TOPICS, base=_BASE),
        Middleware(CompressedFiles, folder=STATIC_FILES),
    ],
    lifespan=_lifespan,
)
