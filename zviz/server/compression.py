"""Streamlit's scripts and style sheets, each compressed once. Streamlit sends them as they are."""

import asyncio
from pathlib import Path

from starlette.types import ASGIApp, Receive, Scope, Send

from zviz.server.sending import Compressed, takes_gzip

_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}


class CompressedFiles:
    """Middleware that serves the files in `folder` compressed. All together take about 7 MB."""

    def __init__(self, app: ASGIApp, folder: Path) -> None:
        self._app = app
        found = (path for path in folder.glob("*/*") if path.suffix in _TYPES)
        self._files = {("static", path.parent.name, path.name): path for path in found}
        self._compressed: dict[Path, asyncio.Future[Compressed]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_get = scope["type"] == "http" and scope["method"] == "GET"
        path = self._files.get(tuple(scope["path"].split("/")[-3:])) if is_get else None
        if not path or not takes_gzip(scope):
            return await self._app(scope, receive, send)
        if path not in self._compressed:
            work = asyncio.to_thread(lambda: Compressed(path.read_bytes(), _TYPES[path.suffix]))
            self._compressed[path] = asyncio.ensure_future(work)
        await (await asyncio.shield(self._compressed[path])).answer(scope, send)
