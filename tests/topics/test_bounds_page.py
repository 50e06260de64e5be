"""The Bounds page without a browser: its settings, and what its frames say."""

import math
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.catalog import VIEWS
from tests.kit.test_views import assert_drawable
from tests.reference import REFERENCE, ROOT
from zviz import work
from zviz.files import link
from zviz.files.predictions import TEMPLATE, read_predictions
from zviz.kit.page import prose
from zviz.kit.page.controls import Menu, Remark
from zviz.kit.views.marks import Label
from zviz.kit.views.view import given
from zviz.kit.views.wording import h1_remark
from zviz.space.examples import EXAMPLES
from zviz.space.presets import H1, H1_WITH_RISKS, PRESETS, toy_space
from zviz.space.rule import Rule
from zviz.space.rule_problem import obstacle
from zviz.topics.bounds import calculator
from zviz.topics.bounds.settings import EXAMPLE_RULES, BoundsSettings
from zviz.topics.build.guarantee import calculator_fields


def shown(**fields):
    """The first slider's frames, by value."""
    settings = BoundsSettings(**fields)
    view = VIEWS["bounds", settings.view]
    slider = given(view.sliders, settings)[0]
    return dict(zip(slider.notches(settings), map(view.frame, slider.sweep(settings)), strict=True))


def for_scenario(scenario):
    token = link.encode_fields("bounds", calculator_fields(scenario))
    return link.decode(token, "bounds", BoundsSettings)


def readouts(frame):
    return {each.name: each for each in frame.readouts}


@pytest.mark.parametrize("cheat", ["map", "prior"])
def test_the_cheats_fail_where_they_open_and_are_void_elsewhere(cheat):
    coins = shown(view="break", cheat=cheat)
    perceptrons = shown(view="break", cheat=cheat, classifiers="perceptrons", cheat_n=10)
    for failing, lucky in [(coins[1000], coins[4]), (perceptrons[10], perceptrons[1000])]:
        assert readouts(failing)["cheat-misses"].value > 100
        assert readouts(failing)["valid-misses"].value < 50
        assert "Nothing guarantees it" in lucky.sentence
        assert ("holds only for Q★" in lucky.sentence) == (cheat == "map")


def test_merging_wins_on_the_small_sample_only_and_never_covers_q():
    small, large = shown(view="merge"), shown(view="merge", merge_n=1000)
    assert readouts(small[3])["behavior-bound"].value < readouts(small[0])["behavior-bound"].value
    assert "merging never helps" in large[0].sentence
    assert [at for at, frame in small.items() if "does not cover Q" not in frame.sentence] == [0]


def test_h1_arrives_with_its_risks():
    frame = shown(**for_scenario(H1_WITH_RISKS).to_json())[100]
    found = [readouts(frame)[name].value for name in ("classical-bound", "behavior-bound")]
    assert found == pytest.approx([case["bound"] for case in REFERENCE["bounds"][:2]], abs=1e-12)
    assert "assumes that the members of each fiber agree on every input" in frame.sentence
    assert re.search(r"97% .* illustrative .* from 0\.244 to 0\.235", h1_remark())


def test_a_scenario_needs_risks_only_where_q_has_mass():
    assert for_scenario(replace(PRESETS["empty"].scenario, risks=(("A", 0.25),))).risk == 0.25
    with pytest.raises(ValueError, match="a risk for behavior “B”"):
        for_scenario(replace(H1, risks=(("A", 0.25),)))
    with pytest.raises(ValueError, match="Z is undefined"):
        for_scenario(replace(PRESETS["excluded"].scenario, risks=H1_WITH_RISKS.risks))


def test_an_infinite_total_keeps_its_selection_term():
    settings = for_scenario(replace(PRESETS["infinite"].scenario, risks=H1_WITH_RISKS.risks))
    assert link.decode(link.encode("bounds", settings), "bounds", BoundsSettings) == settings
    assert (settings.total, settings.selection) == pytest.approx((math.inf, H1.split.selection))
    for finite in (settings.with_total(2), settings.with_z(-2)):
        assert math.isfinite(finite.total)
        assert finite.selection == pytest.approx(settings.selection)


def test_a_large_scenario_gives_a_short_link():
    large = replace(toy_space("AB" * 5000, posterior=[1e-4] * 10_000), risks=(("A", 1), ("B", 1)))
    assert len(link.encode("bounds", for_scenario(large))) < 500


def test_the_calculator_edits_one_of_kl_and_z_at_a_time():
    settings = BoundsSettings(selection=3, realization=2)
    edits = settings.with_total(9), settings.with_total(2), settings.with_z(-5)
    assert [(each.total, each.realization) for each in edits] == [(9, 2), (2, 2), (5, 5)]
    with pytest.raises(ValueError, match="cannot be 6 when the KL is 5"):
        settings.with_z(-6)
    with pytest.raises(ValueError, match="cannot be 2 when the KL is 1"):
        settings.with_total(1)


def test_the_settings_import_no_scipy():
    check = "import sys, zviz.topics.bounds.settings; print('scipy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT).strip() == b"False"


def test_a_vacuous_certificate_is_neither_a_best_cut_nor_a_promise():
    hopeless = shown(view="merge", merge_n=1, delta=1e-6, learner="blur")
    assert all("every certificate is vacuous" in frame.sentence for frame in hopeless.values())
    infinite = shown(view="calculator", realization=None, square_root=True)[100]
    assert "the whole KL, and guarantees nothing." in infinite.sentence


