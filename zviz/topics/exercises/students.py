"""The worksheets that this browser keeps: for each student, a name and their work on each seed."""

import secrets
import time
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from zviz.files.document import read_json
from zviz.kit.store.kept import kept
from zviz.topics.exercises.problems import problems
from zviz.topics.exercises.settings import Attempt, ExerciseSettings

_STUDENTS, _AT_WORK = "students/", "tab/student"
FIRST = "1"  # known before there is any work, so that drafts can already belong to them
_LONGEST_ATTEMPT = 5_000


def students() -> list[str]:
    kept().need(_STUDENTS, _AT_WORK)
    return sorted({key.split("/")[1] for key in kept().entries if key.startswith(_STUDENTS)})


def at_work() -> str | None:
    """The one in this tab. None until they have said who they are, or have begun."""
    students()
    student = kept().read(_AT_WORK)
    return student if isinstance(student, str) else None


def sit_down(student: str | None) -> None:
    kept().write(_AT_WORK, student)


def begin() -> str:
    sit_down(student := f"{int(time.time()):x}{secrets.token_hex(2)}" if students() else FIRST)
    kept().write(f"{_STUDENTS}{student}/name", "")  # so that they can come back to a mere draft
    return student


def seeds_of(student: str) -> list[int]:
    paths = (key.split("/") for key in kept().entries if key.startswith(f"{_STUDENTS}{student}/"))
    return sorted({int(path[2]) for path in paths if path[2].isdecimal() and len(path[2]) < 10})


def with_work_of(student: str, bare: ExerciseSettings) -> ExerciseSettings:
    """Each part is checked as a link is. One that fails stays in the browser, and is not shown."""
    texts = (
        kept().entries.get(_key(student, bare.seed, at), "") for at in range(len(bare.attempts))
    )
    attempts = [_attempt(text) if 0 < len(text) < _LONGEST_ATTEMPT else None for text in texts]
    current, attempts[bare.exercise] = attempts[bare.exercise], None
    worked = replace(bare, **vars(current) if current else {}, set_aside=tuple(attempts))
    with suppress(ValueError):
        return replace(worked, name=kept().read(f"{_STUDENTS}{student}/name") or "")
    return worked


def store_work(student: str, before: ExerciseSettings, work: ExerciseSettings) -> None:
    """Exercise by exercise, so that two tabs do not undo each other."""
    pairs = zip(problems(work.seed), before.attempts, work.attempts, strict=True)
    for at, (problem, old, new) in enumerate(pairs):
        if new != old:
            is_work = new is not None and new != Attempt(problem.start)
            kept().write(_key(student, work.seed, at), new.to_json() if new and is_work else None)
    if work.name != before.name:
        kept().write(f"{_STUDENTS}{student}/name", work.name)


def _key(student: str, seed: int, exercise: int) -> str:
    return f"{_STUDENTS}{student}/{seed}/{exercise + 1}"


@lru_cache(maxsize=2048)
def _attempt(text: str) -> Attempt | None:
    with suppress(ValueError):
        return Attempt.from_json(read_json(text))
    return None


class Worksheets:
    """A link that holds work of its own, as a hand-in does, shows that and leaves these alone."""

    def added_to(self, linked: ExerciseSettings) -> ExerciseSettings:
        student = at_work()
        return with_work_of(student, linked) if student and not linked.is_personal else linked

    def kept_from(self, linked: ExerciseSettings, changed: ExerciseSettings) -> ExerciseSettings:
        if linked.is_personal or changed.seed != linked.seed:
            return changed
        if student := at_work() or (changed.is_personal and begin()):
            store_work(student, with_work_of(student, linked), changed)
        return changed.for_a_class()
