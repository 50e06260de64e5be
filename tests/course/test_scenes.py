"""What a step shows: its words, and the joint states of its controls."""

import json
import math
from dataclasses import replace
from itertools import product

import pytest

from tests.catalog import SETTINGS, VIEWS
from zviz.course import board_steps, view_steps
from zviz.course.address import link_to
from zviz.course.lesson import Step
from zviz.course.markup import trees_of
from zviz.kit.lessons.scenes import picture_of, settings_at, staged
from zviz.kit.views.grid import MOST_STATES
from zviz.kit.views.view import given
from zviz.topics.catalog import TOPICS


def text_of(tree):
    return tree if isinstance(tree, str) else "".join(map(text_of, tree[2:]))


def tags_in(tree):
    return [] if isinstance(tree, str) else [tree[0], *(t for e in tree[2:] for t in tags_in(e))]


@pytest.mark.parametrize(
    "text",
    [
        "w*x + v*y",
        "(a+b)*c + d*(e+f)",
        "x**2 + y**2, 2 * 3 * 4",
        "Q* and P*, w_1 and w_2",
        "It costs $5 and $10.",
        "<b>bold</b> &amp; [a](https://b.example) `c` # d",
        r"\{1, 2\} and $\frac{$",
        r"$\def\a{\a\a}\a$",
        pytest.param("*" * 990 + "a" + "*" * 990, id="stars"),
        "שלום, x > 0\n\nסוף",
    ],
)
def test_all_else_stays_text(text):
    assert "".join(trees_of(text)) == text


@pytest.mark.parametrize(
    "text", ["**fiber**s", "**KL**(Q‖P)", "**Z**-information", "是**重点**内容"]
)
def test_bold_may_touch_a_word(text):
    trees = trees_of(f"{text}, x**2 + y**2")
    assert "".join(map(text_of, trees)) == text.replace("*", "") + ", x**2 + y**2"
    assert [tree[0] for tree in trees if isinstance(tree, list)] == ["strong"]


def test_a_long_formula_can_break_after_its_relations():
    (formula,) = trees_of(r"$-a = \frac{b+c}{d} + e$")
    assert list(map(text_of, formula[2:])) == ["−a=", "b+cd+", "e"]


def test_formulas_bold_and_italics_hold_only_known_elements():
    trees = trees_of(r"**Z** is *not* $\frac{a*b}{c*d} \le 0$, for \$1")
    assert [tree[0] for tree in trees if isinstance(tree, list)] == ["strong", "em", "bdi"]
    assert "".join(map(text_of, trees)) == "Z is not a*bc*d≤0, for $1"
    (formula,) = trees_of(r"$\href{javascript:x}{\text{<img>}} \style{top:0}{y} \color{red}{z}$")
    assert {tag[0] for tag in tags_in(formula)[1:]} == {"m"}
    assert not [word for word in ("javascript", "top:0", "red") if word in json.dumps(formula)]


@pytest.mark.parametrize(("page", "key"), [each for each in VIEWS if each[1] != "widths"])
def test_a_step_that_names_nothing_has_its_views_numbers_in_every_joint_state(page, key):
    made, view = staged(Step(link=link_to(page, view=key)), TOPICS), VIEWS[page, key]
    (picture,), home = made.scene["pictures"], SETTINGS[page](view=key)
    axes, frames = picture["payload"]["axes"], json.loads(*made.frames.values())["frames"]
    assert [s.field for s in given(view.sliders, home)] == [a["field"] for a in axes if a["label"]]
    assert math.prod(len(axis["values"]) for axis in axes) == len(frames) <= MOST_STATES
    at = zip(axes, picture["payload"]["at"], strict=True)
    assert all(axis["values"][index] == getattr(home, axis["field"]) for axis, index in at)
    joint = list(zip(product(*(axis["values"] for axis in axes)), frames, strict=True))
    for values, packed in joint[:: 1 + len(joint) // 7]:
        fields = {axis["field"]: value for axis, value in zip(axes, values, strict=True)}
        frame = view.frame(replace(home, **fields))
        assert [each["text"] for each in packed["readouts"]] == [r.text for r in frame.readouts]
        assert len(packed["charts"]) == len(frame.charts)


def test_a_name_that_the_view_lacks_is_pointed_out():
    made = staged(Step(link="/Symmetry", controls=("order", "width")), TOPICS)
    assert made.scene["pictures"][0]["shows"]["controls"] == ["order"]
    assert ["“width” among its controls" in each for each in made.remarks] == [True]


def moved(posterior):
    return lambda home: replace(home, scenario=replace(home.scenario, posterior=posterior))


@pytest.mark.parametrize(
    ("step", "change", "away"),
    [
        (view_steps.IDLE, lambda home: replace(home, n=137), False),
        (view_steps.IDLE, lambda home: replace(home, learner="gibbs"), True),
        (view_steps.LINES, lambda home: replace(home, map="radius"), True),
        (view_steps.BREAK, lambda home: replace(home, classifiers="perceptrons"), True),
        (board_steps.FIBERS, moved((0.1, 0.5, 0.2, 0.2)), False),
        (board_steps.FIBERS, moved((0, 0, 1, 0)), True),
        (board_steps.MAP, lambda home: replace(home, unit="bits"), False),
    ],
)
def test_a_released_link_past_a_scenes_controls_opens_whole_and_says_so(step, change, away):
    address = step.address(answered=True)
    home = settings_at(address, TOPICS)
    picture, _ = picture_of(TOPICS, address.page, change(home), home, step.named(answered=True))
    assert picture["away"] == away
    assert replace(home, **picture["state"]) == change(home)
