"""The script that `zviz` gives to `streamlit run`: app.py, inside our middleware."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from zviz.kit.page.internals import STATIC_FILES
from zviz.location import SITE
from zviz.server.compression import CompressedFiles


@asynccontextmanager
async def _opening_a_browser(_: object) -> AsyncIterator[None]:
    """Streamlit does this only for a plain script."""
    option = st.get_option
    if not option("server.headless"):
        host = option("server.address")
        host = "localhost" if host in ("0.0.0.0", "::") else host
        scheme = "https" if option("server.sslCertFile") else "http"
        url = f"{scheme}://{host}:{option('server.port')}/{option('server.baseUrlPath').strip('/')}"
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    yield


app = st.App(
    SITE / "app.py",
    middleware=[Middleware(CompressedFiles, folder=STATIC_FILES)],
    lifespan=_opening_a_browser,
)
