"""The Share control."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from zviz.formats import link
from zviz.ui import prose
from zviz.ui.state import Page


def share_control(page: Page[Any], instead_of_link: Callable[[Any], None] | None) -> None:
    popover = st.popover("Share", key="share", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=420):
        token = page.shareable_token()
        if token is None:
            prose.message(f"This is too large for a link ({link.MAX_LINK_LENGTH:,} characters).")
            if instead_of_link:
                instead_of_link(page.settings)
            return
        prose.paragraph("This link opens exactly what you see now.")
        # Selectable text as well as a button, as an embedding page may block the clipboard.
        st.code(f"{st.context.url or ''}?{link.PARAMETER}={token}", language=None, wrap_lines=True)
