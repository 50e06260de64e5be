"""Lessons as files, links and web pages."""

import json
import re
from dataclasses import replace

import pytest

from tests.catalog import faults_of
from tests.reference import DATA
from zviz import cli
from zviz.course.address import address_of, link_to
from zviz.course.lesson import Lesson, Step
from zviz.course.ours import OURS
from zviz.files import link
from zviz.kit.lessons.place import Place
from zviz.kit.lessons.whole import all_scenes, scenes_for_a_room
from zviz.topics.catalog import TOPICS
from zviz.topics.exercises.settings import ExerciseSettings

FROZEN = DATA / "lesson-v1.json"
COUNT = link_to("symmetry", view="count")


def file_of(*steps, **others):
    document = {"format": "zviz-lesson", "version": 1, "title": "Week 9", "steps": steps, **others}
    return json.dumps(document).encode()


def test_a_released_file_and_a_released_link_open_whole():
    lesson = Lesson.from_file(FROZEN.read_bytes())
    assert json.loads(lesson.to_file()) == {
        **json.loads(FROZEN.read_bytes()),
        "version": 4,
        "id": "",
    }
    assert (len(lesson.steps), faults_of(lesson)) == (3, [])
    sample = json.loads((DATA / "links" / "v1-lessons.json").read_bytes())[0]
    place = Place.in_query({"lesson": sample["token"], "stop": "2", "answer": "1"})
    assert (place.lesson, place.number, place.answer) == (lesson, 1, "1")


def test_a_file_of_version_2_opens_whole():
    frozen = (DATA / "lesson-v2.json").read_bytes()
    lesson = Lesson.from_file(frozen)
    assert json.loads(lesson.to_file()) == {**json.loads(frozen), "version": 4, "id": ""}
    assert [(len(step.parts), step.plain) for step in lesson.steps] == [(2, 0), (1, 1), (1, 0)]
    assert lesson.steps[0].named(answered=True) == {
        "controls": (),
        "pictures": ("certificate",),
        "numbers": ("realization",),
    }
    assert link.decode(link.encode("lessons", lesson), "lessons", Lesson) == lesson


def test_words_that_no_one_would_see_are_pointed_out():
    steps = [Step("A", answer="Yes"), Step("B", options=("x", "y")), Step("C", "Words alone")]
    assert [each[:30] for each in faults_of(Lesson(steps=steps))] == [
        "Step 1, “A”, has an answer but",
        "Step 2, “B”, has guesses, whic",
    ]


