"""Sentences are true of the numbers that they print, and worked lines can be recomputed."""

import math
import re
from dataclasses import replace
from decimal import ROUND_FLOOR, Decimal

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import rel_entr

from zviz.core.bounds.certificate import Certificate
from zviz.core.bounds.tradeoff import Standing
from zviz.core.network.certificate import certify_run
from zviz.core.network.data import generated_dataset
from zviz.core.network.training import train_network
from zviz.space.presets import H1, PRESETS, toy_space
from zviz.text import fixed, rounded_up
from zviz.topics.bounds import best, calculator, cheats, worked
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.continuous import controls, flatness, gradient, move, volume
from zviz.topics.continuous.settings import ContinuousSettings
from zviz.topics.network import wording
from zviz.topics.split.worked_steps import worked_steps
from zviz.topics.symmetry import count, overlap, shuffle
from zviz.topics.symmetry.settings import SymmetrySettings


def numbers(line):
    return [
        float(each) for each in re.findall(r"\d+\.?\d*(?:e-\d+)?", re.sub(r",(?=\d)", "", line))
    ]


def solved(risk, budget):
    """The largest L with kl(risk ‖ L) ≤ budget, found apart from the product."""

    def excess(level):
        return rel_entr(risk, level) + rel_entr(1 - risk, 1 - level) - budget

    top = 1 - 1e-12
    return 1 if risk == 1 or excess(top) < 0 else brentq(excess, risk, top, xtol=1e-15)


def assert_every_change_shows(sentence):
    assert not re.search(r"from ([\d.]+) to \1(?!\d)", sentence)


@pytest.fixture(scope="module")
def certificates():
    return certify_run(train_network(generated_dataset("moons", n=100, seed=0), width=4, seed=0))


@pytest.mark.parametrize(("unit", "log"), [("nats", math.log), ("bits", math.log2)])
def test_the_four_steps_can_be_recomputed(unit, log):
    def divergence(q, p):
        return fixed(sum(a * log(a / b) for a, b in zip(q, p, strict=True) if a), 4)

    rng = np.random.default_rng(0)
    for evenness in [0.2, 1, 50] * 30:
        posterior, prior = rng.dirichlet([evenness] * 4, 2).tolist()
        scenario = toy_space("AABB", posterior=posterior, prior=prior)
        widths, cuts, total, _ = (note.working for note in worked_steps(scenario, unit))
        for line in (widths[-1], total[0]):
            *terms, result = numbers(line)
            assert divergence(terms[::3], terms[2::3]) == fixed(result, 4)
        assert numbers(widths[0]) == numbers(widths[-1])[2::3]
        for *shares, result in map(numbers, cuts[:2]):
            assert divergence(shares[:2], shares[2:]) == fixed(result, 4)
        *factors, result = numbers(cuts[-1])
        assert fixed(np.dot(factors[::2], factors[1::2]), 4) == fixed(result, 4)


def test_round_inputs_stay_short_and_exact_values_are_named():
    widths, cuts, total, _ = (note.working for note in worked_steps(H1, "nats"))
    assert widths[-1].startswith("0.6\xa0log(0.6/0.5)")
    assert cuts[-1].startswith("0.6\xa0×\xa0log\xa02 ")
    assert [line.count("log\xa02 ≈") for line in cuts] == [1, 1, 1]
    assert total[-1] == "0.7133 ≈ 0.0201 + 0.6931"


@pytest.mark.parametrize(
    ("posterior", "exact"),
    [((1, 0, 0, 0), ["2", "2", "2", "4"]), ((1 / 3, 1 / 3, 1 / 3, 0), ["2", "(4/3)"])],
)
def test_only_what_is_exact_is_written_as_a_logarithm(posterior, exact):
    notes = worked_steps(toy_space("AABB", posterior=posterior), "nats")
    text = " ".join(line for note in notes for line in note.working)
    assert re.findall(r"(?:= |of\xa0)log\s?(\S+) ≈", text) == exact


@pytest.mark.parametrize("key", PRESETS)
def test_nothing_undefined_is_added_or_multiplied(key):
    lines = [line for note in worked_steps(PRESETS[key].scenario, "nats") for line in note.working]
    assert not re.search(r"[+×]\sundefined|\d{9}", "\n".join(lines))


