"""The marks of one hand-in, and how they stand among those of its class."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from zviz.course.exercise import Exercise
from zviz.course.task import MAX_ANSWER_LENGTH
from zviz.text import quoted
from zviz.topics.exercises.own_tasks import (
    ACCEPTED,
    REJECTED,
    UNDECIDED,
    OwnTask,
    codes_of_the_class,
)
from zviz.topics.exercises.problems import EXERCISES, problems
from zviz.topics.exercises.senders import account_in, spelled_alike

SOLVED, UNSOLVED, NOT_SET = "1", "0", "-"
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
        return doubt_with_key(problems(int(self.seed))[number - 1], typed)


def doubt_with_key(problem: Exercise, typed: str) -> str:
    doubt = problem.doubt_about(typed)
    return doubt and f"{doubt} The key has {problem.key}."


def among_the_class(marks: Sequence[Marked]) -> list[Marked]:
    """The marks, with each task that most students do not have waiting for the lecturer."""
    students = defaultdict[object, list[OwnTask]](list)
    for at, mark in enumerate(marks):
        if mark.results:
            students[mark.student or at] += mark.own
    usual = codes_of_the_class(list(students.values()))

    def placed(task: OwnTask) -> OwnTask:
        is_judged = task.standing in (ACCEPTED, REJECTED)
        standing = "" if task.code in usual else UNDECIDED
        return task if is_judged else task._replace(standing=standing)

    return [mark._replace(own=list(map(placed, mark.own))) for mark in marks]


def usual_tasks(marks: Sequence[Marked]) -> dict[int, OwnTask]:
    """For each id, the class's version of a lecturer's task, or else the commonest."""
    held = Counter(each._replace(doubt="") for mark in marks for each in mark.own)
    return {each.number: each for each in sorted(held, key=lambda t: (not t.standing, held[t]))}
