"""The luck of a best fit, against simulation."""

import math

import numpy as np
import pytest

from zviz import pac_bayes_bound
from zviz.core.bounds.luck import NOISE, THRESHOLDS, LineSample, average_best_fit


@pytest.mark.parametrize("seed", range(4))
def test_the_best_threshold_on_its_sample_and_on_new_data(seed):
    sample, fresh = LineSample.drawn(15, seed), LineSample.drawn(200_000, 100 + seed)
    fit = sample.best_fit(0.05)
    assert fit.empirical_risk == min(
        np.mean((sample.places > at) != sample.labels) for at in THRESHOLDS
    )
    assert fit.true_risk == pytest.approx(fresh.mistaken(sample.best_threshold()).mean(), abs=0.005)


@pytest.mark.parametrize("rules", [1, 3, 200])
def test_the_average_best_fit(rules):
    risks = np.array([NOISE, *[0.5] * (rules - 1)])
    fits = np.random.default_rng(rules).binomial(30, risks, (10_000, rules)) / 30
    best = fits.min(axis=1)
    bounds = pac_bayes_bound(empirical_risk=best, kl=math.log(rules), n=30, delta=0.05)
    found = average_best_fit(rules, n=30, delta=0.05)
    assert [found.empirical_risk, found.true_risk, found.certificate] == pytest.approx(
        [best.mean(), risks[fits.argmin(axis=1)].mean(), bounds.mean()], abs=0.005
    )