@pytest.mark.parametrize(
    ("pasted", "kept"),
    {
        f" https://zviz.example/a/b{COUNT}&present=1&embed=true#x ": COUNT,
        f"localhost:8501{COUNT.replace('/Symmetry', '/symmetry/')}": COUNT,
        "https://zviz.example": "/",
        "https://zviz.example/zviz/?step=3": "/?step=3",
        f"https://zviz.example/zviz{link_to('split')[1:]}": link_to("split"),
        "/Exercises?present=1?seed=7": "/Exercises?seed=7",
    }.items(),
    ids=lambda each: each[:30],
)
def test_of_a_link_only_the_route_and_the_query_count(pasted, kept):
    assert str(address_of(pasted)) == kept


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"title": "T", "link": COUNT, "controls": "units"}, "Step 2, “T”, has no picture. Its"),
        ({"title": "T", "link": "/Nowhere"}, "“Nowhere”, which is no page"),
        ({"title": "T", "link": "javascript:alert(1)"}, "which is no page"),
        ({"title": "T", "link": "http://["}, "not an address"),
        ({"title": "T", "link": COUNT[:-9]}, "truncated"),
        ({"title": "T", "link": COUNT.replace("Symmetry", "Bounds")}, "another page"),
        ({"title": "T", "link": "/Bounds?lesson=course&stop=1"}, "a place in another lesson"),
        ({"title": "T", "link": COUNT, "text": 7}, "Its “text” must be a text"),
        ({"title": "T", "link": COUNT, "options": [1]}, "Its “options”"),
        ({"title": "T", "link": COUNT, "text": "a" * 2050}, "“text” was cut at 2,000"),
        ("a string", "Step 2 has no picture. It is not an object"),
    ],
)
def test_a_bad_step_is_named_and_the_others_stay(step, cause):
    good = {"title": "Good", "text": "", "link": COUNT}
    lesson = Lesson.from_file(file_of(good, step, good))
    assert [cause in fault for fault in faults_of(lesson)] == [True]
    assert [bool(each.fault) for each in lesson.steps] == [False, True, False]
    assert (
        link.decode(link.encode("lessons", lesson), "lessons", Lesson)
        == Lesson.from_file(lesson.to_file())
        == lesson
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[]", "not a lesson"),
        (file_of({})[:-5], "cut short"),
        (file_of({}, version=5), "newer version"),
        (file_of(), "no steps"),
        (file_of(*[{}] * 61), "up to 60 steps"),
        (b" " * 3_000_000, "up to 2 MB"),
    ],
    ids=lambda each: str(each[:12]),
)
def test_a_bad_file(data, cause):
    with pytest.raises(ValueError, match=cause):
        Lesson.from_file(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_editors_save_it(encoding):
    text = FROZEN.read_text(encoding="utf-8").replace("\n", "\r\n")
    assert Lesson.from_file(text.encode(encoding)) == Lesson.from_file(FROZEN.read_bytes())


def test_a_text_that_is_too_long_can_be_shortened():
    assert Step.from_json({"link": COUNT, "text": "a" * 2050}).text == "a" * 2000


def test_an_exercise_joins_a_lesson_without_its_answer():
    fresh = ExerciseSettings().at_shortcut(7).turned_to(13)
    shared = replace(fresh, typed="min(a, b)", checked=True, name="Lecturer").for_a_class()
    assert (shared.seed, shared.exercise, shared.is_personal) == (7, 13, False)


def test_the_command_exports_words_as_text_and_names_bad_steps(tmp_path, capsys):
    attack = "</script><img src=x>"
    steps = [
        {"title": attack, "text": attack, "link": "/?step=2"},
        {"title": "Wide", "link": link_to("network", width=999)},
        {"title": "Private", "link": link_to("network", data="own")},
        {"title": "Checked", "link": "/Exercises"},
    ]
    source, target = tmp_path / "week.json", tmp_path / "week.html"
    source.write_bytes(file_of(*steps, title=attack))
    assert cli.main(["export", str(source), "-o", str(target)]) == 0
    page, notes = target.read_text(encoding="utf-8"), capsys.readouterr().err
    assert "<img" not in page
    assert 'id="plotly"' not in page
    assert re.findall("note: (Step .)", notes) == ["Step 2", "Step 3"]
    assert cli.main(["export", str(tmp_path / "none.json"), "-o", str(target)]) == 1


def test_a_whole_lesson_stops_at_its_limit_and_one_of_ours_is_made_once():
    said = []
    with pytest.raises(ValueError, match="passed that at step 1"):
        scenes_for_a_room(Lesson(steps=OURS["split"].steps), TOPICS, lambda *_: None, 100)
    first = all_scenes(OURS["split"], TOPICS, lambda share, text: None)
    assert all_scenes(OURS["split"], TOPICS, lambda share, text: said.append(text)) is first
    assert said == []


def test_a_file_of_version_3_keeps_its_id_in_a_link_and_shows_few_parts():
    frozen = (DATA / "lesson-v3.json").read_bytes()
    lesson = Lesson.from_file(frozen)
    assert json.loads(lesson.to_file()) == {**json.loads(frozen), "version": 4}
    assert link.decode(link.encode("lessons", lesson), "lessons", Lesson).id == "5f0c9a7b21de"
    (picture,) = all_scenes(lesson, TOPICS, lambda *_: None)[0].scene["pictures"]
    assert [len(names) for names in picture["shows"].values()] == [1, 1, 2]
