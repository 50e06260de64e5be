"""Python's side of adding to one's own lessons, which web/editor/ keeps in the browser."""

import secrets
from typing import Any

import streamlit as st

from zviz.course import lesson
from zviz.course.address import Address
from zviz.files import link
from zviz.kit.page.bridge import mount
from zviz.kit.page.messages import Fields, Json
from zviz.kit.page.topic import Page

LIMITS = {
    "steps": lesson.MAX_STEPS,
    "title": lesson.MAX_TITLE,
    "text": lesson.MAX_TEXT,
    "reply": lesson.MAX_REPLY,
    "guesses": lesson.MAX_OPTIONS,
    "link": link.MAX_LINK_LENGTH,
}

_ASKED, _HANDED = "view-asked-for", "lesson-handed-over"


def collect_control(page: Page[Any]) -> None:
    """Draw “Add to my lesson”, and give it the link of the view on show when it asks."""

    def hear(commit: Fields) -> None:
        st.session_state[_ASKED] = str(commit.get("asked"))[:40]

    view = None
    if asked := st.session_state.get(_ASKED):
        try:
            token = link.encode(page.name, page.settings.for_a_class())
            view = {"asked": asked, "link": str(Address(page.name, {link.PARAMETER: token}))}
        except ValueError as error:
            view = {"asked": asked, "refusal": str(error)}
    personal = "The step opens without your answers and your name." if page.topic.own_work else ""
    payload = {"limits": LIMITS, "caveat": page.settings.link_caveat or personal, "view": view}
    mount("collect", "main", payload, hear, stretches=False)
    st.session_state.pop(_ASKED, None)


def hand_over(made: lesson.Lesson) -> None:
    """Have the Lessons page keep this as a new lesson of the visitor's, and open it."""
    st.session_state[_HANDED] = {"id": secrets.token_hex(6), "lesson": made.to_document()}


def handed_over(taken: object = None) -> Json | None:
    """The lesson that is on its way to the browser. It is forgotten once its id is `taken`."""
    handed: Json | None = st.session_state.get(_HANDED)
    if handed and handed["id"] == taken:
        del st.session_state[_HANDED]
        return None
    return handed