@pytest.mark.parametrize("square_root", [False, True])
def test_the_two_bounds_can_be_recomputed(square_root):
    rng = np.random.default_rng(1)
    for _ in range(100):
        selection, realization = 10 ** rng.uniform(-3, 2, 2)
        risk, n = rng.random() ** 4, int(10 ** rng.uniform(0, 6))
        own = Certificate(risk, selection + realization, selection, n, 0.05, square_root)
        _, classical, behavior = (note.working for note in worked.steps(own, ""))
        total, part, rest = numbers(behavior[0])
        assert fixed(total - part) == fixed(rest)
        for (*_, step, result), bound in (classical, own.classical), (behavior, own.behavior_level):
            if square_root:
                risk, cost, confidence, twice = numbers(step)
                found = risk + math.sqrt((cost + confidence) / twice)
            else:
                n, risk, cost, confidence = numbers(step)
                found = solved(risk, (cost + confidence) / n)
            assert rounded_up(found) == fixed(numbers(result)[0]) == rounded_up(bound)


def test_the_point_mass_and_the_vote_can_be_recomputed():
    standing = Standing(1 / 7, 0.05049, 0.1009, math.log(16807), 2.34567, 7.38388)
    *_, point, vote = best.notes(BoundsSettings(n=7), standing, standing, 0)
    for n, risk, cost, confidence, result in map(numbers, point.working[1::2]):
        assert rounded_up(solved(risk, (cost + confidence) / n)) == fixed(result)
    voted, factor, drawn = numbers(vote.working[0])
    assert voted <= factor * drawn


def test_a_networks_certificate_can_be_recomputed(certificates):
    for own in certificates:
        sample, symmetry, bounds = (note.working for note in wording.worked_certificate(own))
        (draws, luck), (measured,) = map(numbers, sample[:2])
        ceiling = sample[-1].split()[-1]
        digits = len(ceiling) - 2
        assert rounded_up(solved(measured, math.log(2 / luck) / draws), digits) == ceiling
        whole, lost, proven = (Decimal(line.split()[-1]) for line in symmetry)
        assert (whole - lost).quantize(proven, ROUND_FLOOR) == proven
        risk, confidence, n = numbers(bounds[1])
        assert risk == float(ceiling)
        (total, _), (remainder, _) = lines = list(map(numbers, bounds[2:]))
        assert total - float(proven) == pytest.approx(remainder, abs=1e-12)
        for (kl, result), bound in zip(
            lines, (own.classical_bound, own.behavior_bound), strict=True
        ):
            found = solved(risk, (kl + confidence) / n)
            assert rounded_up(found) == fixed(result) == rounded_up(bound)


def test_next_to_no_kl_has_no_shares(certificates):
    idle = [replace(certificates[-1], total=kl, symmetry=kl / 4) for kl in (0, 0.01, 0.04)]
    assert not any("%" in wording.share_of(each) for each in idle)
    assert "next to no KL to split" in wording.sweep_sentence(idle, idle[0])


@pytest.mark.parametrize("name", ["sum", "product", "radius"])
def test_each_move_of_q_gets_its_own_numbers(name):
    placed = ContinuousSettings(map=name)
    start, end = move.frame(placed), move.frame(replace(placed, along=0.5, across=1.2))
    assert f"error goes from {start.readouts[0].text} to {end.readouts[0].text}," in end.sentence
    assert end.sentence.endswith(f" {fixed(end.terms.realization)}.")
    assert len(end.sentence) <= 230
    assert_every_change_shows(end.sentence)


def test_crossing_to_the_mirror_image_moves_nothing():
    sentence = move.frame(ContinuousSettings(map="radius", a=0.6, b=0, across=-1.2)).sentence
    assert sentence.count("stays") == 3


@pytest.mark.parametrize("experiment", ["squeeze", "rescale"])
@pytest.mark.parametrize(("amount", "contrast"), [(1, False), (1.001, False), (1.1, True)])
def test_yet_needs_two_different_numbers(experiment, amount, contrast):
    settings = ContinuousSettings(experiment=experiment, **{experiment: amount})
    assert ("Yet" in flatness.frame(settings).sentence) == contrast


