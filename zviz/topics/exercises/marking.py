"""Judges every answer in a class's hand-ins. A bad file stops nothing."""

import hashlib
from collections.abc import Iterable

from zviz import work
from zviz.course.lesson import Lesson
from zviz.files.archive import Member, Unpacker
from zviz.text import quoted
from zviz.topics.exercises import hand_ins
from zviz.topics.exercises.hand_ins import OwnAnswer
from zviz.topics.exercises.marked import (
    NOT_SET,
    SOLVED,
    UNSOLVED,
    Marked,
    doubt_with_key,
)
from zviz.topics.exercises.own_tasks import (
    REJECTED,
    UNDECIDED,
    OwnTask,
)
from zviz.topics.exercises.problems import problems

_LONGEST_PATH = 300


def marks_of(files: Iterable[tuple[str, bytes]], lesson: Lesson | None = None) -> list[Marked]:
    """Mark files, each given as its name and the bytes of a hand-in or of a zip.

    A `lesson`'s own exercises take the place of those that the hand-ins carry.
    """
    unpacker = Unpacker(hand_ins.MAX_BYTES)
    members = [member for name, data in files for member in unpacker.members(name, data)]
    return [_mark(member, lesson) for member in members]


def _mark(member: Member, lesson: Lesson | None) -> Marked:
    work.report()
    file = member.path
    if len(file) > _LONGEST_PATH:
        file = f"{file[: _LONGEST_PATH - 60]}…{file[-59:]}"
    file = file.encode(errors="replace").decode()
    try:
        if member.fault:
            raise ValueError(member.fault)
        hand_in = hand_ins.read_hand_in(member.data)
    except ValueError as error:
        return Marked(file, remark=f"Not marked. {str(error).encode(errors='replace').decode()}")
    ours, remarks, own = problems(hand_in.seed), [hand_in.remark], []
    # For each task, by its number: the exercise, and the board and the text that answer it.
    answers = {
        at + 1: (ours[at], a.scenario, a.typed) for at, a in sorted(hand_in.attempts.items())
    }
    carried = _overridden(hand_in.own, lesson, remarks) if lesson else hand_in.own
    for number, (title, task, given) in carried.items():
        if not task:
            remarks.append(f"Its exercise {quoted(title)} is damaged, and counts as 0.")
            own.append(OwnTask(number, title, "", "", standing=REJECTED))
            continue
        try:
            board, typed = task.answer_in(given)
        except ValueError:
            board, typed = task.board, ""
            remarks.append(f"Its answer to exercise {quoted(title)} is damaged.")
        answers[number] = task.exercise, board, typed
        own.append(
            OwnTask(number, title, task.code, task.statement, doubt_with_key(task.exercise, typed))
        )

    def sign_of(number: int) -> str:
        if number not in answers:
            return UNSOLVED if number in carried else NOT_SET
        problem, board, typed = answers[number]
        if problem.objection(board, typed) is None:
            return SOLVED
        return UNDECIDED if problem.doubt_about(typed) else UNSOLVED

    signs = {number: sign_of(number) for number in (*range(1, len(ours) + 1), *carried)}
    made = [(n - 1, b, typed) for n, (p, b, typed) in answers.items() if typed or b != p.start]
    digest = hashlib.blake2b(repr((hand_in.seed, made)).encode(), digest_size=8).hexdigest()
    return Marked(
        file,
        hand_in.name.strip(),
        str(hand_in.seed),
        "".join(signs.values()),
        digest if made else "",
        " ".join(filter(None, remarks)),
        hand_in.lesson,
        hand_in.lesson_id,
        [typed for number, (*_, typed) in answers.items() if signs[number] == UNDECIDED],
        own,
    )


def _overridden(
    carried: dict[int, OwnAnswer], lesson: Lesson, remarks: list[str]
) -> dict[int, OwnAnswer]:
    """A hand-in's answers to the lesson's own tasks. `remarks` gets a sentence for each change."""
    tasks, answers = lesson.tasks, {}
    for number, (step, task) in tasks.items():
        _, own, given = carried.get(number, OwnAnswer("", None, {}))
        answers[number] = OwnAnswer(step.title, task, given)
        named = f"exercise {quoted(step.title)}"
        if number not in carried:
            remarks.append(f"It lacks the {named}, which counts as 0.")
        elif not own or own.code != task.code:
            remarks.append(f"Its {named} differs from yours, so its answer is judged by yours.")
    others = (quoted(each.title) for number, each in carried.items() if number not in tasks)
    remarks += [f"Its exercise {title} is not in your lesson, and is left out." for title in others]
    return answers
