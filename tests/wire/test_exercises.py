import base64
import gzip
import html
import json
import re

from tests.reference import released_storage
from tests.topics.hand_ins import right_answer, rows_in
from zviz.topics.exercises.problems import problems


def test_released_marks_outlast_a_reload(visit):
    tab = visit("/Exercises")
    tab.kept["tab/marks"] = released_storage("-class")["zviz/1/tab/marks"]
    tab.reload()
    tab.press("For the lecturer")
    tab.assert_readouts(marked=1, noted=2, **{"solved-8": 1, "solved-14": 0})
    rows = rows_in(tab.download("Download the marks"))
    assert [(row["name"], row["solved"]) for row in rows] == [("Zoë Ng", "1"), ("", "")]


def test_a_view_gets_only_text_as_a_dict_would_make_streamlit_load_pandas(visit):
    tab = visit("/Exercises")
    sent = [json.loads(each.json or "{}") for each, _ in tab.elements("bidi_component")]
    assert {type(value) for data in sent for value in data.values()} == {str}


def worksheet(seed, answers, **more):
    return {"seed": seed, "answers": [answers.get(n, {}) for n in range(1, 15)], **more}


def test_every_right_answer_is_found_and_the_hand_in_opens_with_the_same_work(visit):
    right = [right_answer(problem) for problem in problems(4711)]
    answers = {n: {**a, "scenario": a["scenario"].to_json()} for n, a in enumerate(right, 1)}
    tab = visit("/Exercises?seed=4711")
    found = tab.check(worksheet(4711, answers, name="Zoë <Ng>", file=True), exercise=3)
    assert all(each["verdict"].startswith("✓ Solved") for each in found["findings"])
    assert (tab.linked.exercise, tab.linked.is_personal, tab.kept) == (2, False, {})
    hand_in = html.unescape(gzip.decompress(base64.b64decode(found["file"]["base64"])).decode())
    assert "Solved: 14 of 14" in hand_in
    assert hand_in.count("Answer given: impossible") == 1
    teacher = visit(re.search('href="(.*?)"', hand_in)[1])
    linked = teacher.payload("worksheet")["linked"]
    assert (linked["name"], linked["answers"][9]) == ("Zoë <Ng>", {"id": "10", "impossible": True})
    teacher.check(worksheet(4711, {}), leave=True)
    assert teacher.query == "seed=4711"


def test_a_finding_says_how_an_answer_was_read_and_a_damaged_one_spoils_no_other(visit):
    answers = {1: {"scenario": 5}, 3: {"typed": "Z: 1/8"}, 14: {"typed": "f(a,b) = 10*A + b"}}
    findings = visit("/Exercises").check(worksheet(1, answers))["findings"]
    assert findings[0]["verdict"].startswith("Not yet.")
    assert findings[2]["reading"] == "This is read as 1/8, which is 0.125."
    assert len(set(findings[13]["board"]["behaviors"])) == 9


def test_a_seed_can_be_added_to_any_address(visit):
    tab = visit("/Exercises")
    tab.check(worksheet(1, {}), exercise=2)
    turned = tab.address
    assert "s=1." in turned
    for ending, seed in [("?seed=7", 7), ("&seed=8", 8)]:
        tab.open(turned + ending)
        assert (tab.payload("worksheet")["seed"], tab.messages) == (seed, [])
