"""The visitor's own lesson: its steps in order, and the words of one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from zviz.course.lesson import MAX_FILE_BYTES, MAX_STEPS, MAX_TEXT, MAX_TITLE, Lesson, Step
from zviz.kit.lessons.place import Place, reference_to
from zviz.kit.lessons.player import lesson_button
from zviz.kit.page import prose
from zviz.kit.page.controls import bound
from zviz.kit.page.downloads import File, downloads
from zviz.kit.page.state import Page
from zviz.kit.store.uploads import uploader
from zviz.location import PAGES
from zviz.text import quoted
from zviz.topics.lessons.shelf import SELECTED, Export, export_now, replace_own

_HOW = (
    "Set up any page as you want to show it, and pick “Add to my lesson” in the menu. Or paste its "
    f"address below, edit a copy of ours, or open a file. A lesson has up to {MAX_STEPS} steps."
)


def own_lesson(page: Page[Lesson], export: Export) -> None:
    lesson = page.settings
    prose.write([prose.Section("Your own lesson"), _HOW])
    with st.container(key="own-lesson" if lesson.steps else "unseen-own-lesson"):
        if lesson.steps:
            reference = reference_to(lesson)
            _whole(page, reference, export)
            outline, words = st.columns([2, 3], gap="medium")
            number = min(st.session_state.get(SELECTED, 0), len(lesson.steps) - 1)
            with outline:
                _order(page, number)
            with words:
                _words(page, number)
                lesson_button(Place(reference, lesson, number), "Show this step")
    left, right = st.columns(2, gap="medium")
    with left:
        _add_by_address(page)
    with right:
        _open_file(page)


def _whole(page: Page[Lesson], reference: str, export: Export) -> None:
    lesson = page.settings

    def retitle(title: str) -> None:
        page.change(lambda now: replace(now, title=title))

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        wiring = bound("lesson-title", lesson.title, retitle)
        st.text_input("Title of the lesson", lesson.title, max_chars=MAX_TITLE, width=280, **wiring)
        lesson_button(Place(reference, lesson, 0), "Play it", look="primary")
        lesson_button(Place(reference, lesson, 0), "Present it", present=True)
        wanted = st.button("Download this lesson as a web page")
        downloads("lesson", [lesson_file(lesson)])
    with st.container(key="export-own" if wanted else "unseen-export-own"):
        if wanted:
            export_now(reference, lesson, export, "zviz-lesson.html")
    sharing = "To give it to a class, play it and press Share, or send the web page."
    if not page.fits_a_link:
        sharing = (
            "This lesson is too long for a link, and the server keeps it only for a while. Save "
            "it as a file. To give it to a class, send that or the web page."
        )
    with st.container(key="about-own"):
        (prose.aside if page.fits_a_link else prose.message)(sharing)
        for fault in lesson.faults:
            prose.message(fault, error=True)


def lesson_file(lesson: Lesson) -> File:
    return File("Save as a file", "zviz-lesson.json", lesson.to_file)


def _change_steps(page: Page[Lesson], edit: Callable[[list[Step]], int]) -> None:
    """`edit` changes the list in place, and returns the step to select."""

    def changed(lesson: Lesson) -> Lesson:
        steps = list(lesson.steps)
        selected = edit(steps)
        result = replace(lesson, steps=tuple(steps))
        st.session_state[SELECTED] = max(0, selected)
        return result

    page.change(changed)


def _order(page: Page[Lesson], number: int) -> None:
    steps = page.settings.steps
    names = [f"{at}. {step.title or 'Untitled'}" for at, step in enumerate(steps, 1)]

    def selected(now: list[Step]) -> int:
        return min(int(st.session_state.get(SELECTED, 0)), len(now) - 1)

    def move(by: int, now: list[Step]) -> int:
        to = min(max(0, selected(now) + by), len(now) - 1)
        now.insert(to, now.pop(selected(now)))
        return to

    def remove(now: list[Step]) -> int:
        at = selected(now)
        page.notice = f"Removed {quoted(now.pop(at).title)}. Your browser's Back restores it."
        return at

    wiring = bound(
        "lesson-step", number, partial(st.session_state.__setitem__, SELECTED), (*names,)
    )
    st.selectbox("Step to edit", range(len(steps)), number, names.__getitem__, **wiring)
    with st.container(horizontal=True, gap="xsmall"):
        for label, by, stuck in (("Move up", -1, 0), ("Move down", 1, len(steps) - 1)):
            moved = partial(_change_steps, page, partial(move, by))
            st.button(label, on_click=moved, disabled=number == stuck)
        st.button("Remove the step", "once-drop", on_click=partial(_change_steps, page, remove))
    items = (
        f'<li aria-current="{str(at == number).lower()}">{escape(step.title or "Untitled")} '
        f"<small>{'no picture' if step.fault else PAGES[step.address().page].label}</small></li>"
        for at, step in enumerate(steps)
    )
    st.html(f'<ol class="zv-outline">{"".join(items)}</ol>')


def _words(page: Page[Lesson], number: int) -> None:
    step = page.settings.steps[number]

    def retype(box: str, text: object) -> None:
        def edit(now: list[Step]) -> int:
            # Leaving a box and choosing another step can arrive together, in either order.
            at = (
                number if now[number : number + 1] == [step] or step not in now else now.index(step)
            )
            now[at] = now[at].retyped(box, text)
            return int(st.session_state.get(SELECTED, 0))

        _change_steps(page, edit)

    def box(name: str, label: str, limit: int | None, *, lines: bool = False) -> None:
        text = getattr(step, name)
        wiring = bound(f"step-{name}", text, partial(retype, name), number)
        (st.text_area if lines else st.text_input)(label, text, max_chars=limit, **wiring)

    box("title", "Title", MAX_TITLE)
    box("text", "Text", MAX_TEXT, lines=True)
    box("question", "Question, if any", MAX_TEXT)
    box("answer", "Its answer", MAX_TEXT, lines=True)
    box("link", "Link", None)
    if step.options:
        offered = ", ".join(map(quoted, step.options))
        right = "".join(f" {quoted(each)} is right." for each in step.options[step.right :][:1])
        prose.aside(f"It offers the guesses {offered}.{right}")
        st.button("Remove the guesses", on_click=partial(retype, "options", ()))
    if step.answer_link:
        prose.aside("When the answer is shown, the picture changes to one that was made for it.")
        st.button("Keep the picture as it is", on_click=partial(retype, "answer_link", ""))


def _add_by_address(page: Page[Lesson]) -> None:
    def add(now: list[Step]) -> int:
        step = Step().retyped("link", st.session_state["lesson-address"])
        if step.fault:
            raise ValueError(f"That step cannot be added. {step.fault}")
        now.append(replace(step, title=PAGES[step.address().page].label))
        st.session_state["lesson-address"] = ""
        return len(now) - 1

    with st.form("lesson-add", border=False):
        st.text_input("The address of a view", key="lesson-address", autocomplete="off")
        add_it = partial(_change_steps, page, add)
        st.form_submit_button("Add it as a step", key="once-address", on_click=add_it)


def _open_file(page: Page[Lesson]) -> None:
    def read(data: bytes) -> None:
        with page.reporting():
            replace_own(page, Lesson.from_file(data))

    uploader("Open a lesson's file", "lesson", read, MAX_FILE_BYTES)
