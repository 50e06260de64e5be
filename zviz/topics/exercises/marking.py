"""Marks for a class's hand-ins. Every answer is judged here, and a bad file stops nothing."""

import hashlib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from zviz import work
from zviz.files.archive import Member, Unpacker
from zviz.files.spreadsheet import csv_bytes, guarded
from zviz.text import first_few, quoted
from zviz.topics.exercises import hand_ins
from zviz.topics.exercises.problems import problems
from zviz.topics.exercises.settings import Attempt

SOLVED, UNSOLVED, NOT_SET = "1", "0", "-"
_LONGEST_PATH = 200


class Marked(NamedTuple):
    """Of one file. It is all text, as the page keeps it in the tab's storage."""

    file: str
    name: str = ""
    seed: str = ""
    results: str = ""  # a sign for each exercise, or none for a file that could not be marked
    answers: str = ""  # a digest of them and the seed, if there are any
    remark: str = ""

    @property
    def tasks(self) -> frozenset[int]:
        return frozenset(number for number, sign in enumerate(self.results, 1) if sign != NOT_SET)

    @property
    def solved(self) -> int:
        return self.results.count(SOLVED)

    @property
    def student(self) -> str:
        return " ".join(unicodedata.normalize("NFKC", self.name).casefold().split())


def marks_of(files: Iterable[tuple[str, bytes]]) -> list[Marked]:
    """Each is a name with the bytes of a hand-in or of a zip."""
    unpacker = Unpacker(hand_ins.MAX_BYTES)
    members = [member for name, data in files for member in unpacker.members(name, data)]
    return list(map(_mark, members))


def _mark(member: Member) -> Marked:
    work.report()
    file = member.path[-_LONGEST_PATH:].encode(errors="replace").decode()
    try:
        if member.fault:
            raise ValueError(member.fault)
        hand_in = hand_ins.read_hand_in(member.data)
    except ValueError as error:
        return Marked(file, remark=f"Not marked. {str(error).encode(errors='replace').decode()}")
    tasks, attempts = problems(hand_in.seed), hand_in.attempts
    signs = {at: SOLVED if each.solves(tasks[at]) else UNSOLVED for at, each in attempts.items()}
    made = [
        (at, a.scenario, a.typed) for at, a in attempts.items() if a != Attempt(tasks[at].start)
    ]
    digest = hashlib.blake2b(repr((hand_in.seed, made)).encode(), digest_size=8).hexdigest()
    remarks = [
        f"Its answer to exercise {at + 1}, {quoted(each.typed)}, could not be read."
        for at, each in attempts.items()
        if signs[at] == UNSOLVED and tasks[at].cannot_read(each.typed)
    ]
    return Marked(
        file,
        hand_in.name.strip(),
        str(hand_in.seed),
        "".join(signs.get(at, NOT_SET) for at in range(len(tasks))),
        digest if made else "",
        " ".join(filter(None, [hand_in.remark, *remarks])),
    )


def notes_on(marks: Sequence[Marked]) -> list[str]:
    """One for each, which is empty if there is nothing to say."""
    sets = Counter(mark.tasks for mark in marks if mark.results)
    # In a tie the larger set wins, as no one gains by adding a task that they cannot do.
    usual = max(sets, key=lambda tasks: (sets[tasks], len(tasks)), default=frozenset[int]())
    namesakes, copies = defaultdict(list), defaultdict(list)
    for mark in marks:
        namesakes[mark.student].append(mark)
        copies[mark.answers].append(mark)

    def note(mark: Marked) -> str:
        remarks = [mark.remark]
        if mark.results and not mark.name:
            remarks.append("It carries no name.")
        if mark.name and (
            other := next((m for m in namesakes[mark.student] if m is not mark), None)
        ):
            differ = "the same" if other.answers == mark.answers else "other"
            remarks.append(f"Duplicate: {other.file} has this name too, with {differ} answers.")
        twins = (m for m in copies[mark.answers] if m is not mark and m.student != mark.student)
        if mark.answers and (twin := next(twins, None)):
            remarks.append(f"It has the same seed and the same answers as {twin.file}.")
        if mark.results and mark.tasks != usual:
            changes = {"lacks": usual - mark.tasks, "adds": mark.tasks - usual}
            said = (f"{how} {first_few(sorted(each))}" for how, each in changes.items() if each)
            remarks.append(f"Its tasks are not the usual ones: it {' and '.join(said)}.")
        return f"{mark.file}: {' '.join(filter(None, remarks))}" if any(remarks) else ""

    return list(map(note, marks))


def marks_file(marks: Sequence[Marked]) -> bytes:
    tasks = sorted({number for mark in marks for number in mark.tasks})

    def row(mark: Marked, note: str) -> list[object]:
        counts = [int(mark.seed), mark.solved, len(mark.tasks)] if mark.results else [""] * 3
        signs = [int(mark.results[n - 1]) if n in mark.tasks else "" for n in tasks]
        return [guarded(mark.name), *counts, *signs, guarded(note)]

    header = ["name", "seed", "solved", "out_of", *(f"exercise_{n}" for n in tasks), "note"]
    return csv_bytes(header, map(row, marks, notes_on(marks)))


def hardest_first(marks: Sequence[Marked]) -> list[tuple[int, int, int]]:
    """Each exercise's number, how many solved it, and how many had it. A name counts once."""
    in_order = sorted((mark for mark in marks if mark.results), key=lambda mark: mark.solved)
    best = {mark.student or at: mark for at, mark in enumerate(in_order)}.values()
    had = Counter(number for mark in best for number in mark.tasks)
    solved = {n: sum(mark.results[n - 1] == SOLVED for mark in best) for n in had}
    return [(n, solved[n], had[n]) for n in sorted(had, key=lambda n: (solved[n] / had[n], n))]
