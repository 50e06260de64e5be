"""The guide has a stop for each of the paper's results, and its scenes bear them out.

The stops on a board work out their numbers in the browser: tests/browser/lessons/test_paper.py.
"""

import json
import math
import operator
import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy import integrate, special, stats

from tests.reference import ROOT
from zviz.core.bounds.information import CoinLearner
from zviz.core.plane.conditionals import sensitivities
from zviz.core.plane.fibers import MAPS
from zviz.core.plane.normal import Normal
from zviz.core.plane.rulers import RULERS, circle_entropies, circle_log_volumes, unit_marks
from zviz.course import live
from zviz.course.address import link_to
from zviz.course.lesson import Lesson, Step
from zviz.course.markup import Typesetter
from zviz.course.ours import OURS
from zviz.course.paper_steps import STOPS, label_of, stop_of
from zviz.kit.lessons.scenes import staged
from zviz.topics.bounds import information
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.catalog import TOPICS

# The names are links, and so are their places.
RELEASED = (
    "notation def1 lemma1 prop1 prop2 prop2proof cor1 def2 prop3 thm1 thm1proof thm2 thm3 prop4 "
    "cor2 prop5 prop6 prop7 prop8 g h1 h2 information open"
)
NUMBERED = {
    "def": ("Definition", 2),
    "lemma": ("Lemma", 1),
    "prop": ("Proposition", 8),
    "thm": ("Theorem", 3),
    "cor": ("Corollary", 2),
}
SIGNS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt}


def states(name, *, answered=False):
    """Every state of a stop's sliders: its numbers, and whether its words say that it fails."""
    step = STOPS[name]
    made = staged(step, TOPICS)
    grid = made.scene["pictures"][answered]["payload"]
    quoted = [frame["quoted"] for frame in json.loads(made.frames[grid["key"]])["frames"]]
    fields = [axis["field"] for axis in grid["axes"]]
    cases = live.CASE.findall(step.answer if answered else step.text)
    conditions = [live.CONDITION.fullmatch(each).groups() for each, _ in cases if each]
    for at, numbers in zip(
        product(*(axis["values"] for axis in grid["axes"])), quoted, strict=True
    ):
        values = {key: round(float(value), 10) for key, (_, value) in numbers.items() if value}
        objects = any(SIGNS[s](values[a], float(values.get(b, b))) for a, s, b in conditions)
        yield {**dict(zip(fields, at, strict=True)), **values}, objects


def test_every_numbered_result_has_its_stop_under_its_released_name():
    assert " ".join(STOPS) == RELEASED
    for short, (kind, count) in NUMBERED.items():
        for number in range(1, count + 1):
            assert label_of(f"{short}{number}") == f"{kind} {number}"
    assert [*map(label_of, ("g", "h1", "h2"))] == ["Appendix G", "Example H.1", "Example H.2"]
    assert stop_of("Prop 2") == stop_of("Proposition 2") == 5
    assert stop_of("H.1") == stop_of("h1")
    with pytest.raises(ValueError, match=r"has no “prop9”\. It has notation, def1"):
        stop_of("prop9")


def test_every_stop_has_something_to_move_and_the_docs_give_its_address():
    docs = (ROOT / "docs/mathematics.md").read_text(encoding="utf-8")
    for name, step in STOPS.items():
        assert step.controls, name
        assert f"`/?paper={name}`" in docs


def test_every_view_names_results_that_have_a_stop():
    for topic in TOPICS.values():
        for each in topic.views:
            assert each.results, each.key
        assert {*topic.results, *(name for v in topic.views for name in v.results)} <= {*STOPS}


def test_a_copy_of_the_guide_keeps_its_live_words():
    copy = Lesson.from_file(OURS["paper"].to_file())
    assert copy.steps == OURS["paper"].steps


@pytest.mark.parametrize("name", ["lemma1", "prop7"])
def test_the_loss_holds_inside_a_fiber_and_the_scene_says_when_it_is_left(name):
    for now, objects in states(name):
        assert objects == (now["nudge"] != 0)
        assert (now["risk"] == pytest.approx(now["start-risk"], abs=1e-9)) == (not objects)


