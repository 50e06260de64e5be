import math
import struct
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import link_to
from tests.reference import TERMS
from zviz.space.presets import H1, H1_WITH_RISKS
from zviz.topics.build.saved import from_file
from zviz.topics.build.settings import BuildSettings

PERCEPTRONS = BuildSettings().started_from("perceptron")


def build_link(settings=None, **changes):
    return link_to("/Build", "build", replace(settings or BuildSettings(), **changes))


def terms_of(settings):
    return {term: getattr(settings.finite_space.split, term) for term in TERMS}


def test_a_generated_space_follows_its_sliders_and_keeps_q_under_another_map(visit):
    visitor = visit(build_link(PERCEPTRONS))
    visitor.expect_readouts(**terms_of(PERCEPTRONS))
    with visitor.dragging("How concentrated inside its fiber") as move_to:
        move_to(0.2)
        share = float(visitor.slider("How concentrated inside its fiber").input_value())
        assert share == pytest.approx(0.2, abs=0.02)
        moved = replace(PERCEPTRONS, recipe=replace(PERCEPTRONS.recipe, concentration=share))
        visitor.expect_readouts(**terms_of(moved))
    visitor.until(lambda: visitor.linked("build", BuildSettings) == moved)
    visitor.choose("Behavior map", "Chosen inputs only")
    expect(visitor.page.get_by_text("They disagree where")).to_be_visible()
    visitor.expect_readouts(total=terms_of(moved)["total"])
    visitor.page.get_by_label("Which behavior Q favors").select_option(index=2)
    visitor.until(lambda: visitor.linked("build", BuildSettings).recipe.anchor_map == "chosen")
    visitor.expect_readouts(**terms_of(visitor.linked("build", BuildSettings)))


def test_a_click_opens_a_fiber_and_too_large_a_recipe_changes_nothing(visit):
    visitor = visit(build_link(PERCEPTRONS, panel="compare"))
    expect(visitor.page.get_by_text("the total has three parts")).to_be_visible()
    offered = visitor.open_menu("Compare with")
    expect(offered).to_have_text(["Chosen inputs only", "Orbit: rescaled weights"])
    visitor.page.keyboard.press("Escape")
    visitor.page.locator(".zv-pictures svg").click(position={"x": 30, "y": 100})
    expect(visitor.page.get_by_text("46 configurations share this behavior")).to_be_visible()
    field = visitor.page.get_by_role("spinbutton", name="Weights up to")
    field.fill("30")
    field.press("Enter")
    expect(visitor.page.locator(".zv-message")).to_contain_text("226,981 configurations")
    expect(field).to_have_value("2")
    field.fill("1")
    field.press("Enter")
    visitor.until(lambda: len(visitor.masses()) == 27)


def test_import(visit):
    visitor = visit(build_link(panel="import"))
    page, before = visitor.page, visitor.masses()
    visitor.upload(b"behavior,prior,posterior\nA,1,<b>x</b>")
    expect(page.locator(".zv-fault")).to_contain_text("Row 2, column “posterior”: “<b>x</b>”")
    visitor.expect_masses(before)
    page.get_by_label("Or paste").fill("fiber\tP\tQ\nA\t1\t1\nA\t1\t0")
    visitor.press("Read the pasted table")
    expect(page.locator(".zv-preview")).to_contain_text("normalized")
    visitor.expect_readouts(realization=math.log(2))
    visitor.type_value("θ1", "0.5")
    visitor.choose("Behavior map", "Identity")
    visitor.expect_readouts(realization=0)
    visitor.settle()
    visitor.press("Reset")
    visitor.expect_masses([1, 0])

    rows = (f"k{row % 500},1,{row % 2}" for row in range(5000))
    visitor.upload("\n".join(["behavior,prior,posterior", *rows]).encode())
    expect(page.locator(".zv-message").first).to_contain_text("too large for a link")
    visitor.expect_readouts(selection=math.log(2), realization=0)
    visitor.press("Share")
    assert len(from_file(visitor.download("Scenario as JSON"))[0].scenario) == 5000
    page.reload()
    visitor.expect_readouts(selection=math.log(2), realization=0)
    stranger = visit(page.url)
    expect(stranger.page.locator(".zv-message")).to_contain_text("Open its file")


