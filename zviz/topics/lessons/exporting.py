"""Makes a lesson's web page in a run, where its progress can be shown."""

import streamlit as st

from zviz.course.lesson import Lesson
from zviz.kit.page import prose
from zviz.kit.page.downloads import deliver
from zviz.kit.page.internals import stop_if_unwanted
from zviz.kit.page.topic import Topics
from zviz.offline.export import web_page


def export(lesson: Lesson, topics: Topics, key: str = "") -> None:
    """Download a lesson as a web page, and say what its steps lack. One of ours has its `key`."""
    status, name, shown = st.empty(), f"zviz-{key or 'lesson'}.html", [""]

    def progress(share: float, text: str) -> None:
        stop_if_unwanted()
        if text != shown[0]:
            status.progress(share, text)
            shown[0] = text

    try:
        data, faults = web_page(key, lesson, topics, progress)
    except ValueError as error:
        with status:
            prose.message(str(error), error=True)
        return
    with status:
        prose.message(" ".join([f"Made {name}, of {len(data) / 1e6:.1f} MB.", *faults]))
    deliver(name, data)
