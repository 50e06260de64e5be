"""What a student hands in: the homework page's JSON, or the page from Download my work."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from html import unescape
from typing import Any, NamedTuple

from zviz.course import lesson
from zviz.course.address import address_of
from zviz.course.exercise import SEEDS
from zviz.course.task import IDS, Task
from zviz.fields import checked_prose, whole
from zviz.files import link
from zviz.files.document import read_document, read_json
from zviz.files.encoding import decoded
from zviz.text import quoted
from zviz.topics.exercises.problems import EXERCISES, problems
from zviz.topics.exercises.settings import MAX_NAME_LENGTH, MAX_SEED, Attempt, ExerciseSettings

FORMAT = "zviz-homework"
VERSION = 2
MAX_BYTES = 256 << 10

_LINK = re.compile(r"""href=["']([^"'<>]*/Exercises\?[^"'<>]*)""")
_NO_HAND_IN = "It is no hand-in from zviz."
_WHAT_TO_SEND = "Ask for the file that “Download my hand-in” gives."


class OwnAnswer(NamedTuple):
    """An answer to one of a lecturer's own exercises."""

    title: str
    task: Task | None  # as the hand-in has it, or None where that is damaged
    given: dict[str, Any]


@dataclass(frozen=True)
class HandIn:
    name: str
    seed: int
    attempts: dict[int, Attempt]  # for each of its tasks, by exercise from 0
    remark: str = ""
    lesson: str = ""  # the title and the id of the homework that it comes from
    lesson_id: str = ""
    own: dict[int, OwnAnswer] = field(default_factory=dict)  # by the task's id


def read_hand_in(data: bytes) -> HandIn:
    """Read a hand-in's name, seed and answers. Any verdict in it is ignored."""
    try:
        text = decoded(data)[0].strip()
    except ValueError:
        raise ValueError(_NO_HAND_IN) from None
    if not text:
        raise ValueError("It is empty.")
    if text.startswith("{"):
        document = read_json(text)
        if document.get("format") == lesson.FORMAT:
            raise ValueError("It is a lesson's file, and no hand-in.")
        return _from_homework(read_document(document, FORMAT, VERSION, "hand-in"))
    if 'id="snapshot"' in text:
        raise ValueError(
            f"It is a copy of the lesson's page, which holds no answers. {_WHAT_TO_SEND}"
        )
    if "<title>Work: the split" not in text:
        raise ValueError(_NO_HAND_IN)
    if not (found := _LINK.search(text)):
        raise ValueError("It lacks the link that holds its answers, so they cannot be judged.")
    query = address_of(unescape(found[1])).query
    token = query.get(link.PARAMETER)
    work = link.decode(token, "exercises", ExerciseSettings) if token else ExerciseSettings()
    work = work.under_shortcut(query)
    pairs = enumerate(zip(work.attempts, problems(work.seed), strict=True))
    return HandIn(work.name, work.seed, {at: a or Attempt(p.start) for at, (a, p) in pairs})


def _from_homework(document: dict[str, Any]) -> HandIn:
    name = checked_prose(document.get("name", ""), "Its name", MAX_NAME_LENGTH)
    seed, answers = whole(document.get("seed"), "Its seed", 0, MAX_SEED), document.get("answers")
    if not isinstance(answers, list) or not answers or any(type(a) is not dict for a in answers):
        raise ValueError("It lacks its list of answers.")
    attempts: dict[int, Attempt] = {}
    remarks = [] if seed in SEEDS else ["No homework page gives out its seed."]
    own = [answer for answer in answers if "task" in answer]
    if len(own) > lesson.MAX_STEPS:
        raise ValueError(f"It has more exercises than a lesson's {lesson.MAX_STEPS} steps.")
    for answer in (each for each in answers if "task" not in each):
        number = whole(answer.get("exercise"), "An exercise's number", 1, len(EXERCISES))
        if number - 1 in attempts:
            raise ValueError(f"It answers exercise {number} twice.")
        start = problems(seed)[number - 1].start
        try:
            typed = answer.get("typed") or ""
            # One answer counts, so a board cannot stand behind a claim that there is none.
            attempt = Attempt((not typed and answer.get("scenario")) or start, typed)
        except ValueError:
            attempt = Attempt(start)
            remarks.append(f"Its answer to exercise {number} is damaged.")
        attempts[number - 1] = attempt
    title, lesson_id = (
        checked_prose(document.get(key) or "", f"Its {key}", lesson.MAX_TITLE)
        for key in ("lesson", "lesson_id")
    )
    return HandIn(name, seed, attempts, " ".join(remarks), title, lesson_id, _own_answers(own))


def _own_answers(answers: list[dict[str, Any]]) -> dict[int, OwnAnswer]:
    found: dict[int, OwnAnswer] = {}
    for answer in answers:
        number = whole(answer.get("exercise"), "An exercise's id", IDS[0], IDS[-1])
        title = checked_prose(answer.get("title") or "", "An exercise's title", lesson.MAX_TITLE)
        if number in found:
            raise ValueError(f"It answers the exercise {quoted(title)} twice.")
        found[number] = OwnAnswer(title, None, answer)
        with suppress(ValueError):
            found[number] = OwnAnswer(
                title, replace(Task.from_json(answer["task"]), id=number), answer
            )
    return found
