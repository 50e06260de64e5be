"""The lesson on show, which is the visitor's own or a link's: its steps, and the words of one."""

from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from zviz.course.address import address_of
from zviz.course.lesson import MAX_FILE_BYTES, MAX_STEPS, MAX_TITLE, Lesson, Step
from zviz.kit.lessons.player import preview
from zviz.kit.page import prose
from zviz.kit.page.controls import Action
from zviz.kit.page.downloads import downloads
from zviz.kit.page.forms import Box, Form, Texts
from zviz.kit.page.share import lesson_file
from zviz.kit.page.state import Page
from zviz.kit.store import lessons
from zviz.kit.store.uploads import upload
from zviz.kit.store.whereabouts import whereabouts
from zviz.text import quoted
from zviz.topics.lessons.actions import add_lesson, export_button, open_lesson, play_button
from zviz.topics.lessons.step_forms import StepForms

_HOW = (
    "Set up any page as you want to show it, and pick “Add to my lesson” in the menu. Or paste its "
    f"address below, edit a copy of ours, or open a file. A lesson has up to {MAX_STEPS} steps."
)
_FROM_A_LINK = "You can play it as it is. If you change it, you get a copy among your own lessons."


def own_lessons(page: Page[Lesson]) -> None:
    lesson, key = page.settings, "" if page.linked.steps else lessons.open_key()
    if key:
        lessons.stay_with(key)
    heading = "A lesson from a link" if page.linked.steps else "Your own lessons"
    prose.write([prose.Section(heading), _FROM_A_LINK if page.linked.steps else _HOW])
    with st.container(key="shelf", horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        _shelf(page, key)
    with st.container(key="own-lesson" if lesson.steps else "unseen-own-lesson"):
        if lesson.steps:
            _whole(page, key)
            number = min(lessons.selected_step(), len(lesson.steps) - 1)
            with st.container(key="editor", horizontal=True, gap="medium"):
                with st.container(key="outline"):
                    _order(page, key, number)
                with st.container(key="step"):
                    StepForms(page, key, number).draw()
                    play_button(page, "Show this step", stop=number + 1)
                rehearsal = st.container(key="rehearsal", width=390)
    left, right = st.columns(2, gap="medium")
    with left:
        address, take = [Box("link", "The address of a view")], partial(_add_by_address, page)
        Form("address", address, take, buttons=["Add it as a step"], sends="button").draw(page)
        Action("Add a step of words alone", partial(_add_words, page), once=True).draw(page)
    with right:
        upload(
            "lesson",
            "Open a lesson's file",
            lambda data: add_lesson(page, Lesson.from_file(data)),
            limit=MAX_FILE_BYTES,
            hint="It joins your other lessons.",
        ).draw(page)
    whereabouts(page, "Your lessons are", "“Save as a file” is your backup of a lesson.")
    if lesson.steps:
        with rehearsal:  # last, as its picture may take a while
            preview(page.topics, lesson, number)


def _shelf(page: Page[Lesson], key: str) -> None:
    def choose(typed: Texts, _: str) -> None:
        if typed.get("key", "link") != "link":
            open_lesson(page, typed["key"])

    def remove() -> None:
        lessons.remove(key)
        open_lesson(page, lessons.open_key())

    def restore(removed: str) -> None:
        number = lessons.restore(removed)
        open_lesson(page, lessons.open_key())
        lessons.select_step(number)

    titles, is_linked = lessons.titles(), bool(page.linked.steps)
    if titles:
        options = {**titles, "": "A new lesson", **({"link": "From the link"} if is_linked else {})}
        menu = Box(
            "key", "Your lessons", "link" if is_linked else key, kind="menu", options=options
        )
        Form("shelf", [menu], choose, look="inline").draw(page)
    if is_linked:
        Action("Keep it among my lessons", lambda: add_lesson(page, page.settings)).draw(page)
    elif key:
        Action("Remove this lesson", remove, once=True).draw(page)
    if removed := lessons.last_removed():
        undo = partial(restore, removed.key)
        Action(f"Undo: bring back {prose.plain(removed.what)}", undo, once=True).draw(page)
    try:
        lessons.lesson_at(key)
    except ValueError as error:
        prose.message(f"This lesson cannot be opened. {error}", error=True)


def _whole(page: Page[Lesson], key: str) -> None:
    def retitle(typed: Texts, _: str) -> None:
        page.adopt(replace(page.settings, title=typed.get("title", page.settings.title)))

    lesson = page.settings
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        title = Box("title", "Title of the lesson", lesson.title, limit=MAX_TITLE)
        Form(
            "title",
            [title],
            retitle,
            about=key or lesson,
            subject="lesson",
            sends="typing",
            look="inline",
        ).draw(page)
        play_button(page, "Play it", look="primary")
        play_button(page, "Present it", present=True)
        export_button(page, "Download this lesson as a web page")
        downloads("lesson", [lesson_file(lesson)])
    with st.container(key="about-own"):
        prose.aside("To give it to a class, play it and press Share, or send the web page.")
        for fault in lesson.faults:
            prose.message(fault, error=True)


def _set_steps(page: Page[Lesson], steps: list[Step], selected: int) -> None:
    page.adopt(replace(page.settings, steps=tuple(steps)))
    lessons.select_step(selected)


def _order(page: Page[Lesson], key: str, number: int) -> None:
    def move(by: int) -> None:
        steps = list(page.settings.steps)
        at = min(lessons.selected_step(), len(steps) - 1)
        to = min(max(0, at + by), len(steps) - 1)
        steps.insert(to, steps.pop(at))
        _set_steps(page, steps, to)

    def remove() -> None:
        steps = list(page.settings.steps)
        at = min(lessons.selected_step(), len(steps) - 1)
        step = steps.pop(at)
        _set_steps(page, steps, at)
        lessons.set_aside_step(at, step)
        page.notice = f"Removed {quoted(step.title)}. Undo, above the lesson, brings it back."

    steps = page.settings.steps
    names = {str(at): f"{at + 1}. {step.title or 'Untitled'}" for at, step in enumerate(steps)}
    numbers = {name: at for at, name in enumerate(names)}
    menu = Box("step", "Step to edit", str(number), kind="menu", options=names)
    Form(
        "step",
        [menu],
        lambda typed, _: lessons.select_step(numbers.get(typed.get("step", ""), number)),
    ).draw(page)
    with st.container(horizontal=True, gap="xsmall"):
        for label, by, stuck in (("Move up", -1, 0), ("Move down", 1, len(steps) - 1)):
            Action(label, partial(move, by), disabled=number == stuck).draw(page)
        Action("Remove the step", remove, once=True).draw(page)
    items = (
        f'<li aria-current="{str(at == number).lower()}">{escape(step.title or "Untitled")} '
        f"<small>{'no picture' if step.fault else _page_of(page, step)}</small></li>"
        for at, step in enumerate(steps)
    )
    st.html(f'<ol class="zv-outline">{"".join(items)}</ol>')


def _page_of(page: Page[Lesson], step: Step) -> str:
    address = step.address()
    return page.topics.labels[address.page] if address else "words alone"


def _add_words(page: Page[Lesson]) -> None:
    steps = page.settings.steps
    _set_steps(page, [*steps, Step("New step")], len(steps))


def _add_by_address(page: Page[Lesson], typed: Texts, _: str) -> None:
    try:
        step = Step(link=str(address_of(typed.get("link", ""))))
    except ValueError as error:
        raise ValueError(f"That step cannot be added. {error}") from None
    steps = page.settings.steps
    _set_steps(page, [*steps, replace(step, title=_page_of(page, step))], len(steps))
