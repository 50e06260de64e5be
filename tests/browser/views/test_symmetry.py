import math
import re

from playwright.sync_api import expect

from tests.browser.visitor import link_to
from tests.reference import REFERENCE
from zviz.topics.symmetry.settings import SymmetrySettings


def test_the_weights_move_and_the_function_stays_until_a_nudge(visit):
    visitor = visit("/Symmetry")
    visitor.expect_readouts(distance=0, realization=math.log(384))
    expect(visitor.page.locator(".zv-sentence")).to_be_in_viewport(ratio=1)
    risk, units = (
        visitor.readout("risk"),
        visitor.page.locator(".zv-overlay text").filter(has_text=re.compile("^[A-D]$")),
    )
    with visitor.dragging("Reorder the units") as move_to:
        move_to(1)
        expect(units).to_have_text([*"DCBA"])
        assert visitor.readout("distance") > 1
        visitor.expect_readouts(change=0, risk=risk)
    visitor.until(lambda: visitor.linked("symmetry", SymmetrySettings).order == 23)
    visitor.press("Shuffle the units")
    expect(units).not_to_have_text([*"DCBA"])
    with visitor.dragging("Nudge one weight") as move_to:
        move_to(1)
        visitor.until(lambda: visitor.readout("risk") > 2 * risk)


def test_a_link_restores_and_the_other_views_open(visit):
    visitor = visit(link_to("/Symmetry", "symmetry", SymmetrySettings(view="count", units=10)))
    visitor.expect_readouts(realization=REFERENCE["log_factorial"]["10"])
    expect(visitor.page.locator(".zv-sentence")).to_contain_text("15.10 nats")
    assert visitor.readout("behavior-bound") < visitor.readout("classical-bound")

    visitor.page.get_by_text("Spread over them").click()
    with visitor.dragging("Copies that Q uses") as move_to:
        for end, term in ((0, math.log(24)), (1, 0)):
            move_to(end)
            visitor.expect_readouts(realization=term)
    visitor.until(lambda: visitor.linked("symmetry", SymmetrySettings).used == 24)

    visitor.page.get_by_text("Let them overlap").click()
    with visitor.dragging("Width of Q") as move_to:
        for end, term in ((0, math.log(2)), (1, 0)):
            move_to(end)
            visitor.expect_readouts(0.02, realization=term, lower=term)


def visit_training(visit, **fields):
    return visit(link_to("/Symmetry", "symmetry", SymmetrySettings(view="favor", **fields)))


def test_passes_gather_the_mass_and_a_flipped_label_moves_it(visit):
    visitor = visit_training(visit)
    sentence, head_start = visitor.page.locator(".zv-sentence"), visitor.readout("head-start")
    expect(sentence).to_contain_text("larger fibers tend to get more of Q")
    expect(sentence).to_be_in_viewport(ratio=1)
    with visitor.dragging("Rounds of training on the sample") as move_to:
        move_to(0)
        visitor.expect_readouts(fitting=head_start, correlation=1, realization=0)
        move_to(1)
        visitor.expect_readouts(fitting=1)
        assert visitor.readout("realization") > 0.1
    visitor.until(lambda: visitor.linked("symmetry", SymmetrySettings).passes == 128)

    visitor.page.get_by_text("Flip one label").click()
    expect(sentence).to_contain_text("moves 100% of Q to other fibers")
    expect(visitor.page.locator(".zv-figures")).to_contain_text("(flipped)")
    visitor.slider("Rounds of training on the sample").press("Home")
    expect(sentence).to_contain_text("has moved none of Q")
    visitor.settle()
    visitor.assert_accessible()
