"""What every page shares: the menu, Share, the title and the place for messages."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar
from urllib.parse import urlencode

import streamlit as st

from zviz.fields import Settings
from zviz.files.standalone import PAPER
from zviz.kit.lessons.collect import collect_control
from zviz.kit.lessons.place import Place
from zviz.kit.lessons.player import lesson_button, player, turn_if_asked
from zviz.kit.page import prose
from zviz.kit.page.assets import asset
from zviz.kit.page.bridge import Commit, load_library, mount
from zviz.kit.page.controls import WIDGET_USED
from zviz.kit.page.glossary import GLOSSARY
from zviz.kit.page.internals import went_back
from zviz.kit.page.share import is_sharing, share_control
from zviz.kit.page.state import (
    RESUME,
    Page,
    current_page,
    last_queries,
    presenting,
    query_for,
    recall,
)
from zviz.location import PAGES

S = TypeVar("S", bound=Settings)


def open_page(
    name: str,
    kind: type[S],
    *,
    title: str | Callable[[S], str],
    lead: str | Callable[[S], str],
    badge: Callable[[S], str] = lambda _: "",
    instead_of_link: Callable[[S], None] | None = None,
    always_titled: bool = False,
) -> Page[S]:
    """Call first on every page. It returns the page's settings, as the address gives them.

    A lesson's words replace the title and the lead, unless the page is `always_titled`.
    """
    turn_if_asked(name)
    st.set_page_config(page_title=f"{PAGES[name].label} · zviz", layout="wide")
    page = current_page(name, kind)
    styles = asset("host/shell.css") + (asset("player/present.css") if presenting() else "")
    st.html(f"<style>{styles}</style>")
    with st.container(key="unseen-presenting" if presenting() else "unseen-library"):
        load_library()
        _remember_across_reloads(page)
    with st.container(key="menu", horizontal=True, vertical_alignment="center", gap="xsmall"):
        _menu(page)
        share_control(page, instead_of_link)
    # Always there, so that a message does not shift the views below and make them start over.
    with st.container(key="messages" if page.error or page.notice else "unseen-messages"):
        if page.error:
            prose.message(page.error, error=True)
        if page.notice:
            prose.message(page.notice)
    shown = "lesson" if page.place else "invitation" if name == "split" else "unseen-lesson"
    with st.container(key=shown):
        player(page)
    if page.fault:
        # Words alone are a fine step, such as a title slide.
        if page.place and (page.place.step.link or page.place.step.unread):
            prose.message(page.fault, error=True)
        else:
            prose.aside("This step has no picture.")
        st.stop()
    with st.container(key="heading" if always_titled or not page.place else "unseen-heading"):
        texts = (text if isinstance(text, str) else text(page.settings) for text in (title, lead))
        if always_titled or not page.place:
            prose.heading(*texts, badge=badge(page.settings))
    return page


def rerun_alone(page: Page[S], draw: Callable[[], None]) -> None:
    """Draw a part whose controls rerun only that part, which halves the cost of a change."""
    messages, settings = (page.error, page.notice), page.settings
    st.session_state.pop(WIDGET_USED, None)

    @st.fragment
    def part() -> None:
        # A widget that is used in the same instant as the part has its change sent with the part's.
        elsewhere = WIDGET_USED in st.session_state or (is_sharing() and page.settings != settings)
        if elsewhere or (page.error, page.notice) != messages:
            st.rerun()
        page.write_changes()
        draw()

    part()


def _remember_across_reloads(page: Page[S]) -> None:
    """A reload starts a new session, so the browser keeps the other pages' addresses too."""
    name = RESUME if page.plays else page.name
    # Elsewhere a bare address is a fresh start. Here it would drop a half-written lesson.
    resumes = name == "lessons" and not page.query and not went_back()

    def recalled(commit: Commit) -> None:
        for other in commit.keys() & {*PAGES, RESUME}:
            recall(other, str(commit[other]))
        if resumes and name in commit:
            page.resume(st.session_state["recalled"][name])

    others = {key: urlencode(query) for key, query in last_queries().items() if key != name}
    mount("memory", "main", {"page": name, "others": others, "resumes": resumes}, recalled)


def _menu(page: Page[S]) -> None:
    for other, entry in PAGES.items():
        page_link(other, entry.label)
    st.space("stretch")
    with st.container(key="resume", width="content"), suppress(ValueError):
        if not page.place and (place := Place.in_query(last_queries().get(RESUME, {}))):
            lesson_button(place, f"Back to stop {place.number + 1}", look="tertiary")
    if page.name != "lessons":
        collect_control(page)
    on = presenting()
    label = "Stop presenting" if on else "Present"
    st.button(label, "present", type="tertiary", on_click=lambda: page.set_presenting(not on))
    with st.popover("Glossary", type="tertiary"):
        prose.definitions(GLOSSARY)


def page_link(name: str, label: str, fields: Mapping[str, object] | None = None) -> None:
    """A link to a page, with these `fields` or else as this visitor left it."""
    st.page_link(PAGES[name].file, label=label, query_params=query_for(name, fields))


def credit() -> None:
    st.html(f'<p class="zv-credit">{PAPER}</p>')
