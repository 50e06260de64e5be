"""“Set as exercise”: what Python says of the form that web/editor/set_exercise.js shows."""

import math
from collections.abc import Mapping
from typing import Any

import streamlit as st

from zviz.course.exercise import NATS_TOLERANCE
from zviz.course.goals import NUMBERS, RELATIONS, number_of
from zviz.course.lesson import MAX_TITLE
from zviz.course.task import CHANGES, MAX_CONDITIONS, OF_A_FIBER, Task
from zviz.kit.lessons.collect import LIMITS
from zviz.kit.lessons.tasks import SAME_FOR_ALL, picture_of_task
from zviz.kit.page.documents import mount_editor
from zviz.kit.page.messages import Fields, Json
from zviz.kit.page.topic import Page
from zviz.space.scenario import BOARD_CONFIGURATIONS, Scenario
from zviz.text import parse_number, quoted, short
from zviz.topics.build.settings import BuildSettings

_LARGEST_FORM = 128 << 10
_HALF_A_DIGIT = 0.0005  # so that a number which shows as its limit counts
_TITLES = {
    "posterior": "Find a posterior",
    "cuts": "Move the cuts",
    "widths": "Move the widths",
    "prior": "Find a prior",
    "behaviors": "Find a map",
}


@st.fragment
def set_as_exercise(page: Page[BuildSettings]) -> None:
    def check(sent: Fields) -> Json:
        return check_form(sent) if sent.get("form") else opening_for(page.settings)

    mount_editor("setter", {"limits": LIMITS}, check, largest=_LARGEST_FORM, stretches=False)


def opening_for(settings: BuildSettings) -> Json:
    """The board on show, the form's menus, and a task that works as it stands."""
    if (size := len(settings.finite_space)) > BOARD_CONFIGURATIONS:
        raise ValueError(
            f"An exercise's board has up to {BOARD_CONFIGURATIONS} configurations, and this space "
            f"has {size:,}."
        )
    board = settings.shown
    has_risks = len(board.risks) == len(board.fiber_labels)
    numbers = {name: label for name, label in NUMBERS.items() if name != "risk" or has_risks}
    of_fibers = {
        f"{find} {label}": f"{words} {quoted(label)}"
        for find, words in OF_A_FIBER.items()
        for label in board.fiber_labels
    }
    selection, realization = (number_of(board, name) for name in ("selection", "realization"))
    can_be_lowered = realization > 0.02 and not Task(board).is_crowded
    if can_be_lowered:
        goal = "realization", "at most", max(0.01, min(realization, 1) / 4)
    else:
        goal = "total", "at least", min(board.split.total, 9) + 0.1
    is_worth_finding = 2 * NATS_TOLERANCE < selection < math.inf
    form = {
        "kind": "goal" if can_be_lowered else "number",
        "change": "cuts" if can_be_lowered else "posterior",
        "conditions": [{"number": goal[0], "relation": goal[1], "value": short(goal[2], 2)}],
        "find": "selection" if is_worth_finding else next(iter(of_fibers)),
        "tolerance": str(NATS_TOLERANCE),
    }
    star = board.split.symmetrized
    solved = {"posterior": star.tolist()} if can_be_lowered and star is not None else None
    sent = {"board": board.to_json(), "form": form, "solution": solved and board.to_json() | solved}
    menus = {
        "change": {name: label for name, (label, _) in CHANGES.items()},
        "number": numbers,
        "relation": dict(zip(RELATIONS, RELATIONS, strict=True)),
        "find": numbers | of_fibers,
    }
    opening = {"sent": sent, "menus": menus, "most": MAX_CONDITIONS, "caveat": SAME_FOR_ALL}
    return {**check_form(sent), "opening": opening}


def check_form(sent: Mapping[str, Any]) -> Json:
    """The task's picture and what to `say` of it. The `task` itself comes once it may be added."""
    try:
        task = Task.drafted({**_asked_in(sent["form"]), "board": sent.get("board")})
    except (AttributeError, KeyError, TypeError):
        raise ValueError(
            "The page sent a form that this server does not know. Reload it."
        ) from None
    title = task.sought[:MAX_TITLE] if task.find else _TITLES[task.change]
    found = {"picture": picture_of_task(task), "title": title[0].upper() + title[1:]}
    if task.flaw:
        return {**found, "say": task.flaw, "isFlawed": True}
    if task.find:
        hidden = f"The answer is {task.exercise.key}. This step does not show it."
        return {**found, "say": hidden, "task": task.to_json()}
    solution: Scenario = task.answer_in({"scenario": sent.get("solution")})[0]
    if objection := task.exercise.objection(solution, ""):
        return {**found, "say": f"Solve it once here, to show that it can be done. {objection}"}
    proven = "✓ This board solves it. Students never see it, and start from the one on Build."
    return {**found, "say": proven, "task": task.to_json()}


def _asked_in(form: Mapping[str, Any]) -> dict[str, Any]:
    def typed(text: str, what: str) -> float:
        if not text.strip():
            raise ValueError(f"Type {what}.")
        return parse_number(text)

    def condition(given: Mapping[str, str]) -> dict[str, Any]:
        is_equal = given["relation"] == "equal to"
        tolerance = typed(given["tolerance"], "a tolerance") if is_equal else _HALF_A_DIGIT
        value = typed(given["value"], f"a value for {NUMBERS[given['number']]}")
        if not is_equal and 0 < value < 2 * _HALF_A_DIGIT:
            raise ValueError("The board shows three decimals, so a limit is 0, or at least 0.001.")
        return {**given, "value": value, "tolerance": tolerance}

    if form["kind"] == "goal":
        return {"change": form["change"], "conditions": list(map(condition, form["conditions"]))}
    find, _, fiber = form["find"].partition(" ")
    return {"find": find, "fiber": fiber, "tolerance": typed(form["tolerance"], "a tolerance")}
