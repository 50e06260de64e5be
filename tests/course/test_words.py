"""A step's words: what is markup in them, what stays text, and what their author is told."""

import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.catalog import faults_of
from tests.course.trees import nodes_in, text_of
from zviz import cli
from zviz.course.lesson import Lesson, Step
from zviz.course.markup import Typesetter
from zviz.files import link
from zviz.kit.lessons.scenes import outline_of, staged
from zviz.topics.catalog import TOPICS


def typeset(text):
    return ["p", {}, *Typesetter().prose(text)]


def formulas_in(tree):
    return [each[1]["data-text"] for each in nodes_in(tree, "bdi") if "data-text" in each[1]]


def file_of(step, version=2):
    return json.dumps({"format": "zviz-lesson", "version": version, "steps": [step]}).encode()


@pytest.mark.parametrize(
    "text",
    [
        "w*x + v*y",
        "(a+b)*c + d*(e+f)",
        "x**2 + y**2, 2 * 3 * 4",
        "Q* and P*, w_1 and w_2",
        "It costs $5 and $10.",
        "$5-$10, or US$ 5 and US$ 10",
        "5$/10$",
        "de 5 $ a 10 $",
        "Pay in $ and not in $.",
        "<b>bold</b> &amp; `c` # d",
        "[a](http://b.example) [a](javascript:b) https://a.example@b.example",
        r"\{1, 2\} and -1",
        pytest.param("*" * 990 + "a" + "*" * 990, id="stars"),
        "שלום, x > 0\n\nסוף",
    ],
)
def test_all_else_stays_text(text):
    setter = Typesetter()
    assert (setter.prose(text), setter.faults) == ([text], [])


@pytest.mark.parametrize(
    "text", ["**fiber**s", "**KL**(Q‖P)", "**Z**-information", "是**重点**内容"]
)
def test_bold_may_touch_a_word(text):
    words = typeset(f"{text}, x**2 + y**2")
    assert text_of(words) == text.replace("*", "") + ", x**2 + y**2"
    assert [tree[0] for tree in words[2:] if isinstance(tree, list)] == ["strong"]


def test_formulas_bold_and_italics_share_a_line():
    words = typeset(r"**Z** is *not* $\frac{a*b}{c*d} \le 0$, for \$1")
    assert [tree[0] for tree in words[2:] if isinstance(tree, list)] == ["strong", "em", "bdi"]
    assert text_of(words) == "Z is not a∗bc∗d≤0, for $1"


@pytest.mark.parametrize("typed", ["$x^2$", "$ x^2 $", "$x^2 $", r"\(x^2\)", r"\( x^2 \)"])
def test_a_formula_within_a_line_beside_money(typed):
    words = typeset(f"For $5 and $10, take {typed} twice.")
    assert words[2::2] == ["For $5 and $10, take ", " twice."]
    assert words[3][1] == {"dir": "ltr", "data-text": "x^2"}


@pytest.mark.parametrize(
    "typed", ["$$x$$", "$$\nx\n$$", r"\[ x \]", r"\begin{equation} x \end{equation}"]
)
def test_a_display_takes_its_full_stop_along_but_a_guess_has_none(typed):
    before, display, after = Typesetter().prose(f"So {typed}. Then")
    assert (before, text_of(display), after) == ("So ", "x.", " Then")
    assert (display[1]["class"], display[2][1]) == ("zv-display", {"displaystyle": "true"})
    (within,) = Typesetter().guess(typed)
    assert "class" not in within[1]


def test_a_list_keeps_its_numbers():
    words = typeset("Steps:\n3. Take $x$\n   and wait\n7) Stop\n  - now\n\n2024 was long")
    items = [[text_of(part).split() for part in item[2:]] for item in nodes_in(words, "li")]
    assert items == [[["3."], ["Take", "x", "and", "wait"]], [["7)"], ["Stop"]], [["–"], ["now"]]]
    assert words[2::2] == ["Steps:\n", "\n2024 was long"]


def test_a_link_shows_its_host_and_leaves_the_sentence_its_marks():
    words = typeset("See [our *notes*](https://A.example/x_y_z) (or https://b.example/KL_(a)).")
    first, second = nodes_in(words, "a")
    assert first[1] == {"href": "https://A.example/x_y_z", "target": "_blank", "rel": "noreferrer"}
    assert second[1]["href"] == "https://b.example/KL_(a)"
    assert text_of(words) == "See our notes (a.example) (or https://b.example/KL_(a))."


