"""Homework pages, hand-ins and their marks."""

import json
import random
import re
import zipfile
from dataclasses import replace

import pytest

from tests.topics.hand_ins import ALL, DATA, ROUTE, hand_in, rows_in, zipped
from zviz import cli
from zviz.course.lesson import Lesson
from zviz.files import archive
from zviz.offline.export import web_page
from zviz.topics.catalog import TOPICS
from zviz.topics.exercises import printing
from zviz.topics.exercises.homework import SEEDS, homework_of
from zviz.topics.exercises.mark_sheet import hardest_first, marks_file
from zviz.topics.exercises.marked import Marked
from zviz.topics.exercises.marking import marks_of
from zviz.topics.exercises.own_tasks import ACCEPTED, REJECTED
from zviz.topics.exercises.problems import problems
from zviz.topics.exercises.settings import ExerciseSettings


def rows_of(*files):
    return rows_in(marks_file(marks_of((f"{at}.json", data) for at, data in enumerate(files))))


def test_every_answer_is_judged_again_and_no_verdict_is_trusted():
    full, part = rows_of(hand_in("Ann", tasks=ALL), hand_in("Bo", 1002, ALL, (2, 14), solved=14))
    assert list(full) == [
        "name",
        "seed",
        "solved",
        "out_of",
        *(f"exercise_{n}" for n in ALL),
        *("note", "file", "account", "undecided"),
    ]
    assert (full["solved"], full["out_of"], full["note"]) == ("14", "14", "")
    assert [name for name, cell in part.items() if cell == "1"] == ["exercise_2", "exercise_14"]
    borrowed = json.loads(hand_in("Cy", tasks=[3])) | {"seed": 1002}
    assert rows_of(json.dumps(borrowed).encode())[0]["solved"] == "0"


def test_an_untouched_exercise_is_never_solved_and_a_page_holds_no_key():
    assert all(each.objection(each.start, "") for seed in SEEDS for each in problems(seed))
    page, remarks = web_page("", homework_of(range(len(ALL))), TOPICS, lambda *_: None)
    tasks = json.loads(re.search(b'type="application/json">(.*?)</script>', page)[1])["tasks"]
    assert remarks == []
    assert len(page) < 2e6
    assert tasks["10"].keys() == tasks["1"].keys()  # the impossible one looks like any other
    for seed in SEEDS:
        for number, problem in enumerate(problems(seed), 1):
            task = tasks[str(number)]
            variant = {"words": problem.statement, "start": problem.start.to_json()}
            assert task["variants"][str(seed)] == variant
            assert task["hint"] == problem.hint
            assert "Check" not in problem.statement + problem.hint
    assert not any(each.explanation.encode() in page for each in problems(SEEDS[0]))


def test_an_author_is_told_when_a_homework_step_holds_her_answer():
    step = replace(homework_of([2]).steps[0], question="Well?", answer="0.2")
    (remark,) = web_page("", Lesson(steps=(step,)), TOPICS, lambda *_: None)[1]
    assert "also holds the answer" in remark


def test_released_hand_ins_are_marked_with_the_answers_that_were_never_checked():
    files = (DATA / name for name in ("hand-in-v1.html", "homework-v1.json"))
    page, homework = rows_of(*(each.read_bytes() for each in files))
    assert (page["name"], page["seed"], page["solved"]) == ("Zoë <Ng>", "7", "3")
    assert (homework["solved"], homework["out_of"], homework["exercise_8"]) == ("1", "5", "1")


