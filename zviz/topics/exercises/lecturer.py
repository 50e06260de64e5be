"""The lecturer's part of the Exercises page: setting homework, marking it, and the key."""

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
from zviz.topics.exercises import marking, printing
from zviz.topics.exercises.homework import homework_of
from zviz.topics.exercises.marking import Marked
from zviz.topics.exercises.problems import problems
from zviz.topics.exercises.settings import ExerciseSettings

_MARKS = "tab/marks"
_MOST_SHOWN = 200
_MOST_TO_JUDGE = 40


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
    return [mark for mark in read if mark]


def _identity(mark: Marked) -> tuple[str, ...]:
    return mark.path_in_zip, mark.name, mark.seed, mark.answers


def _marking(page: Page[ExerciseSettings]) -> None:
    def add(files: list[tuple[str, bytes]]) -> None:
        if not (new := marking.marks_of(files)):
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
    notes = marking.notes_on(marks)
    counts = {"marked": sum(bool(m.results) for m in marks), "noted": sum(map(bool, notes))}
    marked, noted = (f'<b data-readout="{k}" data-value="{n}">{n}</b>' for k, n in counts.items())
    files = f"{len(marks)} files" if len(marks) > 1 else "1 file"
    st.html(f"Marked: {marked} of {files}. Files with a note in the list below: {noted}.")
    with st.container(horizontal=True, vertical_alignment="center"):
        table = File("Download the marks", "zviz-marks.csv", lambda: marking.marks_file(_marks()))
        downloads("marks", [table])
        with st.popover("Clear the marks"):
            prose.paragraph("This removes every mark from this page, and all that you have judged.")
            Action("Clear them all", lambda: kept().write(_MARKS, None)).draw(page)
    _answers_to_judge(page, marks)
    rows = "".join(
        f'<tr><th scope="row">{number}. {escape(problems(1)[number - 1].title)}</th>'
        f'<td><b data-readout="solved-{number}" data-value="{solved}">{solved}</b> of {had}</td>'
        f'<td><i style="width:{solved / had:.1%}"></i></td></tr>'
        for number, solved, had in marking.hardest_first(marks)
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
        who, problem = mark.name or mark.file, problems(int(mark.seed))[number - 1]
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.html(
                f'<p class="zv-text"><bdi>{escape(who)}</bdi>, exercise {number}: '
                f"<b><bdi>{escape(typed)}</bdi></b><br>{escape(problem.doubt_about(typed))} The "
                f"key has {escape(problem.key)}.</p>",
                width=420,
            )
            for label, sign in (("Accept", marking.ACCEPTED), ("Reject", marking.REJECTED)):
                is_chosen = mark.results[number - 1] == sign
                Action(
                    f"{label}ed" if is_chosen else label,
                    partial(decide, at, number, sign),
                    look="primary" if is_chosen else "secondary",
                    key=f"{label}-{at}-{number}",
                ).draw(page)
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
