"""What a step shows: the joint states of its controls."""

import json
import math
from dataclasses import replace
from itertools import product

import pytest

from tests.catalog import SETTINGS, VIEWS
from zviz.course import board_steps, view_steps
from zviz.course.address import link_to
from zviz.course.lesson import Step
from zviz.kit.lessons.scenes import picture_of, settings_at, staged
from zviz.kit.views.grid import MOST_STATES
from zviz.kit.views.view import given
from zviz.topics.catalog import TOPICS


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