def test_a_hand_in_with_no_work_or_no_name_is_marked_and_its_printed_score_is_ignored():
    bare = printing.work(ExerciseSettings().at_shortcut(5), ROUTE)
    (row,) = rows_of(bare.replace(b"Solved: 0", b"Solved: 14"))
    assert (row["seed"], row["solved"], row["note"]) == ("5", "0", "0.json: It carries no name.")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_hand_in_that_an_editor_saved_again_marks_the_same(encoding):
    document = json.loads(hand_in("Zoë", tasks=[3]))
    del document["answers"][0]["scenario"]
    text = json.dumps(document, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert rows_of(text.encode(encoding)) == rows_of(hand_in("Zoë", tasks=[3]))


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b"%PDF-1.7\x00\xff", "no hand-in"),
        (printing.key(1), "no hand-in"),
        (hand_in("A")[:-9], "cut short"),
        (hand_in("A", version=3), "newer version"),
        (hand_in(["A"]), "name"),
        (hand_in("A", tasks=[3, 3]), "twice"),
        (hand_in("A", answers=[{"exercise": 99}]), "number"),
        (hand_in("A", answers=[[]]), "list of answers"),
        (hand_in("A").replace(b": 1001", b": 1e999"), "seed"),
        (b"<title>Work: the split", "lacks the link"),
        (b'<title>Work: the split <a href="/Exercises?s=1.eJw">', "truncated"),
        (b" " * 300_000, "over the limit"),
        (zipped({"a": "b"})[:40], "zip is damaged"),
        (zipped({"a": "b"}, zipfile.ZIP_BZIP2), "unusual packing"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_bad_file_gets_a_note_and_stops_nothing(data, said):
    bad, good = rows_of(data, hand_in("Ann"))
    assert bad["solved"] == ""
    assert re.match(f"0.json.*: Not marked.*{said}", bad["note"])
    assert (good["solved"], good["note"]) == ("3", "")


def test_duplicates_other_tasks_and_unreadable_answers_get_notes():
    typed = [{"exercise": 1, "scenario": 5}, {"exercise": 3, "typed": "half"}, {"exercise": 10}]
    files = [
        *(hand_in("Ann Lee", right=[3]), hand_in(" ann  LEE"), hand_in("Bo", 1002, tasks=(3, 4))),
        *(hand_in("Cy"), hand_in("Di", 5, answers=typed), hand_in("Ed", 1003, right=())),
    ]
    notes = [row["note"] for row in rows_of(*files)]
    assert "Duplicate: 1.json has this name too, with other answers." in notes[0]
    assert "lacks 1, 10 and adds 4" in notes[2]
    assert "same answers as 1.json" in notes[3]
    assert all(each in notes[4] for each in ("its seed", "1 is damaged", "“half”, counts as 0"))
    assert notes[5] == ""
    marks = marks_of(("", each) for each in files)
    assert hardest_first(marks) == [(1, 2, 4), (10, 2, 4), (3, 3, 5), (4, 1, 1)]


def test_an_answer_that_cannot_be_read_for_certain_waits_for_the_lecturer():
    typed = {3: "a fifth", 11: "ln(2,000)", 13: "7", 14: "a mod 3 = b"}
    answers = [{"exercise": number, "typed": text} for number, text in typed.items()]
    (mark,) = marks_of([("a.json", hand_in("Ann", answers=answers))])
    assert (mark.undecided, mark.solved) == ([3, 11, 14], [])
    judged = mark.decided(3, ACCEPTED).decided(11, REJECTED).decided(13, ACCEPTED)
    (row,) = rows_in(marks_file([Marked.from_json(json.loads(json.dumps(judged)))]))
    assert [row[f"exercise_{n}"] for n in typed] == ["1", "0", "0", "0"]
    assert (row["solved"], row["undecided"]) == ("1", "1")
    assert "You accepted its answer to exercise 3, “a fifth”." in row["note"]


@pytest.mark.parametrize(
    ("path", "account"),
    [
        ("smithrobert_LATE_4412_900002_Bob.json", "4412"),
        ("o_brienpat_77_9000031_Pat-Week-4-1.json", "77"),
        ("Inés Muñoz_4411_assignsubmission_file_/work.json", "4411"),
        ("Bob_2026_week_4.json", ""),
    ],
)
def test_the_marks_say_who_handed_in(path, account):
    marks = marks_of([("submissions.zip", zipped({path: hand_in("Bob")}))])
    (row,) = rows_in(marks_file(marks))
    assert (row["file"], row["account"].lstrip("'")) == (path, account)


def test_a_second_hand_in_and_one_from_another_lesson_are_noted():
    ours = {"lesson": "Week 4", "lesson_id": "a1"}
    site = {
        "leeann_1_900001_a.json": hand_in("Ann", **ours),
        "leeann_1_900002_b.json": hand_in("Annie", 1002, **ours),
        "c.json": hand_in("Inés Muñoz", 1003, **ours),
        "d.json": hand_in("Munoz, Ines", 1004, **ours),
        "e.json": hand_in("Ed", 1005, lesson="Week 3", lesson_id="b2"),
        "f.json": hand_in("Flo", 1006, lesson="Week four", lesson_id="a1"),
    }
    notes = [row["note"] for row in rows_in(marks_file(marks_of([("s.zip", zipped(site))])))]
    assert "comes from this account too" in notes[0]
    assert "spelled “Munoz, Ines”" in notes[2]
    assert "another lesson, “Week 3”" in notes[4]
    assert notes[5] == ""


def test_photos_in_students_zips_do_not_refuse_the_class(monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 1 << 20)
    photos = {f"{at}.jpg": random.Random(at).randbytes(400_000) for at in range(3)}
    site = {
        f"{n}.zip": zipped({"work.json": hand_in(n, 1001 + len(n)), **photos}) for n in ("A", "Bo")
    }
    marks = marks_of([("class.zip", zipped(site))])
    assert [len(mark.solved) for mark in marks if mark.results] == [3, 3]
    assert "It is a photo or a video. So are 2 more" in marks[1].remark


def test_the_command_expands_a_pattern_and_leaves_earlier_marks_if_it_has_none(tmp_path, capsys):
    (tmp_path / "a.json").write_bytes(hand_in("Ann"))
    marks = tmp_path / "marks.csv"
    assert cli.main(["mark", str(tmp_path / "*.json"), "-o", str(marks)]) == 0
    before = marks.read_bytes()
    assert cli.main(["mark", str(tmp_path / "*.jsn"), "-o", str(marks)]) == 1
    assert marks.read_bytes() == before
    assert "No file has such a name" in capsys.readouterr().err


def test_a_right_board_does_not_count_behind_a_claim_that_it_is_impossible():
    hedged = hand_in("A", tasks=(1, 10)).replace(b'"typed": ""', b'"typed": "impossible"')
    assert [rows_of(hedged)[0][f"exercise_{n}"] for n in (1, 10)] == ["0", "1"]


def test_the_command_reads_a_course_sites_zip_and_keeps_names_as_text(tmp_path, capsys):
    site = {
        "Ann_1_assignsubmission_file_/": "",
        "Ann_1_assignsubmission_file_/a.json": hand_in("=cmd|' /C calc'!A0"),
        "__MACOSX/._a.json": "x",
        "bo/Archive.zip": zipped({"b.txt": hand_in("007", 1002), ".DS_Store": "x"}),
        "cy/essay.docx": zipped({"a.xml": "", "b.xml": ""}),
    }
    (tmp_path / "class.zip").write_bytes(zipped(site))
    marks = tmp_path / "marks.csv"
    for _ in range(2):  # the second time, the marks lie among the hand-ins
        assert cli.main(["mark", str(tmp_path), "missing.json", "-o", str(marks)]) == 0
    rows = rows_in(marks.read_bytes())
    assert [row["name"] for row in rows] == ["'=cmd|' /C calc'!A0", "'007", "", ""]
    assert "Marked 2 of 4" in capsys.readouterr().err
    assert cli.main(["mark", str(marks), "-o", str(tmp_path / "class.zip")]) == 1


def test_a_zip_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 1 << 20)
    with pytest.raises(ValueError, match="1 MB, unpacked"):
        marks_of([("a.zip", zipped({str(at): " " * 200_000 for at in range(6)}))])
