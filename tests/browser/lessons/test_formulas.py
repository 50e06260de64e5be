"""Formulas, lists and links on screen: in the app, in the downloaded file and in a room."""

import pytest
from playwright.sync_api import expect

from tests.browser.lessons.test_rooms import click, open_a_room, tallies
from tests.browser.visitor import PHONE
from tests.catalog import link_to_play
from zviz.course.lesson import PAGE, Lesson, Step
from zviz.files import link
from zviz.offline.export import web_page
from zviz.topics.catalog import TOPICS

WIDE = "+".join(f"a_{at}" for at in range(9))
STEP = Step(
    title=r"Why $Q \not= P$",
    text=rf"""So \[ \begin{{aligned}} K + L + M &= S \\ R &= -Z - 1 \end{{aligned}} \] and
$$ \overbrace{{a + b + c + d}}^{{\text{{all}}}} $$
- It is $\left({WIDE}\right)$.
- See [the notes](https://notes.example/kl).""",
    question=r"Is it $\frac12$?",
    answer=r"It is $\frac13$.",
    options=(r"$\frac12$", r"$\frac13$"),
    right=1,
)
LESSON = Lesson(steps=[STEP])


def assert_set_as_typed(visitor):
    page = visitor.page
    expect(page.locator("h1 math").first).to_have_text("Q≠")
    words = page.locator(".zv-words")
    upper, lower = (sign.bounding_box() for sign in words.locator("mtd mo", has_text="=").all())
    assert upper["x"] == pytest.approx(lower["x"], abs=1)
    assert upper["y"] < lower["y"]

    brace, whole = words.locator(".zv-overbrace"), words.bounding_box()
    assert "radial-gradient" in brace.evaluate("node => getComputedStyle(node).backgroundImage")
    drawn, term = brace.bounding_box(), brace.locator("> mrow").bounding_box()
    assert (drawn["x"], drawn["width"]) == pytest.approx((term["x"], term["width"]), abs=3)
    assert 2 * drawn["x"] + drawn["width"] == pytest.approx(2 * whole["x"] + whole["width"], abs=4)

    assert words.evaluate("node => node.scrollWidth <= node.clientWidth + 1")
    notes = words.get_by_role("listitem").last.get_by_role("link", name="the notes (notes.example)")
    expect(notes).to_have_attribute("href", "https://notes.example/kl")


def test_the_app_and_the_file_set_them_on_a_phone(arrive, visit_file):
    online = arrive(link_to_play(LESSON), **PHONE)
    offline = visit_file(web_page("", LESSON, TOPICS, lambda *_: None)[0], **PHONE)
    for visitor in (online, offline):
        assert_set_as_typed(visitor)
    online.assert_accessible()
    for visitor in (online, offline):
        visitor.press("1/3")
        expect(visitor.page.locator(".zv-right mfrac")).to_have_text("13")


def test_a_room_sets_them_and_its_tallies_keep_a_half_apart_from_12(visit, own_server):
    her, address = open_a_room(visit, own_server, link.encode(PAGE, LESSON))
    phone = visit(address, **PHONE)
    assert_set_as_typed(phone)
    phone.press("1/2")
    her.expect_readouts(answered=1)
    click(her)
    expect(her.page.locator(".zv-tally mfrac")).to_have_text(["12", "13"])
    her.page.locator(".zv-room-address").click()
    # The apostrophe keeps a spreadsheet from reading a date.
    assert tallies(her) == [("1", "'1/2", "no", "1"), ("1", "'1/3", "yes", "0")]
