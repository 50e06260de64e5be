"""Our lessons. Addresses name them by key, so keys never change."""

from functools import cache

from zviz.course.board_steps import five_minutes
from zviz.course.lecture import lecture
from zviz.course.lesson import Lesson
from zviz.course.path import course
from zviz.files import link

OURS = {"course": course, "lecture": lecture, "split": five_minutes}


@cache
def our_lesson(key: str, unit: str = "nats") -> Lesson:
    return OURS[key](unit)


@cache
def views_on_the_course() -> frozenset[tuple[str, object]]:
    """Each as its page and its key, which is None for the page's opening view."""
    addresses = (step.address() for step in our_lesson("course").steps)
    tokens = ((page, query.get(link.PARAMETER)) for page, query in addresses)
    return frozenset((page, token and link.fields_of(token).get("view")) for page, token in tokens)
