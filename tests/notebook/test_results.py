"""Results that show themselves, and the certificates of an ensemble."""

import math
import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import brentq
from scipy.stats import entropy

import zviz
from zviz.files import link
from zviz.kit.page.assets import asset
from zviz.topics.build.settings import BuildSettings

MARKUP = "<img src=x>"


def h1(names=("a", "b", "c", "d"), behaviors="AABB"):
    posterior = pd.Series([0.6, 0, 0.4, 0], names)
    return zviz.decompose(posterior=posterior, prior=[0.25] * 4, behaviors=behaviors)


def random_split(size, fibers):
    q, p = np.random.default_rng(size).dirichlet(np.ones(size), 2)
    return zviz.decompose(posterior=q, prior=p, behaviors=np.arange(size) % fibers)


def opened(address):
    return link.decode(parse_qs(urlsplit(address).query)["s"][0], "build", BuildSettings).scenario


@pytest.mark.parametrize("base", ["https://a.example/zviz", "https://a.example/zviz/Bounds/?s=1"])
def test_the_link_opens_the_space_on_build(base):
    address = h1().link(base)
    assert address.startswith("https://a.example/zviz/Build?s=")
    space = opened(address)
    assert (space.names, space.behaviors) == (tuple("abcd"), tuple("AABB"))
    assert space.posterior == (0.6, 0, 0.4, 0)


def test_labels_that_read_alike_stay_apart():
    space = opened(h1(["a", "a", "", "\n"], [1, "1", 1, (1,)]).link("http://localhost:8501"))
    assert len(set(space.names)) == 4
    assert len(set(space.behaviors)) == 3


def test_a_link_that_cannot_be_made_says_why():
    with pytest.raises(ValueError, match="base_url must be"):
        h1().link("localhost")
    for size in (2000, 20_000):
        with pytest.raises(ValueError, match="too large for a link"):
            random_split(size, 5).link("http://localhost:8501")


def test_the_frame_adds_up_to_the_terms():
    split = random_split(60, 7)
    frame = split.to_frame()
    assert list(frame.index) == list(split.fibers)
    assert frame.selection.sum() == pytest.approx(entropy(frame.posterior_mass, frame.prior_mass))
    assert frame.realization.sum() == pytest.approx(split.realization)
    assert frame.within_kl[3] == split.fibers[3].within_kl


@pytest.mark.parametrize(("size", "fibers"), [(4, 2), (48, 48), (5000, 300)])
def test_each_mosaic_of_the_figure_has_an_area_of_one(size, fibers):
    bars = random_split(size, fibers).figure().data
    for axis in ("x", "x2", "x3"):
        area = sum(bar.width * sum(bar.y) for bar in bars if bar.xaxis == axis)
        assert area == pytest.approx(1)


def test_a_small_space_is_the_board_and_a_large_one_a_summary():
    small = random_split(48, 5)
    outside, frame, _ = small._repr_html_().partition("<iframe")
    assert frame
    assert f"{small.selection:.3f}" in outside  # all that an untrusted notebook shows
    large = random_split(49, 5)
    summary = large._repr_html_()
    assert "49 configurations in 5 fibers" in summary
    assert f"{large.selection:.3f}" in summary
    assert len(summary) < 5000


def test_the_figure_orders_and_colors_fibers_as_the_board_does():
    behaviors, prior = [*"kjihgfedcba", "k"], np.arange(1, 13) / 78
    bars = zviz.decompose(posterior=prior[::-1], prior=prior, behaviors=behaviors).figure().data
    tints = re.findall(r"--tint-\d: light-dark\((#\w+)", asset("common/style.css"))
    drawn = [(bar.name, bar.marker.color) for bar in bars if bar.showlegend]
    assert drawn == list(zip(behaviors[:-1], 2 * tints, strict=False))


def test_labels_stay_text():
    large = zviz.decompose(posterior=[0.02] * 50, prior=[0.02] * 50, behaviors=[MARKUP] * 50)
    assert MARKUP not in large._repr_html_()
    bar = h1([MARKUP, *"bcd"], [MARKUP] * 4).figure().data[0]
    assert MARKUP not in bar.name + bar.text[0]


def test_an_infinite_split_shows_itself():
    split = zviz.decompose(posterior=[1, 0], prior=[0, 1], behaviors="AB")
    assert "∞" in split.figure().layout.title.text
    assert "∞" in split._repr_html_()
    assert split.to_frame().selection["A"] == math.inf


@pytest.mark.parametrize("seed", range(5))
def test_certify_agrees_with_a_loop(seed):
    rng = np.random.default_rng(seed)
    labels = rng.choice(["cat", "dog", "eel"], 80)
    distinct = np.where(rng.random((4, 80)) < 0.2, "dog", labels)
    kinds, (q, p) = rng.integers(0, 4, 9), rng.dirichlet(np.ones(9), 2)
    found = zviz.certify(predictions=distinct[kinds], labels=labels, posterior=q, prior=p)

    risks = [np.mean(distinct[kind] != labels) for kind in kinds]
    risk = np.dot(q, risks)

    def bound(kl):
        budget = (kl + math.log(2 * math.sqrt(80) / 0.05)) / 80
        return brentq(lambda up: entropy([risk, 1 - risk], [up, 1 - up]) - budget, risk, 1 - 1e-12)

    assert found.empirical_risk == pytest.approx(risk)
    assert np.dot(found.split.symmetrized, risks) == pytest.approx(risk)
    assert found.classical_bound == pytest.approx(bound(entropy(q, p)))
    assert found.behavior_bound == pytest.approx(bound(entropy(found.split.symmetrized, p)))


def test_certify_pairs_models_and_examples_by_label_and_says_what_it_covers():
    table = pd.DataFrame([[0, 1, 1], [0, 1, 1], [1, 1, 0]], ["m", "n", "o"], ["a", "b", "c"])
    labels, posterior = pd.Series({"c": 1, "b": 1, "a": 0}), pd.Series({"o": 0, "n": 0, "m": 1})
    found = zviz.certify(predictions=table, labels=labels, posterior=posterior)
    assert found.empirical_risk == 0
    assert list(found.split.symmetrized) == [0.5, 0.5, 0]
    assert "That covers Q★, and not Q" in str(found)
    assert "neither the models nor the prior may have seen them" in found._repr_html_()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"predictions": [[0, 1], [0, 1], [1, 1]]}, "pass its transpose"),
        ({"predictions": [[0.2, 0.9, 0.7]] * 2}, "not probabilities"),
        ({"predictions": [[-1, 1, 1]] * 2}, "Spell the classes alike"),
        ({"labels": ["0", "1", "1"]}, "Spell the classes alike"),
        ({"labels": [0, np.nan, 1]}, "NaN"),
        ({"posterior": [1]}, "each of 2 models"),
        ({"delta": 5}, "delta"),
    ],
)
def test_certify_refuses_with_the_cause(change, cause):
    good = {"predictions": [[0, 1, 1], [1, 1, 0]], "labels": [0, 1, 1], "posterior": [1, 0]}
    with pytest.raises(ValueError, match=cause):
        zviz.certify(**good | change)
