"""Plays any lesson over any page: the page shows the step's link, and the player its words."""

from typing import Any, Literal

import streamlit as st

from zviz.course.ours import our_lesson
from zviz.kit.lessons.place import Place
from zviz.kit.lessons.words import outline_of, words_of
from zviz.kit.page import state
from zviz.kit.page.bridge import Commit, mount
from zviz.kit.page.state import Page

_WANTED = "lesson-wanted"


def turn_if_asked(name: str) -> None:
    """Call before the page is read from the address, as this may go to another."""
    commit: Commit | None = st.session_state.pop(_WANTED, None)
    if commit is None:
        return
    if commit.get("lesson") is None:
        state.leave_lesson("split" if commit.get("home") else name, name)
        return
    try:
        place = Place.in_query({key: str(value) for key, value in commit.items()})
    except ValueError:
        return  # the address names the same lesson, so the page will say what became of it
    if place:
        state.go_to(place, name, present=commit.get("present") is True)


def player(page: Page[Any]) -> None:
    """Always there, so that a press of the clicker can enter a lesson as well as leave one."""
    payload: dict[str, Any] = {}
    if page.name == "split" and not page.place:
        payload["offer"] = outline_of("course", our_lesson("course"))
    if place := page.place:
        payload |= {
            "lesson": outline_of(place.reference, place.lesson),
            "number": place.number,
            "answer": place.answer,
            "words": words_of(place.reference, place.lesson, place.number),
            "epoch": place.epoch,
        }
    mount("player", "main", payload, lambda commit: st.session_state.update({_WANTED: commit}))


def lesson_button(
    place: Place,
    label: str,
    *,
    present: bool = False,
    look: Literal["primary", "secondary", "tertiary"] = "secondary",
) -> None:
    """No link, which would hold the lesson as it was before the words that were just typed."""
    if st.button(label, type=look):
        st.session_state[_WANTED] = {**place.query, "present": present}
        st.rerun()
