"""A lecturer's own exercises in the marks. A hand-in carries each, so it may have been edited."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from zviz.text import quoted

UNDECIDED, ACCEPTED, REJECTED = "?", "A", "R"  # for a task or an answer that the lecturer judges


class OwnTask(NamedTuple):
    """What the marks keep of one task, as one hand-in has it."""

    number: int
    title: str
    code: str  # a digest of its id, its board and its goal
    statement: str
    doubt: str = ""  # about the typed answer, with the key
    standing: str = ""  # nothing where it is the class's, and the lecturer has not judged it

    @property
    def counts(self) -> bool:
        return self.standing in ("", ACCEPTED)

    @property
    def is_well_formed(self) -> bool:
        number, *texts = self
        is_typed = type(number) is int and {type(each) for each in texts} == {str}
        return is_typed and self.standing in ("", UNDECIDED, ACCEPTED, REJECTED)


def codes_of_the_class(students: Sequence[Iterable[OwnTask]]) -> set[str]:
    """The code of each task that more than half of the students have in one version."""
    held = Counter(each for tasks in students for each in {(t.number, t.code) for t in tasks})
    most = {version for version, count in held.items() if 2 * count > len(students)}
    versions = Counter(number for number, _ in most)
    return {code for number, code in most if versions[number] == 1}


def difference(task: OwnTask, usual_tasks: Mapping[int, OwnTask]) -> str:
    """A sentence on how a task that the lecturer judges differs from the class's."""
    if (usual := usual_tasks[task.number]).standing:
        return f"No more than half of the class has this task: {task.statement}"
    if usual.statement == task.statement:
        return "Its board is not the one that most of the class has."
    return f"It asks: {task.statement} Most of the class has: {usual.statement}"


def remark_on(task: OwnTask, usual_tasks: Mapping[int, OwnTask]) -> str:
    """What the lecturer should know of a task that is not simply the class's, or nothing."""
    if not (task.standing and task.code):
        return ""
    named, how = f"exercise {quoted(task.title)}", difference(task, usual_tasks)
    if task.standing == UNDECIDED:
        return f"Its {named} goes unmarked until you accept it, by its code {task.code}. {how}"
    return f"You {'accepted' if task.counts else 'rejected'} its {named}. {how}"
