"""Streamlit's scripts and style sheets, each compressed once. Streamlit sends them as they are."""

import asyncio
import gzip
import re
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

_TYPES = {".js": "text/javascript", ".css": "text/css"}
# A file's name changes with its contents.
_HEADERS = {
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
    "Cache-Control": "public, immutable, max-age=31536000",
}
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


class CompressedFiles:
    """It holds at most the files in `folder`, which are about 7 MB when compressed."""

    def __init__(self, app: ASGIApp, folder: Path) -> None:
        self._app = app
        found = (path for path in folder.glob("*/*") if path.suffix in _TYPES)
        self._files = {("static", path.parent.name, path.name): path for path in found}
        self._compressed: dict[Path, asyncio.Future[bytes]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_get = scope["type"] == "http" and scope["method"] == "GET"
        path = self._files.get(tuple(scope["path"].split("/")[-3:])) if is_get else None
        if not path or not _TAKES_GZIP.search(Headers(scope=scope).get("accept-encoding", "")):
            return await self._app(scope, receive, send)
        if path not in self._compressed:
            work = asyncio.to_thread(lambda: gzip.compress(path.read_bytes(), 6))
            self._compressed[path] = asyncio.ensure_future(work)
        body = await asyncio.shield(self._compressed[path])
        await Response(body, headers=_HEADERS, media_type=_TYPES[path.suffix])(scope, receive, send)