@pytest.mark.parametrize(
    ("name", "terms", "budget"),
    [
        ("thm2", ["total"], "classical-budget"),
        ("thm3", ["selection"], "behavior-budget"),
        ("cor2", ["total", "z"], "behavior-budget"),
    ],
)
def test_each_bound_holds_on_its_samples(name, terms, budget):
    for now, objects in states(name):
        right = (sum(map(now.get, terms)) + math.log(2 * math.sqrt(now["n"]) / 0.05)) / now["n"]
        assert now[budget] == pytest.approx(right, abs=1e-9)
        assert now["risk-divergence"] <= right
        assert not objects


@pytest.mark.parametrize("name", ["thm2", "thm3"])
def test_without_its_condition_a_bound_misses_too_often_and_the_scene_says_so(name):
    found = list(states(name, answered=True))
    for now, objects in found:
        assert objects == (now["cheat-misses"] / 1000 > 0.05)
        assert now["valid-misses"] / 1000 <= 0.05
    assert {objects for _, objects in found} == {False, True}


def test_an_even_orbit_has_a_kl_from_0_to_log_m():
    for now, _ in states("prop5"):
        assert now["realization"] == pytest.approx(math.log(24 / now["used"]), abs=1e-9)
        assert 0 <= now["realization"] <= now["most"]


def test_the_loss_is_flat_along_a_fiber_and_weight_decay_is_not():
    found = [now for now, _ in states("prop6")]
    assert max(abs(now["slope"]) for now in found) < 1e-8
    assert np.median([abs(now["decay-slope"]) for now in found]) > 1


def test_an_even_ruler_moves_volume_and_entropy_together_and_an_uneven_one_does_not():
    found = list(states("prop8"))
    for now, objects in found:
        assert objects == (RULERS[int(now["ruler"])] == "uneven")
        difference = now["log-volume"] - now["entropy"]
        assert (difference == pytest.approx(now["within-fiber"], abs=1e-6)) == (not objects)
    assert len({now["within-fiber"] for now, _ in found}) == 1
    assert len({now["entropy"] for now, _ in found}) == len(RULERS)


@pytest.mark.parametrize("radius", [0.3, 1.77, 4])
def test_the_rulers_against_quadrature(radius):
    posterior, radii = Normal.tilted((1.3, 1.2), (0.6, 0.4), 20), np.array([radius])
    oracle = stats.multivariate_normal(posterior.mean, posterior.cov)
    readings = {
        "length": lambda angle: radius,
        "halves": lambda angle: 2 * radius,
        "angle": lambda angle: 1,
        "prior": lambda angle: 1 / (2 * math.pi),
        "uneven": lambda angle: radius * (1 + 0.9 * math.cos(angle)),
    }

    def around(function):
        return integrate.quad(function, 0, 2 * math.pi, epsabs=1e-13, limit=200)[0]

    def height(angle):
        return oracle.pdf([radius * math.cos(angle), radius * math.sin(angle)])

    whole = around(height)
    for ruler, reading in readings.items():
        entropy = -around(lambda a, at=reading: special.rel_entr(height(a) / whole, at(a)))
        assert circle_entropies(posterior, radii, ruler) == pytest.approx(entropy, abs=1e-6)
        assert circle_log_volumes(radii, ruler) == pytest.approx(math.log(around(reading)))
    assert unit_marks("angle", radius) == pytest.approx(range(7))
    assert unit_marks("prior", radius).tolist() == [0]


def test_log_h_factorial_has_the_papers_values_and_a_cloud_stays_below_it():
    values = {now["units"]: now["realization"] for now, _ in states("h2")}
    assert (round(values[10], 2), round(values[100], 2)) == (15.10, 363.74)
    clouds = [now for now, _ in states("h2", answered=True)]
    assert clouds[0]["realization"] == pytest.approx(clouds[0]["most"], abs=1e-3)
    assert clouds[-1]["realization"] < 0.1 * clouds[-1]["most"]


