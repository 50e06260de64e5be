"""The symmetry term, against the reference values and a sum over the whole group."""

import math
from itertools import permutations, product

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.special import logsumexp
from scipy.stats import norm

from tests.reference import REFERENCE
from zviz.core.symmetry.term import (
    certified_lower_bound,
    log_group_size,
    stirling,
    symmetry_term,
    unit_overlaps,
)


def brute_force(means, stds, sign_flips, draws=20_000):
    """KL(Q ‖ the mean of every copy of Q), and its standard error."""
    units = len(means)
    thetas = np.random.default_rng(99).normal(means, stds, (draws, *means.shape))
    flips = product((1, -1) if sign_flips else (1,), repeat=units)
    copies = [
        norm.logpdf(thetas, (means * np.c_[list(signs)])[order, :], stds[order, :]).sum(axis=(1, 2))
        for signs, order in product(flips, permutations(range(units)))
    ]
    logs = copies[0] - logsumexp(copies, axis=0) + math.log(len(copies))
    return logs.mean(), logs.std() / math.sqrt(draws)


@pytest.mark.parametrize("case", REFERENCE["hidden_units"])
def test_reference_values(case):
    term = symmetry_term(means=case["means"], stds=case["std"], sign_flips=case["sign_flips"])
    error = math.hypot(term.standard_error, case["standard_error"])
    assert term.estimate == pytest.approx(case["realization"], abs=4 * error + 1e-6)
    assert 0 <= term.lower <= case["realization"] + 4 * case["standard_error"]


@pytest.mark.parametrize(("units", "expected"), REFERENCE["log_factorial"].items())
def test_group_size_and_stirling(units, expected):
    units = int(units)
    assert log_group_size(units, sign_flips=False) == pytest.approx(expected, rel=1e-14)
    assert log_group_size(units, sign_flips=True) == pytest.approx(expected + units * math.log(2))
    leading, refined = stirling(units)
    assert 1 / (12 * units + 1) < expected - refined < 1 / (12 * units)
    assert leading == pytest.approx(math.log(units**units) - units)


@pytest.mark.parametrize("seed", range(12))
def test_brute_force_with_unequal_stds_and_duplicate_units(seed):
    rng, sign_flips = np.random.default_rng(seed), bool(seed % 2)
    shape = (int(rng.integers(2, 4 if sign_flips else 5)), int(rng.integers(1, 4)))
    means, stds = rng.normal(size=shape), rng.uniform(0.2, 1.5, shape)
    if seed % 3 == 0:
        means[1], stds[1] = means[0], stds[0]
    expected, error = brute_force(means, stds, sign_flips)
    term = symmetry_term(means=means, stds=stds, sign_flips=sign_flips)
    slack = 4 * math.hypot(error, term.standard_error) + 1e-12
    assert term.estimate == pytest.approx(expected, abs=slack)
    assert term.lower <= expected + 4 * error + 1e-12


def test_overlaps_are_integrals_of_root_densities():
    def overlap(mean):
        return quad(lambda x: math.sqrt(norm.pdf(x, 0.4, 0.5) * norm.pdf(x, mean, 2)), -20, 20)[0]

    found = unit_overlaps(means=[[0.4], [-1]], stds=[[0.5], [2]], sign_flips=True)
    assert found[0, 1] == found[1, 0] == pytest.approx(overlap(-1) + overlap(1))


@pytest.mark.parametrize("sign_flips", [False, True])
@pytest.mark.parametrize("units", [1, 7, 1000])
def test_the_bound_is_tight_at_both_ends(units, sign_flips):
    def lower(means):
        return certified_lower_bound(means=means, stds=0.01, sign_flips=sign_flips)

    most = log_group_size(units, sign_flips=sign_flips)
    assert lower(np.zeros((units, 2))) == 0
    assert most * (1 - 1e-11) <= lower(np.c_[1 : units + 1]) <= most


def test_duplicates_cost_their_own_orders():
    term = symmetry_term(means=[[0]] * 3 + [[50]] * 2, stds=1, sign_flips=False)
    assert (term.lower, term.estimate) == pytest.approx([math.log(120 / (6 * 2))] * 2)


def test_ten_units_are_estimated_repeatably_and_eleven_are_not():
    means = np.random.default_rng(0).normal(size=(11, 3))
    term = symmetry_term(means=means[:10], stds=0.7, sign_flips=True)
    assert term.lower < term.estimate < term.log_group_size
    assert 0 < term.standard_error < 0.05
    assert term == symmetry_term(means=means[:10], stds=0.7, sign_flips=True)
    wide = symmetry_term(means=means, stds=0.7, sign_flips=True)
    assert (wide.estimate, wide.standard_error) == (None, None)


def test_extreme_widths_stay_finite():
    term = symmetry_term(means=[[1e150], [1e150]], stds=[[1e-150], [1e150]], sign_flips=False)
    assert (term.lower, term.estimate) == pytest.approx([math.log(2)] * 2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"means": [0, 1]}, "one row for each unit"),
        ({"means": [[], []]}, "one row for each unit"),
        ({"means": [[0], [math.inf]]}, "finite"),
        ({"means": [[0], [math.nan]]}, "NaN"),
        ({"stds": 0}, "positive"),
        ({"stds": [1, 1]}, "broadcast"),
        ({"sign_flips": "no"}, "True or False"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        symmetry_term(**{"means": [[0], [1]], "stds": 1, "sign_flips": False, **change})
