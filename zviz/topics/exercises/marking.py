"""Marks for a class's hand-ins. Every answer is judged here, and a bad file stops nothing."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from zviz import work
from zviz.course.exercise import Exercise
from zviz.course.lesson import Lesson
from zviz.course.task import MAX_ANSWER_LENGTH
from zviz.files.archive import Member, Unpacker
from zviz.files.spreadsheet import csv_bytes, guarded
from zviz.text import first_few, quoted
from zviz.topics.exercises import hand_ins
from zviz.topics.exercises.hand_ins import OwnAnswer
from zviz.topics.exercises.own_tasks import (
    ACCEPTED,
    REJECTED,
    UNDECIDED,
    OwnTask,
    codes_of_the_class,
    difference,
)
from zviz.topics.exercises.problems import EXERCISES, problems
from zviz.topics.exercises.senders import account_in, spelled_alike

SOLVED, UNSOLVED, NOT_SET = "1", "0", "-"
_LONGEST_PATH = 300
_SEED_AND_SIGNS = re.compile(f" |[0-9]{{1,9}} [-10?AR]{{{len(EXERCISES)},}}")


class Marked(NamedTuple):
    """The marks of one file. The page keeps it in the tab's storage, as a list."""

    file: str
    name: str = ""
    seed: str = ""
    results: str = ""  # a sign for each of its `numbers`, or none if it could not be marked
    answers: str = ""  # a digest of them and the seed, if there are any
    remark: str = ""
    lesson: str = ""  # its title
    lesson_id: str = ""
    doubtful: Sequence[str] = ()  # the typed answers that the lecturer judges, in order
    own: Sequence[OwnTask] = ()

    @classmethod
    def from_json(cls, row: Any) -> "Marked | None":
        """Read a stored row, or return None if it is damaged. Older rows end after the remark."""
        with suppress(TypeError):
            *texts, doubtful, own = cls(*row)
            mark = cls(*row)._replace(own=[OwnTask(*each) for each in own])
            if (
                {type(each) for each in (*texts, *doubtful)} == {str}
                and _SEED_AND_SIGNS.fullmatch(f"{mark.seed} {mark.results}")
                and all(each.is_well_formed for each in mark.own)
                and len(mark.results) == (len(mark.numbers) if mark.results else len(own))
                and len(doubtful) == len(mark.judged_by_hand)
                and all(len(typed) <= MAX_ANSWER_LENGTH for typed in doubtful)
            ):
                return mark
        return None

    @property
    def numbers(self) -> list[int]:
        """Those of all our exercises, and then the ids of the lecturer's own that it has."""
        return [*range(1, len(EXERCISES) + 1), *(each.number for each in self.own)]

    def sign_at(self, number: int) -> str:
        return self.results[self.numbers.index(number)]

    def _signed(self, *signs: str) -> list[int]:
        return [n for n, sign in zip(self.numbers, self.results, strict=False) if sign in signs]

    @property
    def tasks(self) -> frozenset[int]:
        return frozenset(self._signed(UNSOLVED, SOLVED, UNDECIDED, ACCEPTED, REJECTED))

    @property
    def solved(self) -> list[int]:
        withheld = {each.number for each in self.own if not each.counts}
        return [number for number in self._signed(SOLVED, ACCEPTED) if number not in withheld]

    @property
    def waiting(self) -> list[int]:
        """Its tasks that go unmarked, as they are not the class's."""
        return [each.number for each in self.own if each.standing == UNDECIDED]

    @property
    def judged_by_hand(self) -> list[int]:
        return self._signed(UNDECIDED, ACCEPTED, REJECTED)

    @property
    def undecided(self) -> list[int]:
        return self._signed(UNDECIDED)

    @property
    def account(self) -> str:
        return account_in(self.file)

    @property
    def path_in_zip(self) -> str:
        return re.split(r"(?i)\.zip/", self.file, maxsplit=1)[-1]

    @property
    def student(self) -> str:
        """A text that tells students apart: the account, or else the name. It may be empty."""
        return self.account or spelled_alike(self.name)

    def decided(self, number: int, sign: str) -> "Marked":
        if number not in self.judged_by_hand:
            return self
        at = self.numbers.index(number)
        return self._replace(results=self.results[:at] + sign + self.results[at + 1 :])

    def with_standing(self, code: str, standing: str) -> "Marked":
        """These marks once the lecturer has accepted or rejected the task with that code."""
        own = [each._replace(standing=standing) if each.code == code else each for each in self.own]
        return self._replace(own=own)

    def name_of(self, number: int) -> str:
        titles = {each.number: quoted(each.title) for each in self.own}
        return f"exercise {titles.get(number, number)}"

    def doubt_about(self, number: int, typed: str) -> str:
        """Why the lecturer should judge this typed answer, and the key to judge it by."""
        if number > len(EXERCISES):
            return next(each.doubt for each in self.own if each.number == number)
        return _doubt(problems(int(self.seed))[number - 1], typed)


