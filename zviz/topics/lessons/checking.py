"""What Python finds in a lesson that the editor has sent, and the preview of one step."""

from contextlib import suppress
from functools import lru_cache

from zviz.course.lesson import Lesson, Step
from zviz.kit.lessons import scenes
from zviz.kit.lessons.tasks import SAME_FOR_ALL
from zviz.kit.lessons.words import words_of
from zviz.kit.page.internals import plotly_address
from zviz.kit.page.messages import Fields, Json
from zviz.kit.page.topic import Topics

_HOMEWORK = (
    "In the app this step comes with its whole page, which checks the answer. In the downloaded "
    "web page it is homework: each student gets their own numbers, and no verdict."
)
_OWN_TASK = (
    "This step is an exercise. It is checked in the app and in a room, and in the downloaded web "
    f"page it is homework. {SAME_FOR_ALL} For another board or goal, set it again on Build."
)
_ANSWER_IS_HELD = "A homework page also holds the answer that you wrote, and shows it to anyone."


def check_lesson(sent: Fields, topics: Topics) -> Json:
    """Which steps need a look, and all that the editor shows of the one that is picked.

    The frames of that step's charts come along, but for those that the browser `has`.
    """
    lesson, number, held = (
        Lesson.from_document(sent.get("lesson")),
        sent.get("step"),
        sent.get("has"),
    )
    faulty = [
        bool(step.fault or step.unseen or _has_unset_formula(step) or lesson.clashes_of(at))
        for at, step in enumerate(lesson.steps)
    ]
    if type(number) is not int or not 0 <= number < len(lesson.steps):
        return {"faulty": faulty, "step": None, "frames": {}}
    step = lesson.steps[number]
    made, address = scenes.staged(step, topics), step.address()
    remarks = [*scenes.remarks_on(step, made), *lesson.clashes_of(number)]
    faulty[number] = bool(remarks)
    is_homework = address and topics[address.page].as_task and step.names_nothing()
    notes = [_OWN_TASK] if step.task else [_HOMEWORK] if is_homework else []
    entry = scenes.outline_of("", Lesson(steps=(step,)))["stops"][0]
    found = {
        "preview": {"stop": entry, "scene": made.scene, "plotly": plotly_address()},
        "remarks": [f"This step {remark}" for remark in remarks],
        "notes": [*notes, _ANSWER_IS_HELD] if notes and step.asks else notes,
        "plain": step.plain,
        "parts": [_parts(step, topics, answered=answered) for answered in (False, True)],
    }
    lacked = {k: v for k, v in made.frames.items() if not (isinstance(held, list) and k in held)}
    return {"faulty": faulty, "step": found, "frames": lacked}


@lru_cache(maxsize=512)
def _has_unset_formula(step: Step) -> bool:
    return bool(words_of(step)[1])


def _parts(step: Step, topics: Topics, *, answered: bool) -> Json | None:
    """The parts that a step's view offers, and those that it shows. None if it has no view."""
    with suppress(ValueError):
        if address := step.address(answered=answered):
            settings, named = scenes.settings_at(address, topics), step.named(answered=answered)
            offers, usual = scenes.offers_of(topics[address.page], settings)
            shown = scenes.shown_of(offers, usual, named)
            unknown = bool(scenes.unknown_names(named, shown))
            return {"offers": offers, "shown": shown, "unknown": unknown}
    return None
