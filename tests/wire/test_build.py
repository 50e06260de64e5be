"""Build's menus, forms and tables on a hand-made space."""

import math
from dataclasses import replace

import pytest

from tests.catalog import link_to
from tests.reference import REFERENCE, TERMS
from zviz.kit.store import parcels
from zviz.space.presets import H1, H1_WITH_RISKS, PRESETS
from zviz.topics.build.saved import from_file
from zviz.topics.build.settings import BuildSettings

CASES = {case["name"]: case for case in REFERENCE["finite"]}
ON_H1 = link_to("/Build", "build", BuildSettings().started_from("h1"))
IMPORTING = link_to("/Build", "build", BuildSettings(panel="import"))
OWN = replace(H1_WITH_RISKS, behaviors=("cat", "cat", "dog", "dog"), risks=(("cat", 0.1),))
PERCEPTRONS = BuildSettings().started_from("perceptron")


def test_a_new_map_keeps_the_total_and_the_hand_made_one_comes_back(visit):
    tab = visit(ON_H1)
    for rule, case in [
        ("Identity", "identity map"),
        ("Equal blocks", "H.1"),
        ("Constant", "constant map"),
        ("Index mod k", "H.1 regrouped: the terms swap"),
        ("By hand", "H.1"),
    ]:
        tab.choose("Behavior map", rule)
        tab.assert_readouts(total=CASES["H.1"]["total"], selection=CASES[case]["selection"])


def test_every_preset_opens_and_the_menu_names_it_until_it_is_changed(visit):
    tab = visit(ON_H1)
    for preset in PRESETS.values():
        tab.choose("Start from", preset.title)
        split = preset.scenario.split
        tab.assert_readouts(total=split.total, realization=split.realization)
        assert preset.point in tab.text
    tab.choose("Start from", "A blank start")
    assert tab.value("Start from") == "A blank start"
    tab.set_masses([1, 0])
    assert tab.value("Start from") is None


def test_adding_and_removing(visit):
    tab = visit(ON_H1)
    tab.fill("Name", "θ1")
    tab.press("Add configuration")
    assert "Two configurations are named" in tab.text
    tab.fill("Name", "extra")
    tab.fill("Its behavior, old or new", "C")
    tab.press("Add configuration")
    tab.assert_masses([0.48, 0, 0.32, 0, 0.2])
    tab.fill("Configuration", "θ1")
    tab.press("Remove configuration")
    tab.assert_masses([0, 8 / 13, 0, 5 / 13])


def test_the_table_waits_for_a_distribution(visit):
    tab = visit(ON_H1)
    tab.type_in_table("Posterior Q", 1, "1/3")
    assert "adds up to 0.7333333333" in tab.text
    tab.assert_masses(H1.posterior)
    tab.type_in_table("Posterior Q", 3, "2/3")
    tab.assert_masses([1 / 3, 0, 2 / 3, 0])
    tab.type_in_table("Posterior Q", 2, "1")
    tab.press("Rescale to add up to 1")
    tab.assert_masses([1 / 6, 1 / 2, 1 / 3, 0])
    tab.type_in_table("Risk", 1, "30%")
    tab.type_in_table("Risk", 2, "0")
    assert tab.linked.scenario.risks == (("A", 0.3), ("B", 0))


def test_the_table_under_a_rule_edits_the_hand_made_space(visit):
    def assert_scenario(**columns):
        assert {name: getattr(tab.linked.scenario, name) for name in columns} == columns

    tab = visit(link_to("/Build", "build", BuildSettings(scenario=OWN, preset=None)))
    tab.choose("Behavior map", "Identity")
    assert "The board is using the map" in tab.text
    tab.type_in_table("Configuration", 1, "Tom")
    tab.type_in_table("Configuration", 2, "Felix")
    assert_scenario(names=("Tom", "Felix", "θ3", "θ4"), behaviors=OWN.behaviors)
    tab.choose("Behavior map", "Index mod k")
    tab.type_in_table("Risk", 2, "0.3")
    assert_scenario(behaviors=OWN.behaviors, risks=(("cat", 0.1), ("dog", 0.3)))
    tab.choose("Behavior map", "Equal blocks")
    tab.type_in_table("Configuration", 5, "Rex")
    assert_scenario(behaviors=(*OWN.behaviors, "dog"), risks=(("cat", 0.1), ("dog", 0.3)))

    tab.choose("Behavior map", "By hand")
    assert "The board is using the map" not in tab.text
    for row in (1, 2):
        tab.type_in_table("Behavior", row, "lion")
    assert_scenario(risks=(("lion", 0.1), ("dog", 0.3)))
    for row in (1, 2):
        tab.type_in_table("Behavior", row, "dog")
    assert "and its risk with it" in tab.text


