"""The menu's way to add what is on show to one of the visitor's own lessons."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from zviz.course.address import Address
from zviz.course.lesson import MAX_TEXT, MAX_TITLE, Step
from zviz.files import link
from zviz.kit.page import prose
from zviz.kit.page.forms import Box, Form
from zviz.kit.page.state import Page
from zviz.kit.store import lessons
from zviz.kit.store.kept import NotHereYetError
from zviz.text import quoted

_WORDS = (
    Box("title", "Title", limit=MAX_TITLE),
    Box("text", "Text", limit=MAX_TEXT, kind="lines"),
    Box("question", "Question, if any", limit=MAX_TEXT),
    Box("answer", "Its answer", limit=MAX_TEXT),
)


def collect_control(page: Page[Any]) -> None:
    popover = st.popover("Add to my lesson", key="collect", on_change="rerun", type="tertiary")
    if not popover.open:
        return
    with popover, st.container(width=440), suppress(NotHereYetError):
        options = {**lessons.titles(), "": "A new lesson"}
        target = Box("lesson", "Lesson", lessons.open_key(), kind="menu", options=options)
        Form(
            "collect",
            [target] * (len(options) > 1) + list(_WORDS),
            lambda typed, _: _add(page, typed.get("lesson", target.text), typed),
            buttons=["Add this view to my lesson"],
            sends="button",
        ).draw(page)
        if caveat := page.settings.link_caveat:
            prose.message(caveat)
        if page.topic.own_work:
            prose.aside("The step opens without your answers and your name.")


def _add(page: Page[Any], key: str, typed: Mapping[str, str]) -> str:
    words: dict[str, Any] = {box.key: typed.get(box.key, "").strip() for box in _WORDS}
    if not words["title"]:
        raise ValueError("Give the step a title.")
    if words["answer"] and not words["question"]:
        raise ValueError("The step has an answer, but no question.")
    token = link.encode(page.name, page.settings.for_a_class())
    step = Step(**words, link=str(Address(page.name, {link.PARAMETER: token})))
    key = key if key in lessons.titles() else ""
    lesson = lessons.lesson_at(key)
    lessons.save(key, replace(lesson, steps=(*lesson.steps, step)))
    return (
        f"This is now step {len(lesson.steps) + 1} of {quoted(lesson.title)}, on the Lessons page."
    )