PIECES = [*"$*_[]()\n \\%&{}", "$$", r"\(", r"\)", r"\[", r"\]", "\n- ", "\n4. ", " # ", " > "]


@given(st.lists(st.sampled_from([*PIECES, " 77 ", " https://a.example "]), max_size=30))
def test_no_markup_loses_a_word(pieces):
    shown = text_of(typeset("".join(pieces)))
    assert shown.count("77") == pieces.count(" 77 ")
    assert shown.count("a.example") == pieces.count(" https://a.example ")


def test_a_title_has_formulas_and_no_other_markup():
    lesson = Lesson.from_file(file_of({"title": r"*Why* $\frac12 \not= Z$ for $5?"}))
    title = staged(lesson.steps[0], TOPICS).scene["words"]["title"]
    assert (title[::2], formulas_in(title[1])) == (["*Why* ", " for $5?"], ["1/2 ≠ Z"])
    assert outline_of("", lesson)["stops"][0]["title"] == "*Why* 1/2 ≠ Z for $5?"
    assert link.decode(link.encode("lessons", lesson), "lessons", Lesson) == lesson


@pytest.mark.parametrize("words", ["$x$", r"\(x\)", r"\begin{align}x\end{align}", "- a", "1. a"])
@pytest.mark.parametrize("part", ["title", "text"])
def test_a_lesson_of_version_1_stays_as_it_was_typed_when_it_is_saved_again(part, words):
    (step,) = Lesson.from_file(Lesson.from_file(file_of({part: words}, 1)).to_file()).steps
    shown = staged(step, TOPICS).scene["words"]
    assert [*shown["title"], *shown["parts"][0]] == [words]


@pytest.mark.parametrize("part", ["title", "text", "question", "answer", "options", "replies"])
def test_a_formula_that_cannot_be_set_stays_and_is_named_in_any_part(part):
    typed = {part: (r"$\oops x$", "b") if part in ("options", "replies") else r"$\oops x$"}
    made = staged(Step(**{"question": "Why?", "answer": "So.", **typed}), TOPICS)
    assert made.remarks == [
        r"shows the formula “\oops x” as it was typed. The command “\oops” is not known."
    ]
    assert json.dumps(r"$\oops x$") in json.dumps(made.scene["words"])


@pytest.mark.parametrize("typed", [r"$\frac12 of it", r"\(x of it", "$$x of it", r"\begin{cases}"])
def test_a_formula_that_never_ends_is_named(typed):
    made = staged(Step(text=f"Take {typed}"), TOPICS)
    assert made.scene["words"]["parts"] == [[f"Take {typed}"]]
    assert [f"“{typed}”" in each for each in made.remarks] == [True]


def test_the_export_names_a_formula_that_cannot_be_set(tmp_path, capsys):
    (source := tmp_path / "week.json").write_bytes(file_of({"title": "A", "text": r"$x$, $\KL$"}))
    assert cli.main(["export", str(source), "-o", str(tmp_path / "week.html")]) == 0
    (note,) = re.findall("note: (.*)", capsys.readouterr().err)
    assert note.startswith(r"Step 1, “A”, shows the formula “\KL” as it was typed.")


ASKS = {"question": "Which?", "answer": "That.", "options": ["a", "b"]}
# As an earlier release saved a “right” that it could not read.
SAVED = {"right": 0, "unread": "Its “right” must count one of the options, from 0."}


@pytest.mark.parametrize(
    "right", [{}, SAVED, *({"right": each} for each in (None, -1, 2, 9, "1", "b", 0.5, True, [1]))]
)
def test_no_guess_is_called_right_by_default(right):
    opened = Lesson.from_file(file_of(ASKS | right))
    linked = link.decode(link.encode("lessons", opened), "lessons", Lesson)
    for lesson in (opened, linked, Lesson.from_file(opened.to_file())):
        (step,) = lesson.steps
        assert "not offered" in faults_of(lesson)[-1]
        assert staged(step, TOPICS).scene["words"]["options"] == []
        assert replace(step, text="New").offered_guesses == ()
        assert replace(step, right=1).offered_guesses == ("a", "b")
