"""The Lessons page: our course and lecture, and a lesson of the visitor's own."""

from zviz import work
from zviz.course.lesson import Lesson
from zviz.kit.page.downloads import downloads
from zviz.kit.page.shell import credit, open_page
from zviz.topics.lessons.editor import lesson_file, own_lesson
from zviz.topics.lessons.shelf import our_lessons


def export(reference: str, lesson: Lesson, listener: work.Listener) -> tuple[bytes, list[str]]:
    from zviz.offline.export import web_page  # it loads every topic

    return web_page(reference, lesson, listener)


page = open_page(
    "lessons",
    Lesson,
    title="Lessons",
    lead="A lesson steps through the pages, with a question for each picture. As a web page it is "
    "one file that plays from a disk or any static host, with no network.",
    instead_of_link=lambda lesson: downloads("share", [lesson_file(lesson)]),
)
our_lessons(page, export)
own_lesson(page, export)
credit()
