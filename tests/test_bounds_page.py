"""The Bounds page without a browser: its settings, and every frame at the edges of their range."""

import json
import math
import re
import subprocess
import sys
from dataclasses import replace

import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from tests.reference import REFERENCE, ROOT
from zviz.formats import link
from zviz.presets import H1, H1_WITH_RISKS, PRESETS, toy_space
from zviz.settings.bounds import VIEWS, BoundsSettings, for_scenario
from zviz.ui import live
from zviz.ui.bounds.worked import h1_remark

NUMBERS = [name for name in vars(BoundsSettings()) if "low" in BoundsSettings.declared(name)]
LOWEST, HIGHEST = (
    {name: BoundsSettings.declared(name)[end] for name in NUMBERS} for end in ("low", "high")
)
EDGES = {
    "lowest": {**LOWEST, "realization": 0, "learner": "blur"},
    "highest": {**HIGHEST, "realization": None, "learner": "gibbs", "target": "parity"},
    "noiseless": {
        **{"noise": 0, "cheat_noise": 0, "inputs": 2, "merge_distance": 16, "n": 137},
        **{"classifiers": "perceptrons", "cheat": "prior", "square_root": True, "selection": 1e9},
    },
}


@pytest.fixture
def shown(monkeypatch):
    """Runs the page, and returns its first slider's frames by value."""

    def run(**changes):
        sweeps, payloads = [], []
        show = live.show
        with monkeypatch.context() as patch:
            patch.setattr(live, "mount", lambda *given: payloads.append(given[2]))
            patch.setattr(live, "show", lambda *given: (sweeps.extend(given[2]), show(*given)))
            app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
            app.switch_page("pages/2_Bounds.py")
            app.query_params[link.PARAMETER] = link.encode("bounds", BoundsSettings(**changes))
            app.run()
        assert not app.exception
        text = json.dumps(payloads, allow_nan=False, ensure_ascii=False)
        text += "".join(each.proto.body for each in app.get("html"))
        assert not re.search(r"\b(nan|NaN|undefined)\b|−0\.000\b", text)
        return dict(zip(sweeps[0].values, sweeps[0].frames, strict=True))

    return run


def readouts(frame):
    return {each.name: each for each in frame.readouts}


@pytest.mark.parametrize("view", VIEWS)
def test_figures_are_valid_and_their_axes_hold_still(shown, view):
    first, *others = (
        [each["layout"] for each in frame.figures] for frame in shown(view=view).values()
    )
    for layouts in others:
        for layout, expected in zip(layouts, first, strict=True):
            for axis in ("xaxis", "yaxis"):
                assert list(layout[axis]["range"]) == list(expected[axis]["range"])
    for figure in next(iter(shown(view=view).values())).figures:
        plain = json.dumps(live._plain(figure))
        assert go.Figure(json.loads(re.sub(r"var\(--[\w-]+\)", "black", plain))).data


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("view", VIEWS)
def test_any_link_gives_certificates_that_are_rounded_up(shown, view, edge):
    for frame in shown(view=view, **EDGES[edge]).values():
        bounds = [each for each in frame.readouts if each.name.endswith("-bound")]
        assert bounds
        for bound in bounds:
            assert bound.value <= float(bound.text) <= bound.value + 0.001
            assert ("vacuous" in bound.label) == (float(bound.text) >= 1)


@pytest.mark.parametrize("cheat", ["map", "prior"])
def test_the_cheats_fail_where_they_open_and_are_void_elsewhere(shown, cheat):
    coins = shown(view="break", cheat=cheat)
    perceptrons = shown(view="break", cheat=cheat, classifiers="perceptrons", cheat_n=10)
    for failing, lucky in [(coins[1000], coins[4]), (perceptrons[10], perceptrons[1000])]:
        assert readouts(failing)["cheat-misses"].value > 100
        assert readouts(failing)["valid-misses"].value < 50
        assert "void, but happens to hold" in lucky.sentence
        assert ("does not cover Q." in lucky.sentence) == (cheat == "map")


def test_merging_wins_on_the_small_sample_only_and_never_covers_q(shown):
    small, large = shown(view="merge"), shown(view="merge", merge_n=1000)
    assert readouts(small[3])["behavior-bound"].value < readouts(small[0])["behavior-bound"].value
    assert "merging never helps" in large[0].sentence
    assert [at for at, frame in small.items() if "does not cover Q" not in frame.sentence] == [0]


def test_h1_arrives_with_its_risks(shown):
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
    check = "import sys, zviz.settings.bounds; print('scipy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT).strip() == b"False"


def test_a_vacuous_certificate_is_neither_a_best_cut_nor_a_promise(shown):
    hopeless = shown(view="merge", merge_n=1, delta=1e-6, learner="blur")
    assert all("every certificate is vacuous" in frame.sentence for frame in hopeless.values())
    infinite = shown(view="calculator", realization=None, square_root=True)[100]
    assert "realizes a behavior, and is vacuous." in infinite.sentence


def test_the_bands_are_named_on_the_side_away_from_the_curve(shown):
    for risk, side in [(0.05, "right"), (0.8, "left")]:
        names = shown(view="calculator", risk=risk)[100].figures[0]["layout"]["annotations"]
        assert {name["xanchor"] for name in names} == {side}
