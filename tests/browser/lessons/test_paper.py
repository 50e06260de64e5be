"""The guide to the paper: its formulas follow the board, and its symbols light their parts."""

import json
import math
import re
from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import rel_entr

from tests.browser.lessons.test_scenes import MISFITS, SCREENS, places
from tests.browser.visitor import PHONE
from zviz.course import live
from zviz.course.address import link_to
from zviz.course.lesson import Lesson, Step
from zviz.course.ours import OURS
from zviz.course.paper_steps import STOPS, stop_of
from zviz.kit.lessons.scenes import settings_at, staged
from zviz.offline.export import web_page
from zviz.topics.catalog import TOPICS

SHOWN = """words => ({
    numbers: [...words.querySelectorAll("[data-number]")]
        .map(({dataset}) => [dataset.number, dataset.value]),
    objects: Boolean(words.querySelector(".zv-holds[data-if]")),
})"""


@pytest.fixture(scope="module")
def guide():
    return web_page("paper", OURS["paper"], TOPICS, lambda share, text: None)[0]


def oracle(board):
    """A board's numbers, from scipy and plain sums."""
    q, p, labels = map(np.array, (board.posterior, board.prior, board.behaviors))
    fibers = [labels == each for each in dict.fromkeys(board.behaviors)]
    widths, prior_widths = (np.array([each[f].sum() for f in fibers]) for each in (q, p))
    total, selection = rel_entr(q, p).sum(), rel_entr(widths, prior_widths).sum()
    numbers = {"total": total, "selection": selection, "width-1": widths[0]}
    numbers["risk"] = board.risks and widths @ [risk for _, risk in board.risks]
    if selection == math.inf:
        return numbers | {"realization": None}
    used = [(k, f) for k, f in enumerate(fibers) if widths[k]]
    within = {k: rel_entr(q[f] / widths[k], p[f] / prior_widths[k]).sum() for k, f in used}
    realization = sum(widths[k] * each for k, each in within.items())
    return {
        **numbers,
        **{f"within-{k + 1}": within.get(k) for k in range(len(fibers))},
        **dict.fromkeys(("realization", "cut-logs"), realization),
        **dict.fromkeys(("star-total", "star-selection", "width-logs"), selection),
        **{"z": -realization, "factored": total, "star-realization": 0},
    }


def reachable(step, answered, rng):
    """The board that a step opens on, and seeded ones that its controls reach."""
    start = settings_at(step.address(answered=answered), TOPICS).shown
    controls, fiber_of = step.named(answered=answered)["controls"], start.split.partition.fiber_of
    yield start
    if "regroup" in controls:
        maps = [rng.choice([*"ABC"], len(start)).tolist() for _ in range(6)]
        yield from (replace(start, behaviors=each) for each in [*maps, start.names])
        return
    if start.split.realization:
        yield replace(start, posterior=tuple(start.split.symmetrized))
    for _ in range(8):
        width, *cuts = rng.choice([0, 1, *rng.random(6).round(2)], 3)
        widths = np.array([width, 1 - width]) if "widths" in controls else start.split.q.masses
        shares = np.ravel([(cut, 1 - cut) for cut in cuts])[: len(start)]
        yield replace(start, posterior=tuple(widths[fiber_of] * shares))


# When each stop's words should turn from what to try to what has happened.
REMARKABLE = {
    "def1": lambda board, _: board.behaviors[0] != board.behaviors[1],
    "prop1": lambda _, now: now["width-1"] != pytest.approx(0.6),
    "prop2": lambda board, _: board.posterior[3] > 0,
    "prop3": lambda board, _: board.posterior[3] > 0,
    "prop4": lambda board, _: sum(board.posterior[2:]) > 0,
    "prop5": lambda _, now: now["realization"] > math.log(2),
    **dict.fromkeys(("cor1", "def2", "thm1"), lambda _, now: abs(now["realization"]) < 1e-12),
}


def test_on_seeded_boards_each_formula_has_the_true_numbers_and_says_when_it_fails(
    visit_file, guide
):
    reader, rng = visit_file(guide), np.random.default_rng(0)
    words, walked = reader.page.locator(".zv-words"), set()
    for name, step in STOPS.items():
        pictures = staged(step, TOPICS).scene["pictures"]
        if pictures[-1]["kind"] != "board":
            continue
        said = set()
        for board in reachable(step, step.asks, rng):
            space = [board.names, board.behaviors, board.prior, board.posterior, board.risks]
            for within in ["&answer=shown"] if step.asks else places(step):
                fragment = f"v=1&step={name}{within}&{urlencode({'space': json.dumps(space)})}"
                reader.page.evaluate(GO_TO, fragment)
                shown, true = words.evaluate(SHOWN), oracle(board)
                for number, value in shown["numbers"]:
                    if number in true:
                        walked.add(name)
                        read = None if value in ("undefined", "NaN") else float(value)
                        assert read == pytest.approx(true[number], abs=1e-12), (name, number)
                if name in REMARKABLE and "part" not in within:
                    assert shown["objects"] == REMARKABLE[name](board, true), (name, board)
                    said.add(shown["objects"])
        assert said == ({False, True} if name in REMARKABLE else set()), name
    assert len(walked) == 12


