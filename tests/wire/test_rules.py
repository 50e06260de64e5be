"""Typing a rule on Build, and following it to Bounds."""

import math

from tests.catalog import link_to
from zviz.topics.build.settings import BuildSettings


def example(key):
    return link_to("/Build", "build", BuildSettings().started_from(key))


def test_a_draft_waits_through_its_mistakes(visit):
    tab = visit("/Build")
    tab.press("Type a rule")
    assert "x ≥ 1" in tab.board["behaviors"]
    before = tab.board
    tab.type_in("Parameters", "w in 1..6, c in 1..6")
    assert "Type the parameters and the behavior" in tab.text
    assert tab.value("Target") == ""
    tab.type_in("Behavior", "w + b")
    assert "the name “b” is unknown" in tab.text
    assert tab.board == before
    tab.type_in("Posterior", "w == c == 2")
    tab.type_in("Behavior", "w + c")
    tab.assert_readouts(selection=math.log(12), realization=math.log(3))
    assert tab.messages == []
    tab.type_in("Behavior", "1/(w - c)")
    assert "divides by zero at w = 1, c = 1" in tab.text
    assert tab.linked.recipe.rule.behavior == "w + c"


def test_the_examples_target_goes_once_the_behavior_is_no_yes_or_no(visit):
    tab = visit(example("thresholds"))
    tab.type_in("Behavior", "w + b")
    assert (tab.value("Target"), tab.linked.recipe.rule.behavior) == ("", "w + b")


def test_idle_parameters_reach_their_certificate(visit):
    tab = visit(example("idle"))
    tab.assert_readouts(1e-10, selection=math.log(11), realization=math.log(8000))
    tab.type_in("Prior", "u")
    tab.assert_readouts(1e-10, realization=math.log(210 * 400))
    tab.type_in("Posterior", "t * v")
    assert "Every combination of the parameters" in tab.text
    assert tab.readouts["selection"] < 1
    tab.press("Learn it from samples →")
    assert tab.address.startswith("/Bounds")
    tab.assert_readouts(1e-10, realization=math.log(4200))