def test_the_bands_are_named_on_the_side_away_from_the_curve():
    for risk, side in [(0.05, "right"), (0.8, "left")]:
        names = shown(view="calculator", risk=risk)[100].charts[0].moving
        # Two thin bands lie side by side, so the last name takes the other side.
        assert [name.side for name in names if isinstance(name, Label)][:2] == [side] * 2


def table(text=TEMPLATE):
    return {
        "source": "table",
        "table": read_predictions(text).reading({"column 1": "label"}).required(),
    }


def thresholds(last, **boxes):
    ranges = {"parameters": f"t in 1..{last}", "inputs": "x in 1..2000"}
    return Rule(**{**ranges, "behavior": "x >= t", "target": "x > 5", **boxes})


def words_of(settings):
    view = VIEWS["bounds", settings.view]
    frame, slider = view.frame(settings), given(view.sliders, settings)[0]
    assert_drawable(frame)
    remarks = [each.text for each in given(view.controls, settings) if isinstance(each, Remark)]
    titles = [each.x.title for each in frame.charts]
    notes = prose.markup(given(view.notes, settings))
    return " ".join([frame.sentence, slider.written(settings), *remarks, *titles, notes])


def test_the_menu_offers_every_example_that_is_a_learning_problem():
    assert {key for key, each in EXAMPLES.items() if not obstacle(each.rule)} == {*EXAMPLE_RULES}


def test_a_link_with_only_a_rule_opens_its_certificate():
    token = link.encode_fields("bounds", {"rule": EXAMPLES["idle"].rule.to_json()})
    settings = link.decode(token, "bounds", BoundsSettings)
    found = readouts(VIEWS["bounds", settings.view].frame(settings))
    assert found["realization"].value == pytest.approx(math.log(20**3))
    assert found["classical-bound"].value - found["behavior-bound"].value > 0.05


@pytest.mark.parametrize("view", ["certificate", "coverage", "merge", "best"])
@pytest.mark.parametrize("learner", ["point", "blur", "gibbs"])
def test_the_words_are_those_of_the_problem(view, learner):
    def words(**fields):
        return words_of(BoundsSettings(view=view, learner=learner, **fields))

    weighted, alone = words(rule=thresholds(9, prior="t - 1")), words(rule=thresholds(1))
    assert not re.search("perceptron|truth table|log N", weighted)
    assert "The prior is 0 on 1 configuration," in weighted
    assert "1 configuration with 1 behavior on 2,000 inputs" in alone
    for rows in (words(**table()), words(**table("label,a\n1,1\n0,0"))):
        assert not re.search("perceptron|truth table|input|flipped", rows)
        assert "rows are the whole population" in rows


def test_a_tables_certificate_names_the_model_that_it_is_about():
    rows = "label,Coin,Forest,Never\n1,1,1,0\n0,1,0,0\n1,0,1,0\n0,0,0,0"
    settings = BoundsSettings(learner="point", n=1000, **table(rows))
    frame = VIEWS["bounds", "certificate"].frame(settings)
    assert "The best fit on this sample is “Forest”." in frame.sentence
    truth = readouts(frame)["true-risk"]
    assert (truth.label, truth.value) == ("true risk, on all rows", 0)


def test_only_the_perceptrons_offer_a_blur():
    def learners(**fields):
        controls = given(VIEWS["bounds", "certificate"].controls, BoundsSettings(**fields))
        menu = next(each for each in controls if isinstance(each, Menu) and each.field == "learner")
        return [*menu.names], menu.shown

    assert learners(learner="blur") == (["point", "blur", "gibbs"], "blur")
    assert learners(learner="blur", source="idle") == (["point", "gibbs"], "point")


def test_a_distance_that_merges_nothing_still_covers_q():
    frames = shown(view="merge", **table("label,a,b\n1,1,0\n0,1,0\n1,0,1"))
    assert [at for at, frame in frames.items() if "does not cover Q" in frame.sentence] == [3]


def test_merging_says_its_limit():
    rule = thresholds(2001)
    with pytest.raises(ValueError, match="up to 2,000 behaviors, and this problem has 2,001"):
        shown(view="merge", rule=rule)


def test_a_table_reaches_neither_the_shared_store_nor_a_link(monkeypatch):
    monkeypatch.setattr(work.SHARED, "get", None)
    with work.working(work.Store(1 << 20), lambda share, text: None):
        for view in ("certificate", "coverage", "merge", "best"):
            assert shown(view=view, **table())
    assert "not your table" in BoundsSettings(source="table").link_caveat
    with pytest.raises(ValueError, match="never holds a table"):
        BoundsSettings.from_json({"table": "label,a"})


def test_the_calculator_takes_typed_numbers():
    typed = BoundsSettings(view="calculator", n=1000).with_total(368.73937555556347)
    frame = calculator.frame(typed.with_z(-363.73937555556347))
    numbers = {each.name: each.value for each in frame.readouts}
    large, small = (REFERENCE["bounds"][row]["bound"] for row in (3, 2))
    bounds = numbers["classical-bound"], numbers["behavior-bound"]
    assert bounds == pytest.approx((large, small), abs=1e-6)
