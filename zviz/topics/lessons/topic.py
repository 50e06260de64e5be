"""Our lessons, and the visitor's own lessons, which their browser edits and keeps."""

import json
from contextlib import suppress
from functools import partial
from html import escape

import streamlit as st

from zviz import work
from zviz.course.lesson import MAX_FILE_BYTES, Lesson
from zviz.course.ours import ABOUT_OURS, OURS, stops_in
from zviz.kit.lessons.collect import LIMITS, hand_over, handed_over
from zviz.kit.lessons.place import Place, reference_to
from zviz.kit.lessons.player import start
from zviz.kit.page import prose
from zviz.kit.page.controls import Action
from zviz.kit.page.documents import last_sent, mount_editor
from zviz.kit.page.internals import stop_if_unwanted
from zviz.kit.page.messages import Fields, Json
from zviz.kit.page.share import lesson_file
from zviz.kit.page.topic import Page, Topic
from zviz.kit.store.addresses import RESUME, address_key, last_query
from zviz.kit.store.kept import NotHereYetError, kept
from zviz.kit.store.uploads import upload
from zviz.location import PAGES
from zviz.offline.site import check_lesson_count
from zviz.topics.lessons.checking import check_lesson
from zviz.topics.lessons.exporting import export, export_site
from zviz.topics.lessons.settings import LessonsSettings

_VIEW = "library"
_EXPORT = "export-is-wanted"
_LEAD = (
    "A lesson is a series of steps, with words, pictures and questions. As a web page it is one "
    "file that plays from a disk or any static host, with no network."
)
_OFFERED = {
    "course": ABOUT_OURS["course"],
    "lecture": f"{ABOUT_OURS['lecture']} Open a room, and they vote by phone.",
    "paper": ABOUT_OURS["paper"],
}
_NOUNS = {"paper": "guide"}


def _draw(page: Page[LessonsSettings]) -> None:
    """Draw the list or the editor. They share containers, so the editor never starts over."""
    edits = page.settings.shows_editor
    with st.container(key="unseen-ours" if edits else "beside-editor-ours"):
        if not edits:
            prose.heading("Lessons", _LEAD)
            _ours(page)
    # Its progress stands near its button: above the editor, and below the list.
    is_wanted = _EXPORT in st.session_state
    above = st.container(key="export" if is_wanted and edits else "unseen-export")
    _own(page)
    below = st.container(key="export-site" if is_wanted and not edits else "unseen-export-site")
    with st.container(key="unseen-file" if edits else "beside-editor-file"):
        if not edits:
            upload(
                "lesson",
                "Open a lesson's file",
                lambda data: hand_over(Lesson.from_file(data)),
                limit=MAX_FILE_BYTES,
                hint="It joins your other lessons.",
            ).draw(page)
    # It stays wanted through a run that the next key press cuts short.
    if wanted := st.session_state.get(_EXPORT):
        with above if edits else below:
            wanted()
        del st.session_state[_EXPORT]


def _ours(page: Page[LessonsSettings]) -> None:
    for column, (key, about) in zip(st.columns(3), _OFFERED.items(), strict=True):
        lesson, play = OURS[key], partial(start, page, {"lesson": key})
        noun = _NOUNS.get(key, key)
        with column, st.container(border=True, gap="xsmall"):
            count = stops_in(key, lesson)
            stops = f'<b data-readout="{key}-stops" data-value="{count}">{count}</b> stops.'
            st.html(f'<h2 class="zv-tight">{escape(lesson.title)}</h2>{stops} {escape(about)}')
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                Action(f"Start the {noun}", play, look="primary").draw(page)
                Action(f"Present the {noun}", partial(play, present=True)).draw(page)
            with st.container(horizontal=True, gap="xsmall"):
                Action(f"Edit a copy of the {noun}", partial(hand_over, lesson), once=True).draw(
                    page
                )
                is_wanted = st.button(f"Download the {noun} as a web page")
            with st.container(key=f"export-{key}" if is_wanted else f"unseen-export-{key}"):
                if is_wanted:
                    export(lesson, page.topics, key)


def _own(page: Page[LessonsSettings]) -> None:
    def check(sent: Fields) -> Json:
        with work.working(work.SHARED, lambda share, text: stop_if_unwanted()):
            return check_lesson(sent, page.topics) if page.settings.shows_editor else {}

    settings, labels = page.settings, page.topics.labels
    pictured = (key for key in labels if key != page.name)
    payload = {
        "edit": settings.edit,
        "linked": settings.lesson.to_document() if settings.steps else None,
        "handed": handed_over(),
        "limits": LIMITS,
        "pages": {PAGES[key].route.strip("/").lower(): labels[key] for key in pictured},
    }
    mount_editor(_VIEW, payload, check, largest=MAX_FILE_BYTES, on_commit=partial(_follow, page))


def _follow(page: Page[LessonsSettings], commit: Fields) -> None:
    """Change the screen in the address, and do what one of the editor's buttons has asked for."""
    handed_over(taken=commit.get("taken"))
    then = commit.get("then")
    _forget_place_if_edited()
    with page.reporting():
        if "edit" in commit:
            page.adopt(LessonsSettings.from_json({"edit": commit["edit"]}))
        if then == "export":
            st.session_state[_EXPORT] = partial(export, _edited(), page.topics)
        elif then == "site":
            lessons = _ticked(commit.get("lessons"))
            st.session_state[_EXPORT] = partial(export_site, lessons, page.topics)
        elif then:
            place = {"lesson": reference_to(_edited()), "stop": str(commit.get("stop", 1))}
            start(page, place, present=then == "present")


def _forget_place_if_edited() -> None:
    """The menu's way back into a lesson would lead to its words from before the edit."""
    with suppress(ValueError, NotHereYetError):
        left = Place.in_query(last_query(RESUME))
        if not (left and left.lesson.id):  # as at most edits, which then need not be read twice
            return
        if left.lesson.id == (edited := _edited()).id and left.lesson != edited:
            kept().write(address_key(RESUME), None)


def _ticked(sent: object) -> list[Lesson]:
    if not isinstance(sent, list):
        raise ValueError("The page sent no list of lessons. Reload the page.")
    check_lesson_count(len(sent))  # before any is read
    return [
        Lesson.from_file(json.dumps(each, ensure_ascii=False).encode(errors="replace"))
        for each in sent
    ]


def _edited() -> Lesson:
    return Lesson.from_document(last_sent(_VIEW).get("lesson"))


def _to_share(page: Page[LessonsSettings]) -> tuple[LessonsSettings, str]:
    with suppress(ValueError):
        if page.settings.shows_editor and (lesson := _edited()).steps:
            about = (
                "This link opens a copy of the lesson in the editor. For a class, play it first."
            )
            return LessonsSettings(lesson.title, lesson.steps, lesson.id), about
    return LessonsSettings(), "This link opens our lessons, and none of your own."


TOPIC = Topic(
    key="lessons",
    title="Lessons",
    settings=LessonsSettings,
    draw=_draw,
    own_work=True,
    to_share=_to_share,
    as_file=lambda settings: lesson_file(settings.lesson),
)
