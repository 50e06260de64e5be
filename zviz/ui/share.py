"""The Share control: the link, its QR code, and a snippet that embeds the page."""

from collections.abc import Callable
from html import escape
from typing import Any

import streamlit as st

from zviz.formats import link
from zviz.ui import prose
from zviz.ui.state import Page


def share_control(page: Page[Any], instead_of_link: Callable[[Any], None] | None) -> None:
    popover = st.popover("Share", key="share", on_change="rerun", type="tertiary")
    if not popover.open:
        return
    with popover, st.container(width=640):
        token = page.shareable_token()
        if token is None:
            prose.message(f"This is too large for a link ({link.MAX_LINK_LENGTH:,} characters).")
            if instead_of_link:
                instead_of_link(page.settings)
            return
        address = f"{st.context.url or ''}?{link.PARAMETER}={token}"
        texts, code = st.columns(2)
        with texts:
            # Selectable text as well as a button, as an embedding page may block the clipboard.
            prose.paragraph(page.settings.link_caveat or "This link opens exactly what you see.")
            st.code(address, language=None, wrap_lines=True, height=130)
            prose.paragraph("This embeds it in a course site.")
            st.code(_iframe(address), language=None, wrap_lines=True, height=100)
        with code:
            _qr_code(address)


def _iframe(address: str) -> str:
    source = escape(f"{address}&embed=true")
    return f'<iframe src="{source}" title="zviz" width="100%" height="760"></iframe>'


def _qr_code(address: str) -> None:
    import segno

    try:
        image = segno.make_qr(address, error="L").svg_data_uri(light="white", omitsize=True)
    except segno.DataOverflowError:
        prose.aside("This link is too long for a QR code.")
    else:
        st.html(f'<img src="{escape(image)}" alt="QR code of the link" style="width:100%">')
