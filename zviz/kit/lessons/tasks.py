"""A lecturer's own exercise as the browser shows it, in a scene or as homework."""

from typing import Any

from zviz.course.exercise import SEEDS
from zviz.course.lesson import Step
from zviz.course.task import Task
from zviz.kit.board.payload import board_payload
from zviz.kit.board.settings import TERMS, VEILS, BoardSettings
from zviz.kit.page.messages import Json, Picture, Shows

SAME_FOR_ALL = (
    "Every student gets the same numbers, and the public app can work out any board. So this suits "
    "practice better than a test."
)

_CONTROLS = {
    "posterior": ["widths", "cuts"],
    "cuts": ["cuts"],
    "widths": ["widths"],
    "prior": ["widths", "cuts", "prior"],
    "behaviors": ["regroup"],
}


def _shows(task: Task) -> Shows:
    if task.find:
        pictures = ["prior", "posterior"] if task.shows_its_board else []
        return {"controls": [], "pictures": pictures, "numbers": []}
    return {
        "controls": _CONTROLS[task.change],
        "pictures": ["map"] if task.change == "behaviors" else ["prior", "posterior"],
        "numbers": [*TERMS, *(["risk"] if task.uses_risk else [])],
    }


def picture_of_task(task: Task) -> Picture:
    shows, on_prior = _shows(task), task.change == "prior"
    settings = BoardSettings(task.board, editing="prior" if on_prior else "posterior")
    payload = board_payload(
        settings,
        home=settings,
        epoch="",
        edit_prior=on_prior,
        offer_symmetrize=False,
        frozen=bool(task.find),
        regroups=task.change == "behaviors",
        veiled=(*VEILS, "risk") if task.find else (),
    )
    payload["options"].update({"presenting": False, "onlyPrior": on_prior, "conceals": True})
    asked = {
        "id": task.id,
        "statement": task.statement,
        "answer": "number" if task.find else task.exercise.edits,
        "start": task.board.to_json(),
        "usesRisk": task.uses_risk,
    }
    return Picture(
        kind="board" if shows["pictures"] else "",
        payload=payload,
        caption="",
        shows=shows,
        page="",
        state={},
        away=False,
        quotes=(),
        task=asked,
    )


def as_homework(step: Step, task: Task) -> Json:
    """The task in the form of our own, for web/worksheet/. A hand-in carries what is its `own`."""
    picture: Any = picture_of_task(task)
    return {
        "exercise": task.id,
        "hint": "",
        "answer": picture["task"]["answer"],
        "options": {**picture["payload"]["options"], "shows": picture["shows"]},
        "unit": "nats",
        "variants": dict.fromkeys(SEEDS),
        "forAll": {"words": task.statement, "start": task.board.to_json()},
        "own": {"title": step.title, "task": task.to_json()},
    }
