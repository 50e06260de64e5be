"""The menu's way to add what is on show to the visitor's own lesson."""

from dataclasses import replace
from typing import Any

import streamlit as st

from zviz.course.address import Address
from zviz.course.lesson import MAX_TEXT, MAX_TITLE, Lesson, Step
from zviz.files import link
from zviz.kit.page import prose
from zviz.kit.page.state import Page, own_page

_BOXES = ("title", "text", "question", "answer")
_SERIAL = "collect-serial"


def collect_control(page: Page[Any]) -> None:
    popover = st.popover("Add to my lesson", key="collect", on_change="rerun", type="tertiary")
    if not popover.open:
        return
    # New boxes after each step, and the same ones after a refusal.
    keys = {box: f"collect-{box}-{st.session_state.setdefault(_SERIAL, 0)}" for box in _BOXES}

    def add() -> None:
        if keys["title"] not in st.session_state or st.session_state[_SERIAL] != serial:
            return
        with page.reporting():
            typed = {box: st.session_state[key].strip() for box, key in keys.items()}
            count = _added(page, replace(Step(), **typed))
            st.session_state[_SERIAL] += 1
            st.session_state["collect"] = False
            page.notice = f"This is now step {count} of your lesson, on the Lessons page."

    serial = st.session_state[_SERIAL]
    with popover, st.form("collect-form", border=False, width=440, enter_to_submit=False):
        st.text_input("Title", key=keys["title"], max_chars=MAX_TITLE, autocomplete="off")
        st.text_area("Text", key=keys["text"], max_chars=MAX_TEXT)
        for box, label in (("question", "Question, if any"), ("answer", "Its answer")):
            st.text_input(label, key=keys[box], max_chars=MAX_TEXT, autocomplete="off")
        if caveat := page.settings.link_caveat:
            prose.message(caveat)
        if page.settings.for_a_class() != page.settings:
            prose.aside("The step opens without your answers and your name.")
        st.form_submit_button("Add this view to my lesson", key="once-collect", on_click=add)


def _added(page: Page[Any], words: Step) -> int:
    if not words.title:
        raise ValueError("Give the step a title.")
    if words.answer and not words.question:
        raise ValueError("The step has an answer, but no question.")
    token = link.encode(page.name, page.settings.for_a_class())
    address = Address(page.name, {link.PARAMETER: token})
    own = own_page("lessons", Lesson)
    grown = replace(own.settings, steps=(*own.settings.steps, replace(words, link=str(address))))
    own.change(lambda _: grown)
    return len(grown.steps)
