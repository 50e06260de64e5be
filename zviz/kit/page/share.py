"""The Share control: the link, its QR code, and a snippet that embeds the page."""

from contextlib import suppress
from html import escape
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from zviz.course.lesson import Lesson
from zviz.files import link
from zviz.kit.page import prose
from zviz.kit.page.bridge import mount
from zviz.kit.page.downloads import File, downloads
from zviz.kit.page.messages import SharePayload
from zviz.kit.page.topic import Page
from zviz.kit.store import parcels
from zviz.kit.store.kept import NotHereYetError
from zviz.location import PAGES, root_of

_DENSEST_TO_PROJECT = 57  # modules across, which is about 270 characters


def share_control(page: Page[Any]) -> None:
    popover = st.popover("Share", key="share", on_change="rerun", type="tertiary")
    if not popover.open:
        return
    with popover, st.container(width=720), suppress(NotHereYetError):
        try:
            query, after, about = _link_to(page)
        except ValueError as error:
            prose.message(f"{error} Share it as a file.")
            if page.place:
                downloads("share", [lesson_file(page.place.lesson)])
            elif page.topic.as_file:
                shown = page.topic.to_share(page)[0] if page.topic.to_share else page.settings
                downloads("share", [page.topic.as_file(shown)])
            return
        mount("share", "main", shared(own_address(page.host), query, about, after))


def lesson_file(lesson: Lesson) -> File:
    return File("Save as a file", "zviz-lesson.json", lesson.to_file)


def carried_parcels(page: Page[Any]) -> list[str]:
    """The names of the parcels that follow the address's #. A table is private, and never does."""
    return page.parcels if page.place or page.topic.settings.has_long_links else []


def _link_to(page: Page[Any]) -> tuple[dict[str, str], str, str | None]:
    """The link to share for a page: its query, what follows its #, and a sentence about it."""
    settings, about = page.settings, page.settings.link_caveat
    if page.topic.to_share and not page.place:
        settings, about = page.topic.to_share(page)
    if page.place:
        query, names, about = (
            page.address,
            page.parcels,
            "This link opens the lesson, at this stop.",
        )
    elif settings.has_long_links:
        query = {link.PARAMETER: parcels.encoded(page.name, settings)}
        names = parcels.names_in(query[link.PARAMETER])
    else:
        is_bare = page.topic.route == "/" and settings == page.topic.settings()
        return {} if is_bare else link.shortest_query(page.name, settings), "", about
    texts = {name: parcels.fetched(name, Lesson.largest_field).text for name in names}
    return query, link.fragment(texts), about


def own_address(name: str) -> str:
    """The full address of a page. In a frame, Streamlit may give that of the page around it."""
    given = urlsplit(st.context.url or "")
    root = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    seen = root_of(given.path)
    # A longer path is right where a proxy adds a prefix that the server does not know.
    is_own = seen.endswith(root) and not st.context.is_embedded
    return given._replace(path=(seen if is_own else root) + PAGES[name].route).geturl()


def is_sharing() -> bool:
    return bool(st.session_state.get("share"))


def close_share() -> None:
    if is_sharing():
        st.session_state["share"] = False


def shared(route: str, query: dict[str, str], caveat: str | None, after: str = "") -> SharePayload:
    address = f"{route}?{urlencode(query)}{after}" if query else route
    embedded = escape(f"{route}?{urlencode({**query, 'embed': 'true'})}{after}")
    image, warnings = scannable(address)
    return {
        "about": caveat or "This link opens exactly what you see.",
        "address": address,
        "snippet": f'<iframe src="{embedded}" title="zviz" width="100%" height="760"></iframe>',
        "image": image,
        "warnings": warnings,
    }


def scannable(address: str) -> tuple[str | None, list[str]]:
    """An address's QR code, if it fits one, and what may keep a phone from opening it."""
    import segno

    warnings, host = [], urlsplit(address).hostname or ""
    if host in ("localhost", "::1", "0.0.0.0") or host.startswith("127."):
        warnings.append(
            f"This address is {host}, a localhost address: it opens on this computer only. For "
            "others, open zviz by this computer's network address, or on a hosted copy."
        )
    try:
        code = segno.make_qr(address, error="L")
    except segno.DataOverflowError:
        return None, [*warnings, "This link is too long for a QR code."]
    if code.symbol_size(border=0)[0] > _DENSEST_TO_PROJECT:
        warnings.append("This code is too dense to scan from across a room. Send the link.")
    return code.svg_data_uri(light="white", omitsize=True), warnings