@pytest.mark.parametrize(
    ("learner", "expected"),
    [
        ((9, 0.6, 0), (0.579815, 0.579815, 0, 0.111477, 0.179477, 0.179477)),
        ((9, 0.6, 0.5), (0.959323, 0.579815, 0.379508, 0.111477, 0.179477, 0.230859)),
        ((9, 0.6, 1), (1.800176, 0.579815, 1.220361, 0.111477, 0.179477, 0.316243)),
        ((25, 0.6, 1), (2.314061, 0.429189, 1.884872, 0.047403, 0.092649, 0.215131)),
    ],
)
def test_the_coin_learners_information(learner, expected):
    coin = CoinLearner(*learner)
    terms = coin.information
    bounds = map(coin.gap_bound, (terms.selection, terms.total))
    found = terms.total, terms.selection, terms.realization, coin.gap, *bounds
    assert found == pytest.approx(expected, abs=1e-6)


def test_the_guess_tells_its_own_entropy_and_that_bounds_the_gap():
    rng = np.random.default_rng(0)
    for flips in range(1, 26, 2):
        coin = CoinLearner(flips, rng.uniform(0.1, 0.9), rng.random())
        guess = stats.binom(flips, coin.heads_chance).sf(flips // 2)
        assert coin.information.selection == pytest.approx(stats.bernoulli(guess).entropy())
        assert 0 <= coin.gap <= coin.gap_bound(coin.information.selection)


def test_notes_move_only_the_second_term():
    found = [now for now, _ in states("information")]
    for name in ("selection", "gap", "behavior-bound"):
        assert np.ptp([now[name] for now in found]) < 1e-9
    assert min(np.diff([now["classical-bound"] for now in found])) > 0


@pytest.mark.parametrize(
    ("note_chance", "said"), [(0.5, "0.959 ≈ 0.580 + 0.380"), (0.0, "0.580 = 0.580 + 0.000")]
)
def test_the_information_view_says_when_its_rounded_terms_do_not_add_up(note_chance, said):
    shown = information.frame(BoundsSettings(view="information", note_chance=note_chance))
    total, guess, note = shown.readouts[:3]
    assert f"{total.text} {guess.label[0]} {guess.text} {note.label[0]} {note.text}" == said


def test_a_slide_changes_the_sensitivity_of_q_and_not_that_of_its_star():
    found = [now for now, _ in states("open")]
    assert np.ptp([now["star-sensitivity"] for now in found]) < 1e-6
    assert np.ptp([now["sensitivity"] for now in found]) > 1
    posterior = Normal.tilted((1.3, 1.2), (0.4, 0.25), 0)
    a, b = stats.norm(1.3, 0.4), stats.norm(1.2, 0.25)
    x, y = np.meshgrid(np.linspace(-1.3, 3.9, 800), np.linspace(-0.4, 2.8, 400))
    k, weights = np.abs(x * y) + 1e-12, a.pdf(x) * b.pdf(y)
    on_fibers = 2 * k * special.k1e(k) / special.k0e(k)  # the mean of a² + b², given ab
    expected = a.moment(2) + b.moment(2), np.average(on_fibers, weights=weights)
    assert sensitivities(MAPS["product"], posterior) == pytest.approx(expected, abs=2e-4)
    assert sensitivities(MAPS["sum"], posterior) == pytest.approx((2, 2))


def test_a_pause_adds_to_the_words_and_three_dashes_replace_them():
    step = Step(text="One\n\\pause\nTwo\n---\nThree\n\\pause\n\\pause")
    assert step.parts == ["One", "One\n\nTwo", "Three"]
    assert replace(step, plain=True).parts == [step.text]
    assert len(Step(text="x\n\\pause\n" * 200).parts) == 11


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (r"$\value{nothing}$", "uses the number “nothing”"),
        (r"$\value{width-9}$", "uses the number “width-9”"),
        (r"$\point{nothing}{x}$", "no part “nothing”"),
        (r"$\live{Total}{x}$", r"as \live{total}{KL}"),
        (r"\if{total is large} Then", "never shows its words for “total is large”"),
    ],
)
def test_an_author_hears_of_a_command_that_cannot_work(text, remark):
    (said,) = staged(Step(text=text, link=link_to("split")), TOPICS).remarks
    assert remark in said


def test_only_known_names_reach_the_page():
    setter = Typesetter()
    trees = setter.prose('$\\text{\ue000value:a"b}\\value{line_n}$\n\\if{a < "b"} c\n\\else d')
    assert re.findall(r'"data-(?:number|if)": "(.*?)"', json.dumps(trees)) == ["line_n", ""]
