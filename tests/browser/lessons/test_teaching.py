import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.visitor import link_to
from tests.harness import Server
from zviz.space.presets import toy_space
from zviz.topics.split.settings import SplitSettings


def test_a_guess_reveals_the_answer_on_the_board(visit):
    visitor = visit("/?step=1")
    page = visitor.page
    expect(page.locator("[data-readout=total]")).to_have_text("?")
    visitor.press("Zero")
    expect(page.locator(".zv-lead").first).to_contain_text("Not quite")
    expect(page.locator("[data-readout=total]")).to_have_text("0.713")
    visitor.press("Next")
    visitor.press("It stays")
    visitor.expect_masses([0, 0.6, 0.4, 0])
    expect(visit(page.url).page.locator(".zv-lead").first).to_contain_text("Right.")
    visitor.press("Leave the lesson")
    expect(page.locator("h1").first).to_have_text("Where does the KL divergence go?")


def test_presenting_hides_numbers_term_by_term_and_shares_a_code(visit):
    visitor = visit()
    page = visitor.page
    visitor.press("Present")
    visitor.press("Hide numbers")
    expect(page.locator(".zv-term b")).to_have_text(["?", "?", "?"])
    expect(page.locator(".zv-board")).not_to_contain_text(re.compile("0.693|0.020|97%"))
    page.get_by_title("Reveal behavior selection").press("Enter")
    expect(page.locator(".zv-term b")).to_have_text(["?", "0.020", "?"])
    page.mouse.move(1260, 8)
    visitor.press("Share")
    expect(page.get_by_alt_text("QR code of the link")).to_be_visible()
    expect(page.locator("code").last).to_contain_text(re.compile(r'^<iframe src="http.*\?s=1\.'))
    page.keyboard.press("Escape")
    page.mouse.move(1260, 8)
    visitor.press("Stop presenting")
    expect(page).not_to_have_url(re.compile("present"))


def test_a_typed_address_out_of_range_says_so(visit):
    expect(visit("/?step=77").page.locator(".zv-message")).to_contain_text("from 0 to 9")


def test_the_build_page_takes_its_risks_to_the_bounds_page(visit):
    visitor = visit("/Build")
    visitor.page.get_by_role("button", name="What guarantee").click()
    visitor.page.wait_for_selector("[data-readout=behavior-bound]")
    assert 0.2 < visitor.readout("behavior-bound") < visitor.readout("classical-bound") < 1


def test_an_unfinished_animation_does_not_spill_into_the_next_step(visit):
    visitor = visit("/?lesson=split&stop=8&present=1")
    visitor.press("Symmetrize")
    visitor.press("Stop 1: Configurations")
    expect(visitor.page.locator("h1").first).to_have_text("1 of 8: Configurations")
    visitor.page.wait_for_timeout(1200)  # longer than the animation
    visitor.expect_masses([0.25] * 4)
    assert "s=" not in visitor.page.url


def test_the_words_give_way_when_the_board_leaves_the_example(visit):
    visitor = visit("/?step=1")
    lead = visitor.page.locator(".zv-lead").first
    with visitor.dragging("Q(θ1)") as move_to:
        move_to(0.8)
        expect(lead).to_contain_text("The board has left this step's example")
        expect(lead).not_to_contain_text("Q equals P")
    visitor.press("Back to the example")
    expect(lead).to_contain_text("Right now Q equals P")
    visitor.press("Above zero")
    expect(lead).to_contain_text("costs 0.713 nats")
    visitor.press("bits")
    expect(lead).to_contain_text("costs 1.029 bits")
    visitor.type_value("θ1", "0.95")
    expect(lead).not_to_contain_text("1.029")
    visitor.settle()
    visitor.page.reload()
    expect(lead).to_contain_text("The board has left this step's example")


PAGE_UP_ON_RECONNECTING = """() => {
    const app = document.querySelector("[data-test-connection-state]");
    new MutationObserver((_, observer) => {
        if (app.dataset.testConnectionState !== "CONNECTED") return;
        observer.disconnect();
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageUp", bubbles: true }));
    }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}"""


def test_every_press_counts_and_the_prepared_board_comes_back(visit):
    with Server() as server:
        visitor = visit(server.url, reduced_motion="reduce")
        page, title = visitor.page, visitor.page.locator("h1").first
        visitor.type_value("θ1", "0.2")
        visitor.press("Present")
        expect(page).to_have_url(re.compile("present=1"))
        visitor.settle()
        server.stop()
        server.start()
        for key in ["PageDown"] * 15 + ["PageUp"] * 2:
            page.keyboard.press(key)
            page.wait_for_timeout(30)
        expect(page).to_have_url(re.compile("stop=7&present=1"))
        expect(title).to_have_text("7 of 14: The sign of Z")
        expect(page.get_by_role("link", name="Build")).not_to_be_in_viewport()

        server.stop()
        page.keyboard.press("PageUp")
        page.evaluate(PAGE_UP_ON_RECONNECTING)
        server.start()
        expect(page).to_have_url(re.compile("stop=6&present=1"))
        for _ in range(11):
            page.keyboard.press("PageUp")
        expect(title).to_have_text("Where does the KL divergence go?")
        visitor.expect_masses([0.2, 0, 0.8, 0])
        visitor.press("Undo")
        visitor.expect_masses([0.6, 0, 0.4, 0])


def test_neither_a_double_click_nor_the_numbers_give_an_answer_away(visit):
    visitor = visit("/?step=5&present=1")
    page = visitor.page
    visitor.press("Show me")
    page.get_by_role("button", name="Next").dblclick(delay=120)
    expect(page.locator("h1").first).to_contain_text("6 of 8")
    visitor.press("Hide numbers")
    visitor.press("Show numbers")
    visitor.settle()
    assert "answer=" not in page.url
    expect(page.locator(".zv-pictures")).not_to_contain_text("Q's widths, P's cuts")


def test_hidden_numbers_have_a_way_back_outside_presenter_mode(visit):
    visitor = visit(link_to("/", "split", SplitSettings(veiled=("total", "selection"))))
    visitor.press("Show numbers")
    expect(visitor.page.locator(".zv-term b")).to_have_text(["0.713", "0.020", "0.693"])


def test_share_copies_the_shortest_address_and_enlarges_its_code(visit, server):
    allowed = ["clipboard-read", "clipboard-write"]
    visitor = visit("/?present=1", viewport=(1920, 1080), permissions=allowed)
    page = visitor.page
    page.mouse.move(1900, 8)
    visitor.press("Share")
    expect(page.locator(".zv-warning")).to_be_in_viewport(ratio=1)
    visitor.press("Copy the link")
    assert page.evaluate("navigator.clipboard.readText()").rstrip("/") == server.url
    expect(page.locator(".zv-warning")).to_contain_text("opens on this computer only")
    visitor.press("Show the code full screen")
    assert page.get_by_alt_text("The code, enlarged").bounding_box()["height"] > 950

    crowded = toy_space("AB" * 20, posterior=np.random.default_rng(0).dirichlet([1] * 40).tolist())
    dense = visit(link_to("/", "split", SplitSettings(scenario=crowded)))
    dense.press("Share")
    expect(dense.page.locator(".zv-warning").last).to_contain_text("too dense to scan")
