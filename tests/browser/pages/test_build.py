import math

from playwright.sync_api import expect

from tests.browser.visitor import link_to
from tests.reference import REFERENCE
from zviz.space.presets import H1, PRESETS
from zviz.topics.build.settings import BuildSettings

CASES = {case["name"]: case for case in REFERENCE["finite"]}
ON_H1 = link_to("/Build", "build", BuildSettings().started_from("h1"))


def test_a_new_map_keeps_the_total_and_the_hand_made_one_comes_back(visit):
    visitor = visit(ON_H1)
    for rule, case in [
        ("Identity", "identity map"),
        ("Equal blocks", "H.1"),
        ("Constant", "constant map"),
        ("Index mod k", "H.1 regrouped: the terms swap"),
        ("By hand", "H.1"),
    ]:
        visitor.choose("Behavior map", rule)
        visitor.expect_readouts(total=CASES["H.1"]["total"], selection=CASES[case]["selection"])
    visitor.press("Undo")
    visitor.until(lambda: visitor.linked("build", BuildSettings).rule == "mod")


def test_an_infinite_term_points_at_its_cause(visit):
    visitor = visit(ON_H1)
    visitor.press("Prior P")
    visitor.type_value("θ3", "0", "prior")
    expect(visitor.page.locator("[data-readout=total]")).to_have_text("∞")
    expect(visitor.page.locator(".zv-culprit")).to_have_text("P(θ3)")
    expect(visitor.page.locator(".zv-sentence")).to_contain_text("believes in θ3")
    visitor.slider("P(θ4)").press("Home")
    visitor.expect_readouts(selection=math.inf, realization=None)
    expect(visitor.page.get_by_role("button", name="Symmetrize")).to_be_disabled()


def test_adding_and_removing(visit):
    visitor = visit(ON_H1)
    visitor.press("Add")
    visitor.page.get_by_label("Name", exact=True).fill("θ1")
    visitor.press("Add configuration")
    expect(visitor.page.locator(".zv-message")).to_contain_text("Two configurations are named")
    visitor.page.get_by_label("Name", exact=True).fill("extra")
    visitor.page.get_by_label("Its behavior").fill("C")
    visitor.press("Add configuration")
    visitor.expect_masses([0.48, 0, 0.32, 0, 0.2])
    visitor.page.keyboard.press("Escape")
    visitor.press("Remove")
    visitor.choose("Configuration", "extra")
    visitor.press("Remove configuration")
    visitor.expect_masses(H1.posterior)


def test_the_table_waits_for_a_distribution(visit):
    visitor = visit(ON_H1, viewport=(1280, 1300))
    visitor.type_in_table("Posterior Q", 1, "1/3")
    expect(visitor.page.locator(".zv-message")).to_contain_text("adds up to 0.7333333333")
    visitor.expect_masses(H1.posterior)
    visitor.page.get_by_text("Export", exact=True).click()
    expect(visitor.page.locator(".zv-message")).to_have_count(0)
    visitor.page.get_by_text("Table", exact=True).click()
    visitor.press("Use these edits")
    expect(visitor.page.locator(".zv-message")).to_contain_text("adds up to 0.7333333333")
    visitor.type_in_table("Posterior Q", 3, "2/3")
    visitor.expect_masses([1 / 3, 0, 2 / 3, 0])
    visitor.type_in_table("Posterior Q", 2, "1")
    visitor.press("Rescale to add up to 1")
    visitor.expect_masses([1 / 6, 1 / 2, 1 / 3, 0])
    visitor.type_in_table("Risk", 1, "30%")
    visitor.type_in_table("Risk", 2, "0")
    visitor.expect_readouts(risk=0.2)


def test_every_preset_opens(visit):
    visitor = visit(ON_H1)
    for preset in PRESETS.values():
        visitor.choose("Start from", preset.title)
        split = preset.scenario.split
        visitor.expect_readouts(total=split.total, realization=split.realization)
        expect(visitor.page.get_by_text(preset.point)).to_be_visible()