def test_its_risks_go_with_it_to_the_bounds_page(visit):
    tab = visit("/Build")
    tab.press("What guarantee")
    assert 0.2 < tab.readouts["behavior-bound"] < tab.readouts["classical-bound"] < 1


def test_a_model_keeps_q_under_another_map(visit):
    tab = visit(link_to("/Build", "build", PERCEPTRONS))
    tab.choose("Behavior map", "Chosen inputs only")
    assert "They disagree where" in tab.text
    tab.assert_readouts(total=PERCEPTRONS.finite_space.split.total)
    steering = tab.payload("bench")["settings"]["recipe"]
    tab.change(recipe={**steering, "anchor": 2, "anchor_map": "chosen"})
    split = tab.linked.finite_space.split
    assert split.total != PERCEPTRONS.finite_space.split.total
    tab.assert_readouts(**{term: getattr(split, term) for term in TERMS})


def test_maps_are_compared_and_too_large_a_recipe_changes_nothing(visit):
    tab = visit(link_to("/Build", "build", replace(PERCEPTRONS, panel="compare")))
    assert "the total has three parts" in tab.text
    assert tab.options("Compare with") == ["Chosen inputs only", "Orbit: rescaled weights"]
    tab.enter("Weights up to", 30)
    assert "226,981 configurations" in tab.messages[0]
    assert tab.value("Weights up to") == 2
    tab.enter("Weights up to", 1)
    assert len(tab.board["posterior"]) == 27


def test_a_bad_table_changes_nothing_and_a_pasted_one_is_read(visit):
    tab = visit(IMPORTING)
    before = tab.board
    tab.upload(b"behavior,prior,posterior\nA,1,<b>x</b>")
    assert "Row 2, column “posterior”: “<b>x</b>”" in tab.text
    assert tab.board == before
    tab.fill("Or paste cells, with their header", "fiber\tP\tQ\nA\t1\t1\nA\t1\t0")
    tab.press("Read the pasted table")
    assert "normalized" in tab.text
    assert "zviz read 2 rows and 3 columns.\n" in tab.text
    tab.assert_readouts(realization=math.log(2))
    tab.choose("Behavior map", "Identity")
    tab.assert_readouts(realization=0)


def test_import_asks_before_it_changes_the_board(visit):
    tab = visit(IMPORTING)
    before = tab.board
    tab.upload(b"fiber;P;Q\na;1;3\na;1;0\nRazem;2;3\nb;1;2\nb;1;0\nRazem;2;2")
    assert "Rows 4, 7 (“Razem”) hold the sums" in tab.text
    assert tab.board == before
    tab.press("No, leave them out")
    tab.assert_masses([0.6, 0, 0.4, 0])
    assert "4 rows and 3 columns, and left out 2 rows." in tab.text
    assert "Left out, as holding totals: rows 4, 7." in tab.text
    tab.give_role("P", "Posterior")
    tab.press("Q")
    tab.assert_masses([0.25] * 4)


def test_a_space_too_large_for_a_link_is_shared_as_a_file_and_stays_with_its_tab(visit):
    tab = visit(IMPORTING)
    rows = (f"k{row % 500},1,{row % 2}" for row in range(5000))
    tab.upload("\n".join(["behavior,prior,posterior", *rows]).encode())
    assert "too large for a link" in tab.messages[0]
    tab.press("Share")
    assert len(from_file(tab.download("Scenario as JSON"))[0].scenario) == 5000
    assert "Open its file" in visit(tab.address).messages[0]
    assert not any("parcel" in key for key in tab.kept)

    (name,) = parcels.names_in(tab.query.removeprefix("s="))
    for lost in ("nothing", f"tab/parcel/{name}"):  # for want of room. Its table is read again
        tab.kept_by_tab.pop(lost, None)
        tab.reload()
        tab.assert_readouts(selection=math.log(2), realization=0)


@pytest.mark.parametrize("label", ["Configurations as CSV", "Scenario as JSON"])
def test_an_exported_file_opens_again(visit, label):
    tab = visit(link_to("/Build", "build", BuildSettings(scenario=OWN, panel="export")))
    tab.set_masses([0.1, 0.2, 0.3, 0.4])
    other = visit(IMPORTING)
    other.upload(tab.download(label))
    assert other.board == tab.board


def test_the_web_page_holds_the_board_of_that_moment(visit):
    tab = visit(link_to("/Build", "build", BuildSettings(scenario=OWN, panel="export")))
    tab.set_masses([0.125, 0.375, 0.5, 0])
    assert b"[0.125,0.375,0.5,0.0]" in tab.download("Download as web page").replace(b" ", b"")