def _doubt(problem: Exercise, typed: str) -> str:
    doubt = problem.doubt_about(typed)
    return doubt and f"{doubt} The key has {problem.key}."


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
        doubt, standing = _doubt(task.exercise, typed), ACCEPTED if lesson else ""
        own.append(OwnTask(number, title, task.code, task.statement, doubt, standing))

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
        if not own or own.code != task.code:
            change = "changed" if number in carried else "no"
            remarks.append(f"It has {change} exercise {quoted(step.title)}, so yours is used.")
    others = (quoted(each.title) for number, each in carried.items() if number not in tasks)
    remarks += [f"Its exercise {title} is not in your lesson, and is left out." for title in others]
    return answers


def among_the_class(marks: Sequence[Marked]) -> list[Marked]:
    """The marks, with each task that most students do not have waiting for the lecturer."""
    students = defaultdict[object, list[OwnTask]](list)
    for at, mark in enumerate(marks):
        if mark.results:
            students[mark.student or at] += mark.own
    usual = codes_of_the_class(list(students.values()))

    def placed(task: OwnTask) -> OwnTask:
        is_judged = task.standing in (ACCEPTED, REJECTED)
        standing = "" if (task.number, task.code) in usual else UNDECIDED
        return task if is_judged else task._replace(standing=standing)

    return [mark._replace(own=list(map(placed, mark.own))) for mark in marks]


def usual_tasks(marks: Sequence[Marked]) -> dict[int, OwnTask]:
    """For each id, the class's version of a lecturer's task, or else the commonest."""
    held = Counter(each._replace(doubt="") for mark in marks for each in mark.own)
    return {each.number: each for each in sorted(held, key=lambda t: (not t.standing, held[t]))}


def notes_on(marks: Sequence[Marked]) -> list[str]:
    """A note to the lecturer for each mark, which is empty if there is nothing to say."""
    marked = [mark for mark in marks if mark.results]
    sets = Counter(mark.tasks for mark in marked)
    # In a tie the larger set wins, as no one gains by adding a task that they cannot do.
    usual = max(sets, key=lambda tasks: (sets[tasks], len(tasks)), default=frozenset[int]())
    lessons = Counter((mark.lesson, mark.lesson_id) for mark in marked if mark.lesson)
    usual_lesson = max(lessons, key=lessons.__getitem__, default=("", ""))
    own = usual_tasks(marks)
    accounts, names, copies = (defaultdict[str, list[Marked]](list) for _ in range(3))
    for mark in marked:
        accounts[mark.account].append(mark)
        names[spelled_alike(mark.name)].append(mark)
        copies[mark.answers].append(mark)

    def note(mark: Marked) -> str:
        remarks = [mark.remark]
        if mark.results:
            same_account = accounts[mark.account] if mark.account else []
            same_name = names[spelled_alike(mark.name)] if mark.name else []
            remarks += [
                *_on_answers(mark),
                *(
                    f"Its {mark.name_of(each.number)} goes unmarked until you accept it, by its "
                    f"code {each.code}. {difference(each, own)}"
                    for each in mark.own
                    if each.standing == UNDECIDED
                ),
                "" if mark.name else "It carries no name.",
                _on_duplicates(mark, same_account, same_name),
                _on_copies(mark, copies[mark.answers] if mark.answers else []),
                _on_lesson(mark, *usual_lesson),
                _on_tasks(mark, usual, own),
            ]
        return f"{mark.file}: {' '.join(filter(None, remarks))}" if any(remarks) else ""

    return list(map(note, marks))


