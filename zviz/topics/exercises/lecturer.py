"""The lecturer's part of the Exercises page: setting homework, marking it, and the key."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from html import escape

import streamlit as st

from zviz.course.address import Address
from zviz.course.lesson import PAGE as LESSONS
from zviz.files.archive import MAX_FILES
from zviz.kit.lessons.collect import hand_over
from zviz.kit.page import prose
from zviz.kit.page.address import bar
from zviz.kit.page.controls import Action
from zviz.kit.page.downloads import File, downloads
from zviz.kit.page.forms import Box, Form, Texts
from zviz.kit.page.share import own_address
from zviz.kit.page.topic import Page
from zviz.kit.store.kept import kept
from zviz.kit.store.uploads import several_files
from zviz.text import first_few
from zviz.topics.exercises import printing
from zviz.topics.exercises.homework import homework_of
from zviz.topics.exercises.mark_sheet import hardest_first, marks_file, notes_on
from zviz.topics.exercises.marked import Marked, among_the_class, usual_tasks
from zviz.topics.exercises.marking import marks_of
from zviz.topics.exercises.own_tasks import ACCEPTED, REJECTED, OwnTask, difference
from zviz.topics.exercises.problems import problems
from zviz.topics.exercises.settings import ExerciseSettings

_MARKS = "tab/marks"
_MOST_SHOWN = 200
_MOST_TO_JUDGE = 40
_ABOUT_TASKS = (
    "A hand-in carries your own exercises, and a student could edit them there. So one that most "
    "of the class does not have goes unmarked until you accept it."
)


def for_the_lecturer(page: Page[ExerciseSettings]) -> None:
    label = "For the lecturer: set homework, mark hand-ins, print the key"
    with (section := st.expander(label, key="lecturer", on_change="rerun")):
        if section.open:
            for part in (_marking, _setting, _on_paper):
                part(page)


def _marks() -> list[Marked]:
    """The marks that this tab has stored, without any that are damaged."""
    kept().need(_MARKS)
    rows = kept().read(_MARKS)
    read = map(Marked.from_json, rows[:MAX_FILES] if isinstance(rows, list) else ())
    return among_the_class([mark for mark in read if mark])


def _identity(mark: Marked) -> tuple[str, ...]:
    return mark.path_in_zip, mark.name, mark.seed, mark.answers


def _marking(page: Page[ExerciseSettings]) -> None:
    def add(files: list[tuple[str, bytes]]) -> None:
        if not (new := marks_of(files)):
            raise ValueError("There are no files in that.")
        # A zip that is dropped again, for its late hand-ins, leaves the judged ones as they are.
        known = set(map(_identity, marks := _marks()))
        if len(marks := [*marks, *(m for m in new if _identity(m) not in known)]) > MAX_FILES:
            raise ValueError(f"The page holds {MAX_FILES:,} marks. Download these, and clear them.")
        kept().write(_MARKS, marks)

    marks = _marks()
    prose.write([prose.Section("Mark hand-ins")])
    hint = (
        "Every answer is judged again. Files that you drop later join these, until the tab closes."
    )
    several_files("hand-ins", "Drop the hand-ins here, or a zip of them", add, hint=hint).draw(page)
    with st.container(key="marks" if marks else "unseen-marks"):
        if marks:
            _results(page, marks)


def _results(page: Page[ExerciseSettings], marks: list[Marked]) -> None:
    notes = notes_on(marks)
    counts = {"marked": sum(bool(m.results) for m in marks), "noted": sum(map(bool, notes))}
    marked, noted = (f'<b data-readout="{k}" data-value="{n}">{n}</b>' for k, n in counts.items())
    files = f"{len(marks)} files" if len(marks) > 1 else "1 file"
    st.html(f"Marked: {marked} of {files}. Files with a note in the list below: {noted}.")
    with st.container(horizontal=True, vertical_alignment="center"):
        table = File("Download the marks", "zviz-marks.csv", lambda: marks_file(_marks()))
        downloads("marks", [table])
        with st.popover("Clear the marks"):
            prose.paragraph("This removes every mark from this page, and all that you have judged.")
            Action("Clear them all", lambda: kept().write(_MARKS, None)).draw(page)
    own = usual_tasks(marks)
    _tasks_to_judge(page, marks, own)
    _answers_to_judge(page, marks)
    titles = {at: f"{at}. {each.title}" for at, each in enumerate(problems(1), 1)}
    titles |= {number: each.title for number, each in own.items()}
    rows = "".join(
        f'<tr><th scope="row"><bdi>{escape(titles[number])}</bdi></th>'
        f'<td><b data-readout="solved-{number}" data-value="{solved}">{solved}</b> of {had}</td>'
        f'<td><i style="width:{solved / had:.1%}"></i></td></tr>'
        for number, solved, had in hardest_first(marks)
    )
    if rows:
        prose.aside(
            "This is how many students solved each exercise, with the hardest first. A student who "
            "handed in twice counts once, with the better hand-in."
        )
        st.html(f'<div class="zv-figures zv-hardest"><table>{rows}</table></div>')
    noted_first = sorted(zip(marks, notes, strict=True), key=lambda pair: not pair[1])
    listed = [
        {"Name": m.name, "Solved": m.results and f"{len(m.solved)} of {len(m.tasks)}", "Note": note}
        for m, note in noted_first[:_MOST_SHOWN]
    ]
    prose.write([prose.Figures(listed)])
    if len(marks) > _MOST_SHOWN:
        prose.aside(f"The download has the other {len(marks) - _MOST_SHOWN}.")


def _verdict_buttons(
    page: Page[ExerciseSettings], key: str, chosen: str, decide: Callable[[str], None]
) -> None:
    for label, sign in (("Accept", ACCEPTED), ("Reject", REJECTED)):
        Action(
            f"{label}ed" if chosen == sign else label,
            partial(decide, sign),
            look="primary" if chosen == sign else "secondary",
            key=f"{label}-{key}",
        ).draw(page)


def _tasks_to_judge(
    page: Page[ExerciseSettings], marks: list[Marked], usual: dict[int, OwnTask]
) -> None:
    """List the tasks that most of the class does not have, each with Accept and Reject."""

    def decide(code: str, standing: str) -> None:
        kept().write(_MARKS, [mark.with_standing(code, standing) for mark in _marks()])

    holders = defaultdict[str, list[tuple[Marked, OwnTask]]](list)
    for mark in marks:
        for task in (each for each in mark.own if each.standing and each.code):
            holders[task.code].append((mark, task))
    if holders:
        prose.write([prose.Section("Tasks for you to judge"), _ABOUT_TASKS])
    for code, held in list(holders.items())[:_MOST_TO_JUDGE]:
        task, who = held[-1][1], first_few([mark.name or mark.file for mark, _ in held], 3)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.html(
                f'<p class="zv-text"><bdi>{escape(who)}</bdi>: <b><bdi>{escape(task.title)}</bdi>'
                f"</b><br>{escape(difference(task, usual))}</p>",
                width=420,
            )
            _verdict_buttons(page, code, task.standing, partial(decide, code))


def _answers_to_judge(page: Page[ExerciseSettings], marks: list[Marked]) -> None:
    """List the typed answers that could not be read for certain, each with Accept and Reject."""

    def decide(at: int, number: int, sign: str) -> None:
        now = enumerate(_marks())
        kept().write(_MARKS, [m.decided(number, sign) if i == at else m for i, m in now])

    answers = [
        (at, number, typed)
        for at, mark in enumerate(marks)
        for number, typed in zip(mark.judged_by_hand, mark.doubtful, strict=True)
    ]
    if not answers:
        return
    waiting = [at for at, each in enumerate(answers) if each[1] in marks[each[0]].undecided]
    count = f'<b data-readout="undecided" data-value="{len(waiting)}">{len(waiting)}</b>'
    st.html(
        f"<h2>Answers for you to judge</h2>Of these {len(answers)}, you have yet to judge {count}. "
        "An answer counts as 0 until you accept it."
    )
    # The list turns over only when all on show are judged, so that no button moves under the hand.
    first = (waiting[0] if waiting else len(answers) - 1) // _MOST_TO_JUDGE * _MOST_TO_JUDGE
    for at, number, typed in answers[first : first + _MOST_TO_JUDGE]:
        mark = marks[at]
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.html(
                f'<p class="zv-text"><bdi>{escape(mark.name or mark.file)}</bdi>, '
                f"{escape(mark.name_of(number))}: <b><bdi>{escape(typed)}</bdi></b><br>"
                f"{escape(mark.doubt_about(number, typed))}</p>",
                width=420,
            )
            chosen = mark.sign_at(number)
            _verdict_buttons(page, f"{at}-{number}", chosen, partial(decide, at, number))
    if len(answers) > first + _MOST_TO_JUDGE:
        prose.aside("The next ones follow once you have judged these.")


def _setting(page: Page[ExerciseSettings]) -> None:
    def make(typed: Texts) -> None:
        picked = typed.get("exercises", "").split(",")
        if not (chosen := [int(at) for at in titles if at in picked]):
            raise ValueError("Tick at least one exercise.")
        hand_over(homework_of(chosen))
        bar().go(Address(LESSONS, {"edit": "1"}))

    titles = {str(at): f"{at + 1}. {each.title}" for at, each in enumerate(problems(1))}
    prose.write(
        [
            prose.Section("Set homework"),
            "The exercises that you tick become a lesson. On the Lessons page, download it as a "
            "web page, and put that on any site. Each student gives a name, gets their own "
            "numbers, and downloads one small hand-in. That page holds no key and gives no "
            "verdict. But this app is public, and it can work out any board and print any key.",
        ]
    )
    boxes = [Box("exercises", "Exercises", kind="checks", options=titles)]
    Form("homework", boxes, make, buttons=["Make a lesson of these"]).draw(page)


def _on_paper(page: Page[ExerciseSettings]) -> None:
    seed = page.settings.seed
    prose.write(
        [
            prose.Section("On paper, or in this app"),
            f"The sheet and the key are those of seed {seed}. To give each student their own "
            "numbers in this app, end its address with ?seed= and their number, as in "
            f"{own_address(page.name)}?seed=1234",
        ]
    )
    sheet = File("Sheet to print", f"zviz-sheet-{seed}.html", lambda: printing.sheet(seed))
    key = File("Key to print", f"zviz-key-{seed}.html", lambda: printing.key(seed))
    downloads("paper", [sheet, key])
