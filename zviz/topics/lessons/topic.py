"""Our course and lecture, and the visitor's own lessons."""

from functools import partial
from html import escape

import streamlit as st

from zviz.course.lesson import Lesson
from zviz.course.ours import OURS
from zviz.kit.page.controls import Action
from zviz.kit.page.share import lesson_file
from zviz.kit.page.state import Page
from zviz.kit.page.topic import Topic
from zviz.topics.lessons.actions import OwnLessons, add_lesson, export_button, play_button
from zviz.topics.lessons.editor import own_lessons

_OWN_FIRST = "lessons-own-first"
_OFFERED = {
    "course": "For a student who has never seen a KL divergence. It takes about 20 minutes.",
    "lecture": "For a class that has met the KL before. Open a room, and they vote by phone.",
}


def _draw(page: Page[Lesson]) -> None:
    # It stays on top when the first edit makes a copy, or the box in use would leave the hand.
    if page.linked.steps:
        st.session_state[_OWN_FIRST] = True
    for part in (own_lessons, _ours) if _OWN_FIRST in st.session_state else (_ours, own_lessons):
        part(page)


def _ours(page: Page[Lesson]) -> None:
    for column, (key, about) in zip(st.columns(2), _OFFERED.items(), strict=True):
        lesson = OURS[key]
        with column, st.container(border=True, gap="xsmall"):
            count = len(lesson.steps) - 1  # without the ending
            stops = f'<b data-readout="{key}-stops" data-value="{count}">{count}</b> stops.'
            st.html(f'<h2 class="zv-tight">{escape(lesson.title)}</h2>{stops} {escape(about)}')
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                play_button(page, f"Start the {key}", key, look="primary")
                play_button(page, f"Present the {key}", key, present=True)
            with st.container(horizontal=True, gap="xsmall"):
                copy = partial(add_lesson, page, lesson)
                Action(f"Edit a copy of the {key}", copy, once=True).draw(page)
                export_button(page, f"Download the {key} as a web page", key)


TOPIC = Topic(
    key="lessons",
    title="Lessons",
    settings=Lesson,
    lead="A lesson is a row of scenes, each with a question and a picture. As a web page it is "
    "one file that plays from a disk or any static host, with no network.",
    draw=_draw,
    own_work=OwnLessons(),
    as_file=lesson_file,
)