def _on_answers(mark: Marked) -> Iterable[str]:
    for number, typed in zip(mark.judged_by_hand, mark.doubtful, strict=True):
        answer = f"answer to {mark.name_of(number)}, {quoted(typed, MAX_ANSWER_LENGTH)}"
        if number in mark.undecided:
            doubt = mark.doubt_about(number, typed)
            yield f"Its {answer}, counts as 0 until you judge it. {doubt}"
        else:
            verdict = "accepted" if mark.sign_at(number) == ACCEPTED else "rejected"
            yield f"You {verdict} its {answer}."


def _on_duplicates(mark: Marked, same_account: list[Marked], same_name: list[Marked]) -> str:
    other = next((each for each in (*same_account, *same_name) if each is not mark), None)
    if not other:
        return ""
    answers = "the same answers" if other.answers == mark.answers else "other answers"
    if mark.account and other.account == mark.account:
        return f"Duplicate: {other.file} comes from this account too, with {answers}."
    if mark.account and other.account:
        return f"Another account, {other.account}, handed in as {quoted(other.name)}."
    is_respelled = other.name.casefold().split() != mark.name.casefold().split()
    spelling = f"spelled {quoted(other.name)}, " if is_respelled else ""
    return f"Duplicate: {other.file} has this name too, {spelling}with {answers}."


def _on_copies(mark: Marked, copies: list[Marked]) -> str:
    twin = next((each for each in copies if each.student != mark.student), None)
    return f"It has the same seed and the same answers as {twin.file}." if twin else ""


def _on_lesson(mark: Marked, title: str, lesson_id: str) -> str:
    """A remark if the hand-in is from another lesson. Ids decide, or titles if one is missing."""
    has_ids = mark.lesson_id and lesson_id
    if mark.lesson and (mark.lesson_id != lesson_id if has_ids else mark.lesson != title):
        others = "of the same title" if mark.lesson == title else f"and not from {quoted(title)}"
        return f"It comes from another lesson, {quoted(mark.lesson)}, {others}."
    return ""


def _on_tasks(mark: Marked, usual: frozenset[int], own: dict[int, OwnTask]) -> str:
    def names(numbers: frozenset[int]) -> list[object]:
        return [quoted(own[n].title) if n in own else n for n in sorted(numbers)]

    changes = {"lacks": usual - mark.tasks, "adds": mark.tasks - usual}
    said = [f"{how} {first_few(names(each))}" for how, each in changes.items() if each]
    return f"Its tasks are not the usual ones: it {' and '.join(said)}." if said else ""


def marks_file(marks: Sequence[Marked]) -> bytes:
    own = usual_tasks(marks)
    ours = sorted({number for mark in marks for number in mark.tasks} - own.keys())
    tasks = [*ours, *dict.fromkeys(each.number for mark in marks for each in mark.own)]
    titles = Counter(each.title for each in own.values())

    def heading(number: int) -> str:
        if number not in own:
            return f"exercise_{number}"
        title = own[number].title
        return f"task: {title}" if titles[title] == 1 else f"task: {title} ({number})"

    def row(mark: Marked, note: str) -> list[object]:
        counts = [int(mark.seed), len(mark.solved), len(mark.tasks)] if mark.results else [""] * 3
        solved, marked = mark.solved, mark.tasks - {*mark.waiting}
        signs = [int(n in solved) if n in marked else "" for n in tasks]
        undecided = len({*mark.undecided, *mark.waiting}) if mark.results else ""
        sender = [guarded(mark.path_in_zip), mark.account]
        return [guarded(mark.name), *counts, *signs, guarded(note), *sender, undecided]

    scores = ["name", "seed", "solved", "out_of", *map(heading, tasks)]
    header = [*scores, "note", "file", "account", "undecided"]
    return csv_bytes(header, map(row, marks, notes_on(marks)))


def hardest_first(marks: Sequence[Marked]) -> list[tuple[int, int, int]]:
    """Each exercise's number, how many solved it, and how many had it. A student counts once."""
    in_order = sorted((mark for mark in marks if mark.results), key=lambda mark: len(mark.solved))
    best = {mark.student or at: mark for at, mark in enumerate(in_order)}.values()
    had = Counter(number for mark in best for number in mark.tasks - {*mark.waiting})
    solved = Counter(number for mark in best for number in mark.solved)
    return [(n, solved[n], had[n]) for n in sorted(had, key=lambda n: (solved[n] / had[n], n))]
