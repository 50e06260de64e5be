"""Our lessons. Addresses name them by key, and their steps by number, so neither changes."""

from functools import cache

from zviz.course import board_steps as board
from zviz.course import lecture_steps as lecture
from zviz.course import paper_steps as paper
from zviz.course import view_steps as views
from zviz.course.length import minutes_of
from zviz.course.lesson import Lesson
from zviz.files import link

PAPER_KEY = "paper"

_ON_THE_BOARD = (
    *(board.CONFIGURATIONS, board.FIBERS, board.WIDTHS, board.CUTS),
    *(board.SIGN, board.STAR, board.MAP, board.BOUND),
)
_COURSE = (
    *(views.WHY, board.BARS, views.SEARCH),
    *(board.FIBERS, board.WIDTHS, board.CUTS, board.SIGN, board.STAR, board.MAP),
    *(views.IDLE, views.SHUFFLE, views.LINES, views.TRAINED, views.BREAK, views.ENDING),
)
_LECTURE = (
    *(lecture.WHY, lecture.CONFIGURATIONS, lecture.FIBERS, lecture.SELECTION, lecture.CHAIN),
    *(
        lecture.SIGN,
        lecture.STAR,
        lecture.MAP,
        lecture.BOUND,
        lecture.INFINITE,
        lecture.PERCEPTRONS,
    ),
    *(
        lecture.IDLE,
        lecture.COVERAGE,
        lecture.BREAK,
        lecture.SHUFFLE,
        lecture.COUNT,
        lecture.OVERLAP,
    ),
    *(lecture.LINES, lecture.TRAINED, lecture.WIDTHS, lecture.OPEN, lecture.HOMEWORK),
)

OURS = {
    "course": Lesson("The course", _COURSE),
    "lecture": Lesson("A 50-minute lecture", _LECTURE),
    "split": Lesson("The split alone", (*_ON_THE_BOARD, board.ENDING)),
    PAPER_KEY: Lesson("A guide to the paper", tuple(paper.STOPS.values())),
}
ABOUT_OURS = {
    "course": "For a student who has never seen a KL divergence. It takes about "
    f"{minutes_of(OURS['course'])} minutes.",
    "lecture": "For a class that has met the KL before.",
    "split": "For a first look at the result alone, on the paper's example H.1.",
    PAPER_KEY: "For a reader with the paper open. Each of its results has a scene to try it on.",
}
# What the first page offers: a question that a phone has no room for, and the words to press.
INVITATIONS = {
    "course": ("New to this?", f"Start the {minutes_of(OURS['course'])}-minute course"),
    PAPER_KEY: ("", "Follow the paper"),
}


def stops_in(reference: str, lesson: Lesson) -> int:
    """How many stops a lesson counts. Ours close with an ending, but for the guide to the paper."""
    return len(lesson.steps) - (reference in OURS and reference != PAPER_KEY)


@cache
def views_on_the_course() -> frozenset[tuple[str, object]]:
    """The views that the course shows, each as its page and its key, or None for the first."""
    addresses = filter(None, (step.address(answered=True) for step in _COURSE))
    tokens = ((page, query.get(link.PARAMETER)) for page, query in addresses)
    return frozenset((page, token and link.fields_of(token).get("view")) for page, token in tokens)
