"""Runs a topic: the menu, the messages, and then a lesson's scene or the page itself."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from zviz.course.address import Address
from zviz.files.standalone import PAPER
from zviz.kit.lessons.collect import collect_control
from zviz.kit.lessons.player import invitation, play, ways_to_results
from zviz.kit.page import internals, prose
from zviz.kit.page.address import bar, mode, presenting
from zviz.kit.page.assets import asset
from zviz.kit.page.bridge import hearing, load_script, mount
from zviz.kit.page.controls import Action
from zviz.kit.page.current import current_page
from zviz.kit.page.glossary import GLOSSARY
from zviz.kit.page.messages import StoreCommit
from zviz.kit.page.share import carried_parcels, share_control
from zviz.kit.page.topic import Page, Topic, Topics
from zviz.kit.store.addresses import RESUME, last_query
from zviz.kit.store.kept import NotHereYetError, kept
from zviz.kit.views.runner import badge_of, draw_views, view_of
from zviz.kit.views.view import given
from zviz.location import PAGES
from zviz.open_files import allow_many_open_files


def run_topic(topic: Topic[Any], topics: Topics) -> None:
    allow_many_open_files()  # here too, for a host that runs app.py as a plain script
    if fault := internals.missing():
        st.error(fault)
        raise RuntimeError(fault)
    page, had_page = None, "page" in st.session_state
    with suppress(NotHereYetError):
        page = current_page(topic, topics)
    st.set_page_config(page_title=f"{topics.labels[topic.key]} · zviz", layout="wide")
    sheets = ["host/shell.css", "board/phone.css", "host/phone.css"]
    if presenting():
        sheets.append("player/present.css")
    if page and page.place:
        sheets.append("host/lesson.css")
    st.html(f"<style>{''.join(map(asset, sheets))}</style>")
    with st.container(key="unseen-presenting" if presenting() else "unseen-library"):
        load_script("library")
    editors = st.container(key="unseen-editors")
    store = st.container(key="store")
    with st.container(key="menu", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if page or had_page:
            label = "Menu" if page and page.place else topics.labels[topic.key]
            st.html(f'<details class="zv-menu-toggle"><summary>{label}</summary></details>')
        # A visit that must first hear from its browser has no menu yet to keep in place.
        for key, label in topics.labels.items() if page or had_page else ():
            query = page.query if page and not page.place and key == page.name else last_query(key)
            st.page_link(PAGES[key].file, label=label, query_params={**query, **mode()})
        st.space("stretch")
        if page:
            _tools(page)
    if page:
        with suppress(NotHereYetError):
            _body(page)
    # Last, as only now is it known what the page needs from the browser.
    with editors:
        load_script("editors")
    with store:
        payload = kept().payload(*(page.memory_key, carried_parcels(page)) if page else ("", None))
        mount("store", "main", payload, hearing(StoreCommit, _hear_store))


def _hear_store(commit: StoreCommit) -> None:
    with suppress(ValueError):  # more than a browser can hold
        kept().hear(commit)


def _tools(page: Page[Any]) -> None:
    with st.container(key="resume", width="content"):
        place = {} if page.place else last_query(RESUME)
        if "lesson" in place and (stop := place.get("stop", "1")).isdecimal():
            back = partial(bar().go, Address(page.name, place))
            Action(f"Back to stop {stop}", back, look="tertiary").draw(page)
    if page.topic.has_pictures and not page.place:
        collect_control(page)
    on = presenting()
    label = "Stop presenting" if on else "Present"
    toggle = internals.uninterrupted()(lambda: bar().set_presenting(not on))
    st.button(label, "present", type="tertiary", on_click=toggle)
    with st.popover("Glossary", type="tertiary"):
        prose.definitions(GLOSSARY)
    share_control(page)


def _body(page: Page[Any]) -> None:
    topic, settings, place = page.topic, page.settings, page.place
    # Always there, so that a message does not shift the views below and make them start over.
    with st.container(key="messages" if page.error or page.notice else "unseen-messages"):
        if page.error:
            prose.message(page.error, error=True)
        if page.notice:
            prose.message(page.notice)
    with st.container(
        key="lesson" if place else "invitation" if topic.invites else "unseen-lesson"
    ):
        if place:
            play(page)
        elif topic.invites:
            invitation(page)
    if not page.draws_itself:
        return
    if topic.own_work and topic.draw:
        with st.container(key="own-page"):
            topic.draw(page)
    else:
        lead = view_of(topic, settings).lead if topic.views else topic.lead
        badge = badge_of(topic, settings) if topic.views else ""
        with st.container(key="heading-of-views" if topic.views else "heading"):
            prose.heading(given(topic.title, settings), given(lead, settings), badge=badge)
        (topic.draw or draw_views)(page)
        ways_to_results(page, view_of(topic, settings).results if topic.views else topic.results)
    st.html(f'<p class="zv-credit">{PAPER}</p>')
