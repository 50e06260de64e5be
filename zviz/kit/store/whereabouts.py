"""Tells the visitor where their work is kept, and lets them clear it."""

from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from zviz.kit.page import prose
from zviz.kit.page.controls import Action
from zviz.kit.page.state import Page
from zviz.kit.store.kept import EVERYTHING, kept


def whereabouts(page: Page[Any], what: str, backup: str = "") -> None:
    def clear() -> None:
        kept().write(EVERYTHING, None)
        st.session_state.pop("parcels", None)
        st.session_state["clearing"] = False
        page.notice = "This browser now holds none of your work."

    host = urlsplit(st.context.url or "").netloc or "this site"
    with st.container(key="whereabouts"):  # hidden where the storage is full or blocked
        prose.aside(
            f"{what} kept in this browser, for {host}, and not on the server. A browser may clear "
            f"its storage, and another host name has its own. {backup}"
        )
    popover = st.popover("Clear this browser", type="tertiary", key="clearing", on_change="rerun")
    if popover.open:
        with popover:
            prose.paragraph(
                "This removes all lessons, answers, names and drafts that zviz keeps in this "
                "browser, whoever made them. It cannot be undone."
            )
            Action("Clear everything", clear).draw(page)
