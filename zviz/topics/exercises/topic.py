"""Challenges on the board, checked by the core."""

from functools import partial

import streamlit as st

from zviz.kit.page import prose
from zviz.kit.page.bridge import changed, mount
from zviz.kit.page.controls import Action
from zviz.kit.page.messages import Fields, Pictured
from zviz.kit.page.parts import rerun_alone
from zviz.kit.page.state import Page
from zviz.kit.page.topic import Topic
from zviz.kit.store.whereabouts import whereabouts
from zviz.text import first_few, quoted
from zviz.topics.exercises import controls, students
from zviz.topics.exercises.homework import task_in
from zviz.topics.exercises.lecturer import for_the_lecturer
from zviz.topics.exercises.settings import ExerciseSettings

_MOST_OFFERED = 40


def _is_unknown(page: Page[ExerciseSettings]) -> bool:
    return not page.linked.is_personal and students.at_work() is None and bool(students.students())


def _beside_title(page: Page[ExerciseSettings]) -> None:
    if not _is_unknown(page):
        controls.name_and_score(page)


def _draw(page: Page[ExerciseSettings]) -> None:
    (_ask_who if _is_unknown(page) else _worksheet)(page)
    if not page.place:
        for_the_lecturer(page)


def _worksheet(page: Page[ExerciseSettings]) -> None:
    settings = page.settings
    with st.container(
        key="linked" if page.linked.is_personal else "unseen-linked", horizontal=True
    ):
        if page.linked.is_personal:
            _about_linked_work(page)
    controls.answer_row(page)
    regroups = settings.problem.edits == "behaviors"
    with st.container(
        key="pickers" if regroups else "unseen-pickers", horizontal=True, gap="large"
    ):
        if regroups:
            controls.behavior_pickers(page)
    rerun_alone(page, partial(_verdict_and_board, page), _around_the_board)
    controls.seed_and_whereabouts(page)


def _verdict_and_board(page: Page[ExerciseSettings]) -> None:
    def on_show() -> str:
        return f"exercise-{page.settings.seed}-{page.settings.exercise}"

    def hear(commit: Fields) -> None:
        page.change(lambda now: changed(now, commit))

    settings = page.settings
    with st.container(key="verdict" if settings.checked else "unseen-verdict"):
        if settings.checked:
            controls.verdict(settings)
    mount("board", "exercises", controls.exercise_board(settings, on_show()), hear, on_show)


def _around_the_board(settings: ExerciseSettings) -> object:
    return settings.solved, settings.results, settings.scenario.behaviors


def _ask_who(page: Page[ExerciseSettings]) -> None:
    """The computer may be shared. Starting afresh leaves the others' work as it is."""
    sheets = {each: students.with_work_of(each, page.linked) for each in students.students()}
    names = [
        quoted(each.name) if each.name else "the student without a name" for each in sheets.values()
    ]
    who = names[0] if len(names) == 1 else "one of these students"
    prose.message(f"This browser holds earlier work. Continue as {who}, or start afresh?")
    for number, (student, sheet) in list(enumerate(sheets.items(), 1))[-_MOST_OFFERED:]:
        with st.container(horizontal=True, vertical_alignment="center"):
            label = f"Continue as {prose.plain(sheet.name)}" if sheet.name else "Continue"
            label += f" (worksheet {number})" * (names.count(names[number - 1]) > 1)
            sit = partial(students.sit_down, student)
            Action(label, sit, look="primary", key=f"student-{number}").draw(page)
            others = [seed for seed in students.seeds_of(student) if seed != sheet.seed]
            also = f" There is also work on seed {first_few(others)}." if others else ""
            st.html(f"{controls.score_html(sheet)} with seed {sheet.seed}.{also}")
    Action("Start afresh", students.begin).draw(page)
    whereabouts(page, controls.WORK_IS)


def _about_linked_work(page: Page[ExerciseSettings]) -> None:
    work = page.settings

    def take_over() -> None:
        students.store_work(students.begin(), work.for_a_class(), work)
        leave()

    def leave() -> None:
        page.adopt(work.for_a_class())

    whose = f"the work of {quoted(work.name)}" if work.name else "work"
    prose.aside(
        f"This is {whose} from a link: {work.solved_count} of {len(work.attempts)} solved. Changes "
        "stay in the address, and your own worksheet stays as it is."
    )
    Action("Go to my own worksheet", leave).draw(page)
    Action("Carry on with it in this browser", take_over).draw(page)


def _pictured(settings: ExerciseSettings, _: ExerciseSettings) -> Pictured:
    caption = f"{_title(settings)}: {settings.problem.statement}"
    return Pictured(kind="board", payload=controls.exercise_board(settings, ""), caption=caption)


def _title(settings: ExerciseSettings) -> str:
    return f"{settings.exercise + 1}. {settings.problem.title}"


def _task(settings: ExerciseSettings) -> str:
    return f"{settings.problem.statement} {settings.problem.on_check}".strip()


TOPIC = Topic(
    key="exercises",
    title=_title,
    settings=ExerciseSettings,
    lead=_task,
    draw=_draw,
    beside_title=_beside_title,
    as_task=task_in,
    pictured=_pictured,
    own_work=students.Worksheets(),
)
