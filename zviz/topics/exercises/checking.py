"""What Python finds in a worksheet that the browser has sent."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from zviz.course.exercise import IMPOSSIBLE, Exercise
from zviz.fields import whole
from zviz.kit.page.downloads import delivery_of
from zviz.kit.page.messages import Fields, Json
from zviz.text import file_stem
from zviz.topics.exercises import printing
from zviz.topics.exercises.problems import problems
from zviz.topics.exercises.settings import MAX_SEED, Attempt, ExerciseSettings


def check_worksheet(sent: Fields, route: str) -> Json:
    """A finding for each exercise, and the page to hand in if it was asked for.

    `route` is the address of the Exercises page, for the link in that hand-in.
    """
    tasks = problems(seed := whole(sent.get("seed"), "The seed", 0, MAX_SEED))
    answers = sent.get("answers")
    if not isinstance(answers, list) or len(answers) != len(tasks):
        raise ValueError("The page sent a worksheet that this server does not know. Reload it.")
    attempts = list(map(_attempt, tasks, answers))
    found: dict[str, object] = {"findings": list(map(_finding, tasks, attempts))}
    if sent.get("file"):
        name: Any = sent.get("name")
        pairs = list(zip(tasks, attempts, strict=True))[1:]
        others = (None if each == Attempt(task.start) else each for task, each in pairs)
        work = ExerciseSettings(
            **vars(attempts[0]), seed=seed, set_aside=(None, *others), name=name
        )
        stem = file_stem(f"zviz work {work.name}")
        found["file"] = delivery_of(f"{stem}.html", printing.work(work, route))
    return found


def worksheet_in(work: ExerciseSettings) -> Json:
    """Turn the work that a link holds into a worksheet, as the browser keeps one."""

    def answer(number: int, task: Exercise, attempt: Attempt) -> Json:
        is_ticked = not task.wants_typing and bool(task.stated(attempt.scenario, attempt.typed))
        is_moved = not task.wants_typing and attempt.scenario != task.start
        given = {
            "id": str(number),
            "typed": attempt.typed if task.wants_typing else "",
            "scenario": attempt.scenario.to_json() if is_moved else None,
            "impossible": is_ticked,
            "checked": attempt.checked,
        }
        return {part: value for part, value in given.items() if value}

    pairs = enumerate(zip(problems(work.seed), work.attempts, strict=True), 1)
    answers = [answer(at, task, attempt or Attempt(task.start)) for at, (task, attempt) in pairs]
    return {"name": work.name, "answers": answers}


def _attempt(task: Exercise, answer: object) -> Attempt:
    """Read one answer of a worksheet. A damaged one counts as none, and spoils no other."""
    with suppress(ValueError):
        if isinstance(answer, Mapping):
            return Attempt.from_json({"scenario": task.start, **answer})
    return Attempt(task.start)


def _finding(task: Exercise, attempt: Attempt) -> Json:
    board, typed = attempt.scenario, attempt.typed
    objection = task.objection(board, typed)
    return {
        "solved": objection is None,
        "verdict": f"Not yet. {objection}" if objection else f"✓ Solved. {task.explanation}",
        "reading": task.read_as(typed),
        "overtaken": typed == IMPOSSIBLE and not task.stated(board, typed),
        "board": task.shown(board, typed).to_json() if task.under_formula else None,
    }
