"""A class's marks as the lecturer reads them: a note on each, the CSV, and what was hard."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from zviz.course.task import MAX_ANSWER_LENGTH
from zviz.files.spreadsheet import csv_bytes, guarded
from zviz.text import first_few, quoted
from zviz.topics.exercises.marked import Marked, usual_tasks
from zviz.topics.exercises.own_tasks import (
    ACCEPTED,
    OwnTask,
    remark_on,
)
from zviz.topics.exercises.senders import spelled_alike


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
                *(remark_on(each, own) for each in mark.own),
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
