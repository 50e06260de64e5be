"""Marks for a class's hand-ins. Every answer is judged here, and a bad file stops nothing."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from zviz import work
from zviz.files.archive import Member, Unpacker
from zviz.files.spreadsheet import csv_bytes, guarded
from zviz.text import first_few, quoted
from zviz.topics.exercises import hand_ins
from zviz.topics.exercises.problems import EXERCISES, problems
from zviz.topics.exercises.senders import account_in, spelled_alike
from zviz.topics.exercises.settings import MAX_ANSWER_LENGTH, Attempt

SOLVED, UNSOLVED, NOT_SET = "1", "0", "-"
UNDECIDED, ACCEPTED, REJECTED = "?", "A", "R"  # for an answer that the lecturer judges
_LONGEST_PATH = 300
_SEED_AND_SIGNS = re.compile(f" |[0-9]{{1,9}} [-10?AR]{{{len(EXERCISES)}}}")


class Marked(NamedTuple):
    """The marks of one file. The page keeps it in the tab's storage, as a list."""

    file: str
    name: str = ""
    seed: str = ""
    results: str = ""  # a sign for each exercise, or none for a file that could not be marked
    answers: str = ""  # a digest of them and the seed, if there are any
    remark: str = ""
    lesson: str = ""  # its title
    lesson_id: str = ""
    doubtful: Sequence[str] = ()  # the typed answers that the lecturer judges, in order

    @classmethod
    def from_json(cls, row: Any) -> "Marked | None":
        """Read a stored row, or return None if it is damaged. Older rows end after the remark."""
        with suppress(TypeError):
            *texts, doubtful = mark = cls(*row)
            if (
                {type(each) for each in (*texts, *doubtful)} == {str}
                and _SEED_AND_SIGNS.fullmatch(f"{mark.seed} {mark.results}")
                and len(doubtful) == len(mark.judged_by_hand)
                and all(len(typed) <= MAX_ANSWER_LENGTH for typed in doubtful)
            ):
                return mark
        return None

    def _signed(self, *signs: str) -> list[int]:
        return [number for number, sign in enumerate(self.results, 1) if sign in signs]

    @property
    def tasks(self) -> frozenset[int]:
        return frozenset(self._signed(UNSOLVED, SOLVED, UNDECIDED, ACCEPTED, REJECTED))

    @property
    def solved(self) -> list[int]:
        return self._signed(SOLVED, ACCEPTED)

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
        return self._replace(results=self.results[: number - 1] + sign + self.results[number:])


def marks_of(files: Iterable[tuple[str, bytes]]) -> list[Marked]:
    """Mark files, each given as its name and the bytes of a hand-in or of a zip."""
    unpacker = Unpacker(hand_ins.MAX_BYTES)
    members = [member for name, data in files for member in unpacker.members(name, data)]
    return list(map(_mark, members))


def _mark(member: Member) -> Marked:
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
    tasks, attempts = problems(hand_in.seed), dict(sorted(hand_in.attempts.items()))

    def sign_of(at: int) -> str:
        if at not in attempts:
            return NOT_SET
        if attempts[at].solves(tasks[at]):
            return SOLVED
        return UNDECIDED if tasks[at].doubt_about(attempts[at].typed) else UNSOLVED

    signs = "".join(map(sign_of, range(len(tasks))))
    made = [
        (at, a.scenario, a.typed) for at, a in attempts.items() if a != Attempt(tasks[at].start)
    ]
    digest = hashlib.blake2b(repr((hand_in.seed, made)).encode(), digest_size=8).hexdigest()
    return Marked(
        file,
        hand_in.name.strip(),
        str(hand_in.seed),
        signs,
        digest if made else "",
        hand_in.remark,
        hand_in.lesson,
        hand_in.lesson_id,
        [each.typed for at, each in attempts.items() if signs[at] == UNDECIDED],
    )


def notes_on(marks: Sequence[Marked]) -> list[str]:
    """A note to the lecturer for each mark, which is empty if there is nothing to say."""
    marked = [mark for mark in marks if mark.results]
    sets = Counter(mark.tasks for mark in marked)
    # In a tie the larger set wins, as no one gains by adding a task that they cannot do.
    usual = max(sets, key=lambda tasks: (sets[tasks], len(tasks)), default=frozenset[int]())
    lessons = Counter((mark.lesson, mark.lesson_id) for mark in marked if mark.lesson)
    usual_lesson = max(lessons, key=lessons.__getitem__, default=("", ""))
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
                "" if mark.name else "It carries no name.",
                _on_duplicates(mark, same_account, same_name),
                _on_copies(mark, copies[mark.answers] if mark.answers else []),
                _on_lesson(mark, *usual_lesson),
                _on_tasks(mark, usual),
            ]
        return f"{mark.file}: {' '.join(filter(None, remarks))}" if any(remarks) else ""

    return list(map(note, marks))


def _on_answers(mark: Marked) -> Iterable[str]:
    for number, typed in zip(mark.judged_by_hand, mark.doubtful, strict=True):
        answer = f"answer to exercise {number}, {quoted(typed, MAX_ANSWER_LENGTH)}"
        if number in mark.undecided:
            problem = problems(int(mark.seed))[number - 1]
            doubt = f"{problem.doubt_about(typed)} The key has {problem.key}."
            yield f"Its {answer}, counts as 0 until you judge it. {doubt}"
        else:
            yield f"You {'accepted' if number in mark.solved else 'rejected'} its {answer}."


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


def _on_tasks(mark: Marked, usual: frozenset[int]) -> str:
    changes = {"lacks": usual - mark.tasks, "adds": mark.tasks - usual}
    said = [f"{how} {first_few(sorted(each))}" for how, each in changes.items() if each]
    return f"Its tasks are not the usual ones: it {' and '.join(said)}." if said else ""


def marks_file(marks: Sequence[Marked]) -> bytes:
    tasks = sorted({number for mark in marks for number in mark.tasks})

    def row(mark: Marked, note: str) -> list[object]:
        counts = [int(mark.seed), len(mark.solved), len(mark.tasks)] if mark.results else [""] * 3
        signs = [int(n in mark.solved) if n in mark.tasks else "" for n in tasks]
        undecided = len(mark.undecided) if mark.results else ""
        sender = [guarded(mark.path_in_zip), mark.account]
        return [guarded(mark.name), *counts, *signs, guarded(note), *sender, undecided]

    scores = ["name", "seed", "solved", "out_of", *(f"exercise_{n}" for n in tasks)]
    header = [*scores, "note", "file", "account", "undecided"]
    return csv_bytes(header, map(row, marks, notes_on(marks)))


def hardest_first(marks: Sequence[Marked]) -> list[tuple[int, int, int]]:
    """Each exercise's number, how many solved it, and how many had it. A student counts once."""
    in_order = sorted((mark for mark in marks if mark.results), key=lambda mark: len(mark.solved))
    best = {mark.student or at: mark for at, mark in enumerate(in_order)}.values()
    had = Counter(number for mark in best for number in mark.tasks)
    solved = Counter(number for mark in best for number in mark.solved)
    return [(n, solved[n], had[n]) for n in sorted(had, key=lambda n: (solved[n] / had[n], n))]