def test_import_asks_before_it_changes_the_board(visit):
    visitor = visit(build_link(panel="import"))
    page, before = visitor.page, visitor.masses()
    visitor.upload(b"fiber;P;Q\na;1;3\na;1;0\nRazem;2;3\nb;1;2\nb;1;0\nRazem;2;2")
    expect(page.locator(".zv-question")).to_contain_text("Rows 4, 7 (“Razem”, …) hold the sums")
    visitor.expect_masses(before)
    visitor.press("No, leave them out")
    visitor.expect_masses([0.6, 0, 0.4, 0])
    expect(page.locator(".zv-left-out")).to_contain_text("Left out, as holding totals: rows 4, 7.")
    page.get_by_label("Role of P").select_option("Posterior")
    visitor.press("Q")
    visitor.expect_masses([0.25] * 4)
    visitor.press("Undo")
    visitor.expect_masses([0.6, 0, 0.4, 0])


def test_a_download_right_after_a_change_holds_that_change(visit):
    visitor = visit(build_link(scenario=H1, panel="export"))
    for pause in (0, 30, 60, 100):
        mass = (pause + 1) / 1000
        visitor.page.get_by_label("Exact posterior of θ1").fill(str(mass))
        if pause:
            visitor.page.keyboard.press("Enter")
            visitor.page.wait_for_timeout(pause)
        saved, _ = from_file(visitor.download("Scenario as JSON"))
        assert saved.scenario.posterior[0] == mass
    visitor.slider("Q(θ1)").press("End")
    assert '"θ1","A",0.25,1.0' in visitor.download("Configurations as CSV").decode()


def test_pictures_for_slides(visit):
    named = replace(H1, names=("<a>&", "b", "c", "d"))
    visitor = visit(build_link(scenario=named, panel="charts"), color_scheme="dark")
    board = ElementTree.fromstring(visitor.download("Download board as SVG"))
    assert {"<a>&", "0.713", "Posterior Q"} <= set(board.itertext())
    assert board.find(".//*[@class='zv-part-selection']").get("fill") == "rgb(11, 103, 168)"
    chart = ElementTree.fromstring(visitor.download("Download chart as SVG"))
    assert "−0.089" in set(chart.itertext())
    for name in ("Download board as PNG", "Download chart as PNG"):
        assert struct.unpack(">I", visitor.download(name)[16:20]) == (1920,)


def test_the_standalone_page_runs_from_disk_and_keeps_its_state(visit, tmp_path):
    scenario = replace(H1_WITH_RISKS, names=("θ1", "</script><b>", "<!--", "θ4"))
    html = visit(build_link(scenario=scenario, panel="export")).download("Download as web page")
    assert len(html) < 150_000
    (path := tmp_path / "board.html").write_bytes(html)
    visitor = visit(path.as_uri(), offline=True)
    page = visitor.page
    visitor.expect_readouts(total=H1.split.total, risk=0.1)
    expect(visitor.slider("Q(</script><b>)")).to_be_visible()
    with visitor.dragging("Q(θ1)") as move_to:
        move_to(1)
        visitor.expect_readouts(total=math.log(4))
    visitor.type_value("θ1", "1/4")
    page.reload()
    visitor.expect_masses([0.25, 0, 0.75, 0])
    page.go_back()
    visitor.expect_masses([1, 0, 0, 0])

    released = "#v=1&q=0.1,0.2,0.3,0.4&p=0.4,0.3,0.2,0.1&locked=1&editing=prior&unit=bits"
    page.goto(path.as_uri() + released)
    visitor.expect_masses([0.4, 0.3, 0.2, 0.1])
    for fragment, cause in [
        (released[:-1], "truncated"),
        (released.replace("v=1", "v=2"), "newer version"),
        (released.replace("q=0.1", "q=-7"), "damaged"),
    ]:
        page.goto(path.as_uri() + fragment)
        expect(page.locator("#message")).to_contain_text(cause)
        visitor.expect_masses([0.4, 0.3, 0.2, 0.1])
