"""Our lessons, and what can be done with any lesson."""

from collections.abc import Callable
from functools import partial
from html import escape

import streamlit as st

from zviz import work
from zviz.course.lesson import Lesson
from zviz.course.ours import our_lesson
from zviz.kit.lessons.place import Place
from zviz.kit.lessons.player import lesson_button
from zviz.kit.page import prose
from zviz.kit.page.downloads import deliver
from zviz.kit.page.internals import stop_if_unwanted
from zviz.kit.page.state import Page

Export = Callable[[str, Lesson, work.Listener], tuple[bytes, list[str]]]

SELECTED = "lessons-selected"  # the number of the step that is being edited

_OFFERED = {
    "course": "For a student who has never seen a KL divergence. It takes about 20 minutes.",
    "lecture": "For a class that has met the KL before. Take a show of hands before each answer.",
}


def our_lessons(page: Page[Lesson], export: Export) -> None:
    for column, (key, about) in zip(st.columns(2), _OFFERED.items(), strict=True):
        lesson = our_lesson(key)
        with column, st.container(border=True, gap="xsmall"):
            count = len(lesson.steps) - 1  # without the ending
            stops = f'<b data-readout="{key}-stops" data-value="{count}">{count}</b> stops.'
            st.html(f'<h2 class="zv-tight">{escape(lesson.title)}</h2>{stops} {escape(about)}')
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                lesson_button(Place(key, lesson, 0), f"Start the {key}", look="primary")
                lesson_button(Place(key, lesson, 0), f"Present the {key}", present=True)
            with st.container(horizontal=True, gap="xsmall"):
                st.button(f"Edit a copy of the {key}", on_click=partial(replace_own, page, lesson))
                wanted = st.button(f"Download the {key} as a web page")
            with st.container(key=f"export-{key}" if wanted else f"unseen-export-{key}"):
                if wanted:
                    export_now(key, lesson, export, f"zviz-{key}.html")


def replace_own(page: Page[Lesson], lesson: Lesson) -> None:
    had_one = page.settings.steps and page.settings != lesson
    page.change(lambda _: lesson)
    st.session_state[SELECTED] = 0
    if had_one:
        page.notice = "This replaces the lesson that you had. Your browser's Back returns to it."


def export_now(reference: str, lesson: Lesson, export: Export, name: str) -> None:
    status, shown = st.empty(), [""]

    def progress(share: float, text: str) -> None:
        stop_if_unwanted()
        if text != shown[0]:
            status.progress(share, text)
            shown[0] = text

    try:
        data, faults = export(reference, lesson, progress)
    except ValueError as error:
        with status:
            prose.message(str(error), error=True)
        return
    with status:
        prose.message(" ".join([f"Made {name}, of {len(data) / 1e6:.1f} MB.", *faults]))
    deliver(name, data)