@pytest.mark.parametrize("fiber", [-2, 0, 1.25])
def test_the_volume_names_its_entropy_and_its_ratio_holds(fiber):
    frame = volume.frame(ContinuousSettings(map="radius", fiber=fiber))
    length, arc, kl = numbers(frame.sentence)
    assert fixed(math.log(length / arc)) == fixed(kl)
    assert frame.readouts[1].label == "entropy"


@pytest.mark.parametrize("nudge", [1e-5, 0.01, -0.5])
def test_a_small_nudge_claims_no_visible_change(nudge):
    sentence = shuffle.frame(SymmetrySettings(nudge=nudge)).sentence
    assert_every_change_shows(sentence)
    assert "0.000" not in sentence


@pytest.mark.parametrize("width", [0.1, 0.12, 1.0])
def test_an_estimate_stays_between_its_limits(width):
    term = overlap._term(5, width)
    most, estimate, lower = (numbers(each.text)[0] for each in overlap._readouts(term))
    assert lower <= estimate <= most
    assert set(numbers(overlap._sentence(term))) == {lower, estimate, most}


@pytest.mark.parametrize("cheat", ["map", "prior"])
def test_the_notes_fit_the_classifiers_and_the_noise(cheat):
    def text(**changes):
        return " ".join(note.text for note in cheats.notes(BoundsSettings(cheat=cheat, **changes)))

    assert not re.search("perceptron|flipped", text())
    assert "30% of labels flipped" in text(classifiers="perceptrons")
    assert not re.search("coin|nois|%", text(classifiers="perceptrons", cheat_noise=0))


@pytest.mark.parametrize(
    ("n", "risk", "selection", "realization", "cause"),
    [
        (5, 0.1, 0.7, 1e-4, "Realization is only 0.0001 nats"),
        (10**6, 0.1, 0.7, 1e-4, "Realization is only 0.0001 nats"),
        (200, 0.1, 0.7, 0.02, "Realization is only 0.02 nats"),
        (5, 0.5, 8.2, 0.6, "Both bounds are already close to 1"),
        (10**6, 0.1, 0.7, 0.7, "With this many examples"),
        (10**6, 0.95, 0.7, 0.7, "With this many examples"),
    ],
)
def test_two_bounds_that_look_alike_are_given_their_cause(n, risk, selection, realization, cause):
    settings = BoundsSettings(n=n, risk=risk, selection=selection, realization=realization)
    sentence = calculator.frame(settings).sentence
    assert re.search(f"\\. {cause}, [a-z ]+ makes no visible difference", sentence)


def test_what_was_typed_is_shown_as_that():
    assert "illustrative" in calculator.lead(BoundsSettings())
    assert "illustrative" not in calculator.lead(BoundsSettings(risk=0.3))
    assert controls.ACROSS.written(ContinuousSettings(across=-0.25)) == "−0.25"


@pytest.mark.parametrize("name", ["product", "radius"])
def test_the_origin_has_no_tangent_but_can_be_shown(name):
    settings = ContinuousSettings(map=name, a=0, b=0)
    assert "no single tangent" in gradient.frame(settings).sentence
    assert len(numbers(move.frame(settings).sentence)) == 2


def test_counting_copies_calls_a_vacuous_certificate_that():
    widest = count.frame(SymmetrySettings(n=10, selection=0, units=1000))
    assert "falls from 1.000 (vacuous) to 0." in widest.sentence
    assert [each.name for each in widest.readouts if "vacuous" in each.label] == ["classical-bound"]


def test_the_striped_gap_is_named_as_the_kl():
    marks = volume.frame(ContinuousSettings()).charts[-1].moving
    assert [mark.name for mark in marks if getattr(mark, "stripes", "")] == ["KL"]


def test_a_q_that_has_left_the_plane_can_be_seen_and_fetched_back():
    plane = move.frame(ContinuousSettings(a=-3, b=3, along=1)).charts[0]
    *_, dot, label = plane.moving
    assert (dot.x, dot.y) == plane.handle.center == pytest.approx((-4, 1.2))
    assert label.text == "Q is at (−7.5, 1.2)"
