import math

import mpmath
import numpy as np
import pytest

from tests.reference import REFERENCE
from zviz import decompose
from zviz.core.bounds.pac_bayes import (
    gibbs_posterior,
    kl_inverse,
    pac_bayes_bound,
    square_root_bound,
)

EDGE_RISKS = [0, 5e-324, 1e-300, 1e-17, 1e-6, 0.1, 0.5, 0.9, 1 - 1e-9, 1 - 2**-53, 1]
EDGE_BUDGETS = [5e-324, 1e-300, 1e-33, 1e-28, 1e-18, 1e-9, 0.01, 1, 30, 800, 1e308]
ORDINARY = {"empirical_risk": 0.1, "kl": 1, "n": 100, "delta": 0.05}


def exact_coin_kl(q, p):
    q, p = mpmath.mpf(q), mpmath.mpf(p)
    if p <= q:
        return 0
    if p == 1:
        return mpmath.inf
    return (q and q * mpmath.log(q / p)) + (1 - q) * (mpmath.log1p(-q) - mpmath.log1p(-p))


def assert_brackets_the_root(risk, budget, result):
    with mpmath.workdps(80):
        assert risk <= result <= 1
        assert result == 1 or exact_coin_kl(risk, result) >= budget, (risk, budget)
        assert exact_coin_kl(risk, result - 1e-12) <= budget, (risk, budget)


@pytest.mark.parametrize("case", REFERENCE["kl_inverse"])
def test_reference_inverses(case):
    result = kl_inverse(risk=case["risk"], budget=case["budget"])
    assert type(result) is float
    assert 0 <= result - case["value"] <= 1e-12


@pytest.mark.parametrize("case", REFERENCE["bounds"])
def test_reference_bounds(case):
    inputs = {name: case[name] for name in ORDINARY}
    assert type(pac_bayes_bound(**inputs)) is float
    assert 0 <= pac_bayes_bound(**inputs) - case["bound"] <= 1e-12
    assert 0 <= square_root_bound(**inputs) - case["square_root_bound"] <= 1e-12


def test_the_inverse_is_never_low_and_barely_high():
    rng = np.random.default_rng(0)
    small = 10 ** rng.uniform(-16, 0, 1000)
    risks = np.concatenate([rng.random(1000), small, 1 - small])
    scales = np.minimum(risks, 1 - risks) * 10 ** rng.uniform(-3, 3, 3000)
    for budgets in (scales, 10 ** rng.uniform(-30, 2, 3000)):
        for case in zip(risks, budgets, kl_inverse(risk=risks, budget=budgets), strict=True):
            assert_brackets_the_root(*case)
    for risk in EDGE_RISKS:
        for budget in EDGE_BUDGETS:
            assert_brackets_the_root(risk, budget, kl_inverse(risk=risk, budget=budget))


def test_the_bound_allows_for_the_rounding_of_its_budget():
    rng = np.random.default_rng(1)
    for _ in range(500):
        risk, kl, n = rng.random(), 10 ** rng.uniform(-3, 3), int(10 ** rng.uniform(0, 12))
        delta = 10 ** -(10 ** rng.uniform(-3, 2.5))
        with mpmath.workdps(80):
            budget = (kl + mpmath.log(2 * mpmath.sqrt(n) / delta)) / n
        result = pac_bayes_bound(empirical_risk=risk, kl=kl, n=n, delta=delta)
        assert_brackets_the_root(risk, budget, result)


def test_no_budget_and_an_infinite_one():
    assert kl_inverse(risk=EDGE_RISKS, budget=0).tolist() == EDGE_RISKS
    assert set(kl_inverse(risk=EDGE_RISKS, budget=math.inf)) == {1}
    assert pac_bayes_bound(**{**ORDINARY, "kl": math.inf}) == 1


def test_arrays_broadcast():
    table = kl_inverse(risk=[[0.1], [0.2]], budget=np.linspace(0, 1, 10_001))
    assert table.shape == (2, 10_001)
    assert table[1, -1] == pytest.approx(kl_inverse(risk=0.2, budget=1), abs=1e-14)
    assert kl_inverse(risk=[], budget=1).shape == (0,)
    with pytest.raises(ValueError, match="do not broadcast"):
        kl_inverse(risk=[0.1, 0.2], budget=[1, 2, 3])


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("empirical_risk", [-1e-9, 1.01, [0.1, 2]]),
        ("kl", [-1e-9, -math.inf]),
        ("n", [0, 2.5, math.inf]),
        ("delta", [0, 1, -0.1]),
    ],
)
def test_the_bound_names_a_bad_input(name, values):
    for value in [*values, math.nan, "0.5", None]:
        with pytest.raises(ValueError, match=f"^{name} "):
            pac_bayes_bound(**{**ORDINARY, name: value})


@pytest.mark.parametrize(("risk", "budget"), [(-0.1, 1), (2, 1), (0.1, -1), (0.1, math.nan)])
def test_the_inverse_refuses_bad_input(risk, budget):
    with pytest.raises(ValueError, match=r"^(risk|budget) "):
        kl_inverse(risk=risk, budget=budget)


@pytest.mark.parametrize("strength", [0, 1, 40, 1e4])
def test_gibbs_against_exact_arithmetic(strength):
    prior, risks = [0.5, 0.25, 0.25, 1e-300, 0], [0.9, 0.901, 0.95, 0.83, 0]
    with mpmath.workdps(60):
        pairs = zip(prior, risks, strict=True)
        weights = [mass * mpmath.exp(-strength * mpmath.mpf(risk)) for mass, risk in pairs]
        expected = [float(weight / sum(weights)) for weight in weights]
    result = gibbs_posterior(prior=prior, risks=risks, inverse_temperature=strength)
    assert result == pytest.approx(expected, rel=1e-11, abs=0)


def test_gibbs_at_infinity_keeps_the_best_that_the_prior_allows():
    frozen = gibbs_posterior(
        prior=[0, 0.1, 0.3, 0.6], risks=[0, 0.2, 0.2, 0.3], inverse_temperature=math.inf
    )
    assert frozen == pytest.approx([0, 0.25, 0.75, 0])


def test_gibbs_pays_no_realization_under_any_prior():
    rng = np.random.default_rng(2)
    prior, behaviors = rng.dirichlet(np.ones(40)), rng.integers(0, 6, 40)
    posterior = gibbs_posterior(prior=prior, risks=rng.random(6)[behaviors], inverse_temperature=9)
    assert decompose(posterior=posterior, prior=prior, behaviors=behaviors).realization < 1e-25


@pytest.mark.parametrize(
    "change",
    [
        {"prior": [0.5, 0.6]},
        {"risks": [0.1]},
        {"risks": [0.1, 1.5]},
        {"risks": [0.1, math.nan]},
        {"inverse_temperature": -1},
        {"inverse_temperature": math.nan},
        {"inverse_temperature": [1, 2]},
    ],
)
def test_gibbs_refuses_bad_input(change):
    given = {"prior": [0.5, 0.5], "risks": [0.1, 0.2], "inverse_temperature": 1, **change}
    with pytest.raises(ValueError, match=next(iter(change))):
        gibbs_posterior(**given)
