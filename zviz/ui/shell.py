"""What every page shares: the menu, Share, the title and the place for messages."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from zviz.settings.fields import Settings
from zviz.ui import prose
from zviz.ui.assets import asset
from zviz.ui.components import load_library
from zviz.ui.share import share_control
from zviz.ui.state import Page, current_page, query_for

S = TypeVar("S", bound=Settings)

# A page's name is in its links, and its file's name is its route.
PAGES = {
    "split": ("The split", "app.py"),
    "build": ("Build", "pages/1_Build.py"),
}

_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">'
    '<path d="M0 1h5v14H0z" fill="#0b67a8"/>'
    '<path d="M6 1h10v8H6zM6 10h10v5H6z" fill="#e06a10"/></svg>'
)


def open_page(name: str, kind: type[S], *, title: str, lead: str | Callable[[S], str]) -> Page[S]:
    """Call first on every page. It returns the page's settings, as the address gives them."""
    st.set_page_config(page_title=f"{PAGES[name][0]} · zviz", page_icon=_ICON, layout="wide")
    page = current_page(name, kind)
    with st.container(key="unseen-assets"):
        st.html(f"<style>{asset('shell.css')}</style>")
        load_library()
    with st.container(key="menu", horizontal=True, vertical_alignment="center", gap="xsmall"):
        for other, (label, _) in PAGES.items():
            page_link(other, label)
        st.space("stretch")
        share_control(page)
    prose.heading(title, lead if isinstance(lead, str) else lead(page.settings))
    # Always there, so that a message does not shift the views below and make them start over.
    with st.container(key="messages" if page.error or page.notice else "unseen-messages"):
        if page.error:
            prose.message(page.error, error=True)
        if page.notice:
            prose.message(page.notice)
    return page


def page_link(name: str, label: str, settings: Settings | None = None) -> None:
    """A link to a page, on `settings` or else as this visitor left it."""
    st.page_link(PAGES[name][1], label=label, query_params=query_for(name, settings))


def credit() -> None:
    st.html(
        '<p class="zv-credit">The result is from Honavar, Keshri, Ashtekar and Liu, '
        "<cite>PAC-Bayes Beyond Parameter Space</cite>, arXiv:2608.11465.</p>"
    )
