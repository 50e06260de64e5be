"""The network's gradients, risks and certificates, against plain simulation and brute force."""

import math
from functools import cache
from itertools import permutations, product

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import logsumexp, rel_entr
from scipy.stats import norm

from zviz.core.network.certificate import certify_run, certify_widths
from zviz.core.network.data import Examples, draw_examples, generated_dataset, split_dataset
from zviz.core.network.posterior import (
    PRIOR_STD,
    Posterior,
    error_rate,
    log_loss,
    loss_and_gradient,
    outputs,
    sampled_risk,
)
from zviz.core.network.training import kl_price, train_network
from zviz.topics.network.boundaries import drawn_boundaries, plane_for, zero_curves
from zviz.topics.network.units import grouped_units


@cache
def trained(shape="moons", n=500, width=16, seed=0):
    return train_network(generated_dataset(shape, n=n, seed=seed), width=width, seed=seed)


def random_case(seed, width=3, inputs=4, count=9):
    rng = np.random.default_rng(seed)
    size = width * (inputs + 2) + 1
    posterior = Posterior(width, rng.normal(size=size), rng.uniform(0.2, 1.5, size))
    return posterior, Examples(rng.normal(size=(count, inputs)), rng.choice([-1.0, 1.0], count))


def moved(weights, order, signs):
    blocks = weights[:-1].reshape(len(order), -1)[list(order)] * np.c_[list(signs)]
    return np.append(blocks, weights[-1])


def simulated_risk(posterior, examples, networks):
    """The share of wrong predictions of whole networks drawn from Q, and its standard error."""
    rng = np.random.default_rng(7)
    draws = rng.normal(posterior.means, posterior.stds, (networks, posterior.means.size))
    features, labels = examples
    risks = [np.mean(outputs(each, posterior.width, features) * labels < 0) for each in draws]
    return np.mean(risks), np.std(risks) / math.sqrt(networks)


def inverted(risk, budget):
    def excess(bound):
        return rel_entr(risk, bound) + rel_entr(1 - risk, 1 - bound) - budget

    return brentq(excess, risk, 1 - 1e-15, xtol=1e-15)


def finite_differences(function, posterior, step=1e-6):
    parameters = np.stack([posterior.means, np.log(posterior.stds)])
    slopes = np.empty_like(parameters)
    for index in np.ndindex(parameters.shape):
        nudge = np.zeros_like(parameters)
        nudge[index] = step
        up, down = (
            function(Posterior(posterior.width, means, np.exp(log_stds)))
            for means, log_stds in (parameters + nudge, parameters - nudge)
        )
        slopes[index] = (up - down) / (2 * step)
    return slopes


@pytest.mark.parametrize("loss", [error_rate, log_loss])
@pytest.mark.parametrize("seed", range(3))
def test_loss_gradient(loss, seed):
    posterior, examples = random_case(seed)
    noise = np.random.default_rng(seed).normal(size=(9, 3))
    expected = finite_differences(
        lambda q: loss_and_gradient(q, examples, noise, loss)[0], posterior
    )
    gradient = loss_and_gradient(posterior, examples, noise, loss)[1]
    assert gradient == pytest.approx(expected, abs=1e-8)


def test_kl_and_its_gradient():
    posterior, _ = random_case(0)
    cross_entropy = norm.logpdf(0, 0, PRIOR_STD) - (posterior.means**2 + posterior.stds**2) / (
        2 * PRIOR_STD**2
    )
    assert posterior.kl == pytest.approx(
        -(norm.entropy(scale=posterior.stds) + cross_entropy).sum()
    )
    expected = finite_differences(lambda q: q.kl, posterior)
    assert posterior.kl_gradient() == pytest.approx(expected, abs=1e-7)


def test_training_follows_the_slope_of_the_certificate():
    def bound(risk, kl):
        return inverted(risk, (kl + math.log(2 * math.sqrt(500) / 0.05)) / 500)

    by_kl = bound(0.05, 40 + 1e-6) - bound(0.05, 40 - 1e-6)
    by_risk = bound(0.05 + 1e-6, 40) - bound(0.05 - 1e-6, 40)
    assert kl_price(risk=0.05, kl=40, n=500) == pytest.approx(by_kl / by_risk, rel=1e-4)


def test_the_group_changes_no_output_and_no_kl():
    posterior, (features, _) = random_case(1)
    expected = outputs(posterior.means, 3, features)
    for order, signs in product(permutations(range(3)), product((1, -1), repeat=3)):
        means, stds = moved(posterior.means, order, signs), moved(posterior.stds, order, (1, 1, 1))
        assert outputs(means, 3, features) == pytest.approx(expected, abs=1e-13)
        assert Posterior(3, means, stds).kl == pytest.approx(posterior.kl)


def test_the_sampled_risk_is_that_of_whole_networks():
    posterior, examples = random_case(2)
    risk = sampled_risk(posterior, examples, draws=100_000, rng=np.random.default_rng(0))
    expected, error = simulated_risk(posterior, examples, 10_000)
    assert risk.value == pytest.approx(expected, abs=4 * error + 0.004)
    assert risk.draws == 100_008  # equally many for each of the 9 examples


@pytest.mark.parametrize("width", [2, 4])
def test_what_is_subtracted_is_below_brute_force(width):
    for certificate in certify_run(trained(width=width))[::11]:
        posterior = certificate.checkpoint.posterior
        thetas = np.random.default_rng(0).normal(
            posterior.means, posterior.stds, (1000, posterior.means.size)
        )
        group = product(permutations(range(width)), product((1, -1), repeat=width))
        copies = [
            norm.logpdf(
                thetas, moved(posterior.means, *each), np.abs(moved(posterior.stds, *each))
            ).sum(axis=1)
            for each in group
        ]
        logs = copies[0] - logsumexp(copies, axis=0) + math.log(len(copies))
        assert 0 < certificate.symmetry <= logs.mean() + 4 * logs.std() / math.sqrt(1000) + 1e-9