GO_TO = """fragment => {
    history.replaceState(null, "", `#${fragment}`);
    dispatchEvent(new Event("hashchange"));
}"""


def test_every_stop_fits_and_has_all_its_numbers(visit_file, guide):
    reader, misfits = visit_file(guide), []
    upright = [each for each in SCREENS if each != (844, 390)]  # there the words may scroll
    for name, step in STOPS.items():
        for within in places(step):
            reader.page.evaluate(GO_TO, f"v=1&step={name}{within}")
            expect(reader.page.locator("h1")).to_contain_text(step.title)
            expect(reader.page.locator("[data-number]", has_text="?")).to_have_count(0)
            if found := reader.page.evaluate(MISFITS, upright):
                misfits.append((name, within, found))
    assert misfits == []


def test_an_address_opens_its_stop_and_the_formula_follows_a_handle(visit):
    reader = visit("/?paper=Prop2", **PHONE)
    total, case = reader.page.locator("[data-number=total]"), reader.page.locator(".zv-holds")
    expect(reader.page.locator("h1")).to_contain_text("Proposition 2, the split")
    expect(case).to_contain_text("Try to break it")
    reader.assert_accessible()
    before = reader.page.locator(".zv-pictures").bounding_box()
    reader.slider("Cut between θ3 and θ4").press("ArrowUp")
    expect(total).to_have_text("∞")
    expect(case).to_contain_text("the condition fails")
    assert reader.page.locator(".zv-pictures").bounding_box() == before
    expect(reader.page).to_have_url(re.compile(r"lesson=paper&stop=5&s="))
    reader.page.reload()
    expect(total).to_have_text("∞")
    reader.press("Reset")
    expect(total).to_have_text("0.166")


def test_a_view_leads_to_its_result_and_back_and_there_again(arrive):
    reader = arrive(link_to("continuous", view="gradient", along=0.5))
    for _ in range(2):
        reader.press("Proposition 6")
        expect(reader.page).to_have_url(re.compile(f"lesson=paper&stop={stop_of('prop6')}$"))
        reader.press("Leave the lesson")
        expect(reader.slider("Along the fibers")).to_have_attribute("aria-valuetext", "a × 1.581")


def test_the_first_page_offers_the_guide_and_a_wrong_name_gets_the_list(arrive):
    reader = arrive("/?paper=prop9")
    expect(reader.page.get_by_role("alert").first).to_contain_text("It has notation, def1, lemma1")
    reader.press("Follow the paper")
    expect(reader.page.locator("h1")).to_contain_text("The paper's notation")


def test_each_part_is_lit_by_its_symbol_until_it_is_tapped_again(visit_file):
    text = " ".join(rf"$\point{{{part}}}{{x}}$" for part in live.PARTS)
    mosaics = ("prior", "symmetrized", "posterior")
    step = Step("Parts", text, link_to("split"), controls=("widths",), pictures=mosaics)
    page, _ = web_page("", Lesson(steps=(step,)), TOPICS, lambda share, text: None)
    reader = visit_file(page, **PHONE)
    spots = reader.page.locator(".zv-spot, .zv-spot-arrow")
    for part in live.PARTS:
        reader.page.locator(f"[data-part={part}]").tap()
        expect(reader.page.locator(".zv-scene")).to_have_attribute("data-lit", part)
        assert spots.count() > 0, part
    reader.page.locator("[data-part=widths]").tap()
    for _ in range(10):
        reader.slider("Wall between A and B").press("ArrowRight")
    first, second = (each.bounding_box()["width"] for each in spots.all())
    assert first / (first + second) == pytest.approx(0.71, abs=0.02)
    reader.page.locator("[data-part=widths]").tap()
    expect(spots).to_have_count(0)


def test_share_has_the_stops_address_and_the_pages_theme(visit):
    reader = visit("/?paper=thm1", color_scheme="dark")
    reader.page.get_by_role("button", name="Share").click()
    share = reader.page.locator(".zv-share")
    expect(share).to_contain_text(f"lesson=paper&stop={stop_of('thm1')}")
    expect(share).to_have_css("color-scheme", "dark")
