"""No control of the Build page loses a hand-made space."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.catalog import link_to
from zviz.space.presets import H1_WITH_RISKS
from zviz.topics.build.saved import from_file
from zviz.topics.build.settings import BuildSettings

OWN = replace(H1_WITH_RISKS, behaviors=("cat", "cat", "dog", "dog"), risks=(("cat", 0.1),))
POSTERIOR = "Posterior Q"


@pytest.fixture
def visitor(arrive):
    address = link_to("/Build", "build", BuildSettings(scenario=OWN, preset=None))
    return arrive(address, viewport=(1280, 1000))


def expect_scenario(visitor, **columns):
    def check():
        scenario = visitor.linked("build", BuildSettings).scenario
        assert {name: getattr(scenario, name) for name in columns} == columns

    visitor.until(check)
    visitor.settle()


def test_a_half_typed_table_waits_through_other_changes(visitor):
    complaint = visitor.page.locator(".zv-outcome .zv-message")
    cell = visitor.page.get_by_label("Posterior Q in row 1")
    visitor.type_in_table(POSTERIOR, 1, "0.5")
    expect(complaint).to_contain_text("adds up to 0.9,")
    visitor.choose("Behavior map", "Constant")
    expect(complaint).to_contain_text("adds up to 0.9,")
    visitor.type_in_table(POSTERIOR, 2, "0.1")
    expect_scenario(visitor, posterior=(0.5, 0.1, 0.4, 0))
    visitor.type_in_table(POSTERIOR, 2, "x")
    visitor.press("Discard these edits")
    expect(complaint).to_have_count(0)
    visitor.type_in_table(POSTERIOR, 1, "0.9")
    expect(complaint).to_be_visible()
    visitor.choose("Start from", "A blank start")
    expect(cell).to_have_value("0.5")
    expect(complaint).to_have_count(0)
    visitor.press("Undo")
    expect(cell).to_have_value("0.9")
    visitor.page.reload()
    expect(cell).to_have_value("0.9")
    visitor.press("Use these edits")
    expect(complaint).to_contain_text("adds up to 1.4,")
    visitor.press("Rescale to add up to 1")
    visitor.expect_masses([9 / 14, 1 / 14, 4 / 14, 0])


def test_a_half_typed_table_outlasts_add_and_its_undo(visitor):
    cell = visitor.page.get_by_label("Posterior Q in row 1")
    visitor.type_in_table(POSTERIOR, 1, "0.5")
    visitor.press("Add")
    visitor.press("Add configuration")
    visitor.expect_masses([0.48, 0, 0.32, 0, 0.2])
    expect(cell).to_have_value("0.5")
    visitor.page.keyboard.press("Escape")
    visitor.press("Undo")
    visitor.expect_masses(OWN.posterior)
    expect(cell).to_have_value("0.5")
    visitor.press("Redo")
    expect_scenario(visitor, prior=(0.2,) * 5)
    visitor.type_in_table(POSTERIOR, 5, "0.18")
    visitor.expect_masses([0.5, 0, 0.32, 0, 0.18])


def test_each_table_keeps_its_half_typed_cells_through_an_edit_of_the_other(arrive):
    visitor = arrive("/Build", viewport=(1280, 1000))
    page, start = visitor.page, BuildSettings().scenario
    visitor.type_in_table(POSTERIOR, 1, "7/8")
    visitor.type_in_table("Risk", 2, "0.25")
    visitor.until(
        lambda: 0.25 in dict(visitor.linked("build", BuildSettings).scenario.risks).values()
    )
    visitor.settle()
    expect(page.get_by_label("Posterior Q in row 1")).to_have_value("7/8")
    visitor.press("Discard these edits")
    visitor.type_in_table("Risk", 2, "high")
    visitor.type_in_table("Configuration", 1, "Tom")
    expect_scenario(visitor, names=("Tom", *start.names[1:]))
    expect(page.get_by_label("Risk in row 2")).to_have_value("high")


def test_rows_are_pasted_and_removed(visitor):
    paste = """(box, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    }"""
    visitor.page.get_by_label("Configuration in row 5").evaluate(paste, "a\teel\r\nb\teel\r\n")
    expect_scenario(visitor, names=(*OWN.names, "a", "b"), behaviors=(*OWN.behaviors, "eel", "eel"))
    visitor.press("Remove row 5")
    expect_scenario(visitor, names=(*OWN.names, "b"))
    visitor.press("Remove")
    visitor.choose("Configuration", "b")
    visitor.press("Remove configuration")
    expect_scenario(visitor, names=OWN.names)


def test_a_half_typed_value_outlasts_a_new_behavior_map(visitor):
    visitor.choose("Behavior map", "Constant")
    expect(visitor.page.get_by_text("Behavior all")).to_be_visible()
    visitor.page.get_by_label("Exact posterior of θ1").fill("0.2")
    visitor.page.go_back()
    expect(visitor.page.get_by_text("Behavior cat")).to_be_visible()
    visitor.page.keyboard.type("5\n")
    expect_scenario(visitor, posterior=(0.25, 0, 0.75, 0))
    for _ in range(2):
        visitor.press("Undo")
    visitor.until(lambda: visitor.linked("build", BuildSettings).rule == "constant")


def test_a_typed_value_and_the_tap_that_ends_it_both_count(arrive):
    visitor = arrive("/Build", **PHONE)
    visitor.page.get_by_label("Exact posterior of θ1").fill("0.31")
    visitor.page.get_by_text("Export", exact=True).tap()
    saved, _ = from_file(visitor.download("Scenario as JSON"))
    assert (saved.scenario.posterior[0], saved.panel) == (0.31, "export")


def test_undo_reaches_across_models_and_large_tables(visitor):
    page, about = visitor.page, visitor.page.locator(".zv-about")
    visitor.choose("Start from", "Model: perceptrons")
    expect(about).to_contain_text("125 configurations")
    page.get_by_role("radio", name="Import").first.click()
    visitor.upload("\n".join(["behavior,prior,posterior", *["k,1,1"] * 60]).encode())
    expect(about).to_contain_text("60 configurations")
    visitor.press("Undo")
    expect(about).to_contain_text("125 configurations")
    visitor.press("Undo")
    expect_scenario(visitor, behaviors=OWN.behaviors, risks=OWN.risks, posterior=OWN.posterior)
    visitor.expect_masses(OWN.posterior)
    for _ in range(2):
        visitor.press("Redo")
    expect(about).to_contain_text("60 configurations")