def test_the_opening_example():
    last = certify_run(trained())[-1]
    assert last.behavior_bound <= min(0.25, 0.9 * last.classical_bound)
    assert last.symmetry < last.log_group_size


def test_every_choice_is_paid_for():
    runs = [trained(width=width) for width in (2, 4, 16)]
    cases = [(each, 0.04, 0.01 / 12) for each in certify_run(runs[-1])]
    cases += [(each, 0.04 / 3, 0.01 / 3) for each in certify_widths(runs)]
    for certificate, delta, draws_delta in cases:
        risk, draws = certificate.checkpoint.empirical_risk
        ceiling = inverted(risk, math.log(2 / draws_delta) / draws)
        kls = certificate.total, certificate.total - certificate.symmetry
        expected = [inverted(ceiling, (kl + math.log(2 * 500**0.5 / delta)) / 500) for kl in kls]
        shown = [certificate.classical_bound, certificate.behavior_bound]
        assert shown == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("shape", ["moons", "rings", "xor"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_certificates_lie_above_the_true_risk(shape, seed):
    n = 20 if seed == 1 else 300
    fresh = draw_examples(shape, 3000, np.random.default_rng(1000 + seed))
    certificates = certify_run(trained(shape, n, 6, seed))
    for certificate in certificates[::11]:
        risk, error = simulated_risk(certificate.checkpoint.posterior, fresh, 100)
        assert risk < certificate.behavior_bound <= certificate.classical_bound
        assert certificate.checkpoint.test_risk == pytest.approx(risk, abs=4 * error + 0.03)
    assert n == 20 or certificates[-1].behavior_bound < 0.25


def test_a_seed_gives_the_same_network_again():
    again = trained.__wrapped__(width=2)[-1]
    assert again.posterior.means.tolist() == trained(width=2)[-1].posterior.means.tolist()
    assert again.empirical_risk == trained(width=2)[-1].empirical_risk


def test_the_sample_has_no_say_in_the_scaling():
    rng = np.random.default_rng(0)
    features, labels = rng.normal(5, 3, (50, 2)), np.arange(50.0)
    before = split_dataset(Examples(features, labels), n=40, seed=3)
    assert sorted([*before.sample.labels, *before.held_out.labels]) == labels.tolist()
    features[int(before.sample.labels[0])] = 1e6
    after = split_dataset(Examples(features, labels), n=40, seed=3)
    assert after.sample.features[1:].tolist() == before.sample.features[1:].tolist()
    assert after.held_out.features.std(axis=0) == pytest.approx([1, 1])
    assert not np.array_equal(after.sample.features, before.sample.features)
    with pytest.raises(ValueError, match="from 1 to 40"):
        split_dataset(Examples(features, labels), n=41, seed=3)


@pytest.mark.parametrize("scales", [[0], [1e300, 1e-300], [0, 0, 0], [1, 1e307, 0]])
def test_constant_and_extreme_columns_train_and_draw(scales):
    rng = np.random.default_rng(0)
    examples = Examples(rng.normal(size=(25, len(scales))) * scales, np.repeat([-1.0, 1], [24, 1]))
    dataset = split_dataset(examples, n=20, seed=0)
    last = certify_run(train_network(dataset, width=2, seed=0))[-1]
    assert 0 < last.behavior_bound <= last.classical_bound <= 1
    plane = plane_for(dataset.sample)
    assert np.all(plane.ranges[:, 0] < plane.ranges[:, 1])
    assert drawn_boundaries(last.checkpoint.posterior, plane, count=2).shape[1] == 2


def test_equal_and_flipped_units_are_grouped():
    blocks = [[0, 0, 0.1], [3, 3, 3], [-9, 0, 9], [-3, -3, -3.1], [0, 0, 0]]
    units = grouped_units(Posterior(5, np.append(blocks, 0), np.ones(16)))
    assert (units.numbers.tolist(), units.group_sizes) == ([2, 3, 1, 0, 4], [1, 2, 2])


def test_curves_follow_a_circle_and_a_line():
    grid = np.stack(np.meshgrid(*[np.linspace(-2, 2, 41)] * 2), axis=-1)
    x, y = np.moveaxis(grid, -1, 0)
    *circle, gap = zero_curves(np.hypot(x, y) - 1.03, grid)
    assert np.isnan(gap).all()
    assert np.hypot(*np.transpose(circle)) == pytest.approx(1.03, abs=0.005)
    assert np.hypot(*np.diff(circle, axis=0).T).sum() == pytest.approx(2.06 * np.pi, rel=0.01)
    line = zero_curves(y - 0.5 * x - 0.01, grid)[:-1]
    assert line[:, 1] == pytest.approx(0.5 * line[:, 0] + 0.01)
    assert sorted(line[[0, -1], 0]) == [-2, 2]


def test_drawn_boundaries_are_where_the_network_is_undecided():
    posterior, examples = random_case(4, count=200)
    certain = Posterior(3, posterior.means, np.full_like(posterior.stds, 1e-9))
    plane = plane_for(examples)
    assert plane.axes @ plane.axes.T == pytest.approx(np.eye(2))
    curves = drawn_boundaries(certain, plane, count=1)
    points = curves[~np.isnan(curves[:, 0])]
    assert len(points) > 10
    assert outputs(posterior.means, 3, points @ plane.axes) == pytest.approx(0, abs=0.02)
