"""What can be done with a lesson: one of ours by its key, or else the one on show."""

from typing import Literal

import streamlit as st

from zviz.course.lesson import Lesson
from zviz.course.ours import OURS
from zviz.kit.lessons.place import reference_to
from zviz.kit.lessons.player import start
from zviz.kit.page import prose
from zviz.kit.page.controls import Action
from zviz.kit.page.downloads import deliver
from zviz.kit.page.internals import stop_if_unwanted
from zviz.kit.page.state import Page
from zviz.kit.store import lessons
from zviz.offline.export import web_page


class OwnLessons:
    """The address holds a lesson only if a link brought it. Changing that one makes a copy."""

    def added_to(self, linked: Lesson) -> Lesson:
        try:
            return linked if linked.steps else lessons.lesson_at(lessons.open_key())
        except ValueError:
            return linked  # the editor says why

    def kept_from(self, linked: Lesson, changed: Lesson) -> Lesson:
        lessons.save("" if linked.steps else lessons.open_key(), changed)
        return Lesson()


def open_lesson(page: Page[Lesson], key: str) -> None:
    lessons.choose(key)
    lessons.select_step(0)
    page.show(Lesson())


def add_lesson(page: Page[Lesson], lesson: Lesson) -> None:
    lessons.save("", lesson)
    open_lesson(page, lessons.open_key())
    page.notice = "This is now one of your own lessons, below."


def play_button(
    page: Page[Lesson],
    label: str,
    key: str = "",
    *,
    stop: int = 1,
    present: bool = False,
    look: Literal["primary", "secondary"] = "secondary",
) -> None:
    def play() -> None:
        place = {"lesson": key or reference_to(page.settings), "stop": str(stop)}
        start(page, place, present=present)

    Action(label, play, look=look).draw(page)


def export_button(page: Page[Lesson], label: str, key: str = "") -> None:
    """It works in the run and not in a callback, so as to show its progress."""
    is_wanted, name, shown = st.button(label), f"zviz-{key or 'lesson'}.html", [""]

    def progress(share: float, text: str) -> None:
        stop_if_unwanted()
        if text != shown[0]:
            status.progress(share, text)
            shown[0] = text

    with st.container(key=f"export-{key}" if is_wanted else f"unseen-export-{key}"):
        if not is_wanted:
            return
        status, lesson = st.empty(), OURS[key] if key else page.settings
        try:
            data, faults = web_page(key, lesson, page.topics, progress)
        except ValueError as error:
            with status:
                prose.message(str(error), error=True)
            return
        with status:
            prose.message(" ".join([f"Made {name}, of {len(data) / 1e6:.1f} MB.", *faults]))
        deliver(name, data)
