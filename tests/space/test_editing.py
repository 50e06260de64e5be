from dataclasses import replace

import pytest

from zviz.space.regrouping import (
    from_typed_rows,
    moved_rows,
    regrouped,
    typed_rows,
    with_configuration,
    without_configuration,
)
from zviz.space.presets import H1, H1_WITH_RISKS, PRESETS, toy_space
from zviz.topics.build.settings import BuildSettings


def rows(*cells):
    columns = ("configuration", "behavior", "prior", "posterior")
    return [dict(zip(columns, row, strict=True)) for row in cells]


@pytest.mark.parametrize(
    ("rule", "groups", "members"),
    [
        ("blocks", 2, [[0, 1, 2], [3, 4]]),
        ("blocks", 48, [[0], [1], [2], [3], [4]]),
        ("mod", 3, [[0, 3], [1, 4], [2]]),
    ],
)
def test_rules(rule, groups, members):
    scenario = regrouped(toy_space("AAAAA", posterior=[0.2] * 5), rule, groups)
    assert [fiber.members.tolist() for fiber in scenario.split.fibers.values()] == members


def test_the_size_stays_within_the_board():
    with pytest.raises(ValueError, match="up to 48"):
        with_configuration(PRESETS["copies"].scenario, behavior="A")
    with pytest.raises(ValueError, match="last configuration"):
        without_configuration(toy_space("A", posterior=[1]), "θ1")


def test_removing_the_only_configuration_in_use_and_its_risk():
    scenario = replace(toy_space("ABB", posterior=[1, 0, 0]), risks=(("A", 0.1), ("B", 0.2)))
    smaller = without_configuration(scenario, "θ1")
    assert (smaller.posterior, smaller.risks) == ((0.5, 0.5), (("B", 0.2),))
    assert with_configuration(smaller, behavior="C").names == ("θ2", "θ3", "θ4")


def test_a_blank_row_gets_working_values():
    scenario = from_typed_rows(rows(("θ2", "A", "1", "100%"), ("", "", "", "")), like=H1)
    assert (scenario.names, scenario.behaviors, scenario.prior) == (
        ("θ2", "θ3"),
        ("A", "B"),
        (1, 0),
    )


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("x", "Row 1, prior: “x” is not a number"), ("-1", "negative"), ("0", "0 everywhere")],
)
def test_a_bad_cell_is_named(cell, cause):
    with pytest.raises(ValueError, match=cause):
        from_typed_rows(rows(("a", "A", cell, "1")), like=H1, rescale=True)


def test_the_table_holds_the_hand_made_map_under_any_rule():
    settings = BuildSettings(scenario=H1_WITH_RISKS, rule="mod")
    moved = settings.with_table(replace(settings.table, posterior=(1, 0, 0, 0)))
    assert (moved.rule, moved.scenario.risks) == ("mod", H1_WITH_RISKS.risks)
    assert (moved.scenario.behaviors, moved.shown.posterior) == (H1.behaviors, (1, 0, 0, 0))


def relabelled(labels):
    return [{**row, "behavior": k} for row, k in zip(typed_rows(H1), labels, strict=True)]


@pytest.mark.parametrize("labels", ["BBBB", "XXXX", "XXXB"])
def test_a_risk_never_follows_a_merge(labels):
    fox = replace(H1, risks=(("A", 0.05),))
    assert from_typed_rows(relabelled(labels), like=fox).risks == ()


@pytest.mark.parametrize(
    ("steps", "risks"),
    [
        (["XABB", "XXBB"], {"X": 0.05, "B": 0.175}),
        (["XABB"], {"A": 0.05, "B": 0.175}),
        (["BABB", "BBBB"], {"B": 0.175}),
        (["XXYY"], {"X": 0.05, "Y": 0.175}),
    ],
)
def test_a_renamed_behavior_keeps_its_risk(steps, risks):
    scenario, moved = H1_WITH_RISKS, {}
    for labels in steps:
        before, scenario = (
            scenario,
            from_typed_rows(relabelled(labels), like=scenario, formerly=moved),
        )
        moved |= moved_rows(before, scenario)
    assert dict(scenario.risks) == risks


def test_cells_that_are_left_alone_keep_every_digit():
    scenario = toy_space("AB", posterior=(0.1234567890123456, 1 - 0.1234567890123456))
    assert from_typed_rows(typed_rows(scenario), like=scenario) == scenario
