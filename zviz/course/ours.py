"""Our lessons. Addresses name them by key, and their steps by number, so neither changes."""

from functools import cache

from zviz.course import board_steps as board
from zviz.course import lecture_steps as lecture
from zviz.course import view_steps as views
from zviz.course.lesson import Lesson
from zviz.files import link

_ON_THE_BOARD = (
    *(board.CONFIGURATIONS, board.FIBERS, board.WIDTHS, board.CHAIN),
    *(board.SIGN, board.STAR, board.MAP, board.BOUND),
)
_COURSE = (
    *(views.WHY, board.BARS, views.SEARCH),
    *(board.FIBERS, board.WIDTHS, board.CUTS, board.SIGN, board.STAR, board.MAP),
    *(views.IDLE, views.SHUFFLE, views.LINES, views.TRAINED, views.BREAK, views.ENDING),
)
_LECTURE = (
    views.WHY,
    *(lecture.CLASS_STAR if step is board.STAR else step for step in _ON_THE_BOARD),
    *(lecture.INFINITE, lecture.PERCEPTRONS),
    *(views.IDLE, lecture.COVERAGE, views.BREAK, views.SHUFFLE, lecture.COUNT, lecture.OVERLAP),
    *(views.LINES, views.TRAINED, lecture.WIDTHS, lecture.OPEN, lecture.HOMEWORK),
)

OURS = {
    "course": Lesson("The course", _COURSE),
    "lecture": Lesson("A 50-minute lecture", _LECTURE),
    "split": Lesson("The split in five minutes", (*_ON_THE_BOARD, board.ENDING)),
}


@cache
def views_on_the_course() -> frozenset[tuple[str, object]]:
    """The views that the course shows, each as its page and its key, or None for the first."""
    addresses = filter(None, (step.address() for step in _COURSE))
    tokens = ((page, query.get(link.PARAMETER)) for page, query in addresses)
    return frozenset((page, token and link.fields_of(token).get("view")) for page, token in tokens)
