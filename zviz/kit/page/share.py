"""The Share control: the link, its QR code, and a snippet that embeds the page."""

from collections.abc import Callable
from html import escape
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from zviz.files import link
from zviz.kit.lessons.place import SHELVED
from zviz.kit.page import prose
from zviz.kit.page.bridge import mount
from zviz.kit.page.state import Page
from zviz.location import PAGES

_DENSEST_TO_PROJECT = 57  # modules across, which is about 270 characters


def share_control(page: Page[Any], instead_of_link: Callable[[Any], None] | None) -> None:
    popover = st.popover("Share", key="share", on_change="rerun", type="tertiary")
    if not popover.open:
        return
    with popover, st.container(width=720):
        if page.fits_a_link:
            query, about = link.shortest_query(page.name, page.settings), page.settings.link_caveat
            if page.plays and _holds_the_lesson(page.address):
                query, about = page.address, "This link opens the lesson, at this stop."
            elif page.plays:
                about = "This link opens the picture alone. The lesson is too long: share its file."
            mount("share", "main", shared(own_address(page.name), query, about))
            return
        prose.message(f"This is too large for a link ({link.MAX_LINK_LENGTH:,} characters).")
        if instead_of_link:
            instead_of_link(page.settings)


def own_address(name: str) -> str:
    """In a frame on the same host, Streamlit gives the address of the page around it."""
    given = urlsplit(st.context.url or "")
    parts = (st.get_option("server.baseUrlPath").strip("/"), PAGES[name].route.strip("/"))
    path = "/" + "/".join(parts).lstrip("/")
    # A longer path is right where a proxy adds a prefix that the server does not know.
    is_own = given.path.endswith(path) and not st.context.is_embedded
    return given._replace(path=given.path if is_own else path).geturl()


def _holds_the_lesson(query: dict[str, str]) -> bool:
    # The place may take a little of the room that is kept for the host.
    fits = len(urlencode(query)) <= link.MAX_TOKEN_LENGTH + 50
    return fits and not query["lesson"].startswith(SHELVED)


def is_sharing() -> bool:
    return bool(st.session_state.get("share"))


def shared(route: str, query: dict[str, str], caveat: str | None) -> dict[str, Any]:
    import segno

    address = f"{route}?{urlencode(query)}" if query else route
    embedded = escape(f"{route}?{urlencode({**query, 'embed': 'true'})}")
    warnings, image = [], None
    host = urlsplit(route).hostname or ""
    if host in ("localhost", "::1", "0.0.0.0") or host.startswith("127."):
        warnings.append(
            f"This address is {host}, a localhost address: it opens on this computer only. For "
            "others, open zviz by this computer's network address, or on a hosted copy."
        )
    try:
        code = segno.make_qr(address, error="L")
    except segno.DataOverflowError:
        warnings.append("This link is too long for a QR code.")
    else:
        image = code.svg_data_uri(light="white", omitsize=True)
        if code.symbol_size(border=0)[0] > _DENSEST_TO_PROJECT:
            warnings.append("This code is too dense to scan from across a room. Send the link.")
    return {
        "about": caveat or "This link opens exactly what you see.",
        "address": address,
        "snippet": f'<iframe src="{embedded}" title="zviz" width="100%" height="760"></iframe>',
        "image": image,
        "warnings": warnings,
    }
