"""What web/player/player.js is told of a lesson, in the app and in the exported page."""

from zviz.course.lesson import Lesson
from zviz.course.ours import OURS, our_lesson
from zviz.kit.page.messages import Json, Outline
from zviz.text import UNITS


def outline_of(reference: str, lesson: Lesson) -> Outline:
    stops = [{"title": step.title, "asks": step.asks} for step in lesson.steps]
    return {
        "reference": reference,
        "title": lesson.title,
        "ours": reference in OURS,
        "stops": stops,
    }


def words_of(reference: str, lesson: Lesson, number: int) -> dict[str, Json]:
    """Ours come in both units, so that the words change with the numbers."""
    versions = {
        unit: our_lesson(reference, unit) if reference in OURS else lesson for unit in UNITS
    }
    spoken = ("text", "question", "answer", "options", "right", "moral", "lasting")
    return {
        unit: {name: getattr(each.steps[number], name) for name in spoken}
        for unit, each in versions.items()
    }
