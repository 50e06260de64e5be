"""The learning problem and all that is built on it, against sums over every configuration."""

import math
from itertools import pairwise

import mpmath
import numpy as np
import pytest
from scipy.stats import binom, entropy

from zviz import decompose
from zviz.core.bounds.certificate import Certificate
from zviz.core.bounds.cheats import coin_contests, perceptron_contest
from zviz.core.bounds.claims import Claims, margin_histograms
from zviz.core.bounds.learners import LEARNERS, Learner, learn, posterior_of
from zviz.core.bounds.merging import merged_behaviors, merged_outcomes
from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.bounds.problem import SAMPLE_SIZES, TARGETS, perceptron_problem
from zviz.core.bounds.tradeoff import objective_floor, standing_of
from zviz.core.finite.spaces import perceptron_space

SMALL = perceptron_problem(3, 2, "majority", 0.2)
SPACE = perceptron_space(inputs=3, max_weight=2)
EVERY_LEARNER = [Learner(kind, blur=0.7, inverse_temperature=12) for kind in LEARNERS]
each_learner = pytest.mark.parametrize("learner", EVERY_LEARNER, ids=LEARNERS)


def plain_risks(problem, sample, space=SPACE):
    """Each configuration's empirical and true risk, from a list of examples."""
    examples = [(x, y) for (y, x), count in np.ndenumerate(sample) for _ in range(count)]
    empirical = np.mean([space.outputs[:, x] != y for x, y in examples], axis=0)
    wrong = (space.outputs != TARGETS["majority"](space.inputs)).mean(axis=1)
    return empirical, problem.noise + (1 - 2 * problem.noise) * wrong


def test_targets_have_their_truth_tables():
    points = SPACE.inputs
    tables = {name: "".join(map(str, 1 * target(points))) for name, target in TARGETS.items()}
    assert tables == {
        "first": "00001111",
        "majority": "00010111",
        "and": "00000001",
        "or": "01111111",
        "parity": "01101001",
    }


def test_a_seed_gives_one_growing_sample():
    samples = np.array([SMALL.sample(n, seed=3) for n in SAMPLE_SIZES])
    assert samples.sum(axis=(1, 2)).tolist() == list(SAMPLE_SIZES)
    assert np.diff(samples, axis=0).min() == 0
    assert samples[-1] / 10**6 == pytest.approx(SMALL.distribution, abs=0.002)
    assert [SMALL.sample(n, seed=3).sum() for n in (1, 137, 10**9)] == [1, 137, 10**9]
    assert not np.array_equal(SMALL.sample(100, seed=3), SMALL.sample(100, seed=4))


@each_learner
def test_the_fast_route_agrees_with_plain_sums(learner):
    samples, models = SMALL.resamples(15, 60, seed=0), SMALL.models
    learned = learn(SMALL, learner, samples)
    for row, sample in enumerate(samples):
        q = posterior_of(SMALL, learner, sample)
        empirical, true = plain_risks(SMALL, sample)
        split = decompose(posterior=q, prior=models.prior, behaviors=SPACE.behaviors)
        found = learned.empirical_risk, learned.true_risk, learned.total, learned.selection
        expected = [q @ empirical, q @ true, split.total, split.selection]
        assert [each[row] for each in found] == pytest.approx(expected, abs=1e-12)
        assert empirical[q.argmax()] == pytest.approx(empirical.min())


def test_the_blur_is_a_gaussian_around_the_best_fit():
    sample, weights = SMALL.sample(30, seed=1), SPACE.configurations
    center = weights[posterior_of(SMALL, Learner("point"), sample).argmax()]
    bell = np.exp(-((weights - center) ** 2).sum(axis=1) / (2 * 0.7**2))
    assert posterior_of(SMALL, Learner("blur", 0.7), sample) == pytest.approx(bell / bell.sum())


@each_learner
@pytest.mark.parametrize("n", [1, 10, 100, 10**6])
def test_honest_learners_keep_their_promise(learner, n):
    problem = perceptron_problem(4, 2, "majority", 0.3)
    learned = learn(problem, learner, problem.resamples(n, 1000, seed=0))
    for delta in (0.05, 0.5):
        classical, behavior_level = learned.certificates(delta)
        assert np.all(behavior_level <= classical + 1e-12)
        assert Claims(behavior_level, learned.true_risk).misses <= 1000 * delta


def test_the_coin_cheat_fails_as_often_as_the_binomial_says():
    claims = pac_bayes_bound(empirical_risk=np.arange(101) / 100, kl=0, n=100, delta=0.05)
    exact = 1 - binom.sf((claims < 0.5).sum() - 1, 100, 0.5) ** 1000
    assert exact == pytest.approx(0.185, abs=0.001)
    few, many = coin_contests([4, 1000], n=100, draws=2000, seed=0)
    assert many.cheat(0.05).misses / 2000 == pytest.approx(exact, abs=0.035)
    assert few.cheat(0.05).misses < 20
    assert many.classical(0.05).misses < 10
    assert many.symmetrized(0.05).misses == 0
    (alone,) = coin_contests([1000], n=100, draws=2000, seed=0)
    assert np.array_equal(alone.best_empirical, many.best_empirical)


def test_the_perceptron_cheat_fails_on_tiny_samples_only():
    problem = perceptron_problem(4, 2, "majority", 0.3)
    tiny, large = (perceptron_contest(problem, n=n, draws=1000, seed=0) for n in (10, 1000))
    assert tiny.cheat(0.05).misses > 100
    assert large.cheat(0.05).misses < 50
    assert max(tiny.classical(0.05).misses, tiny.symmetrized(0.05).misses) < 50
    space = perceptron_space(inputs=4, max_weight=2)
    empirical, true = plain_risks(problem, problem.resamples(10, 1000, seed=0)[0], space)
    assert tiny.average_empirical[0] == pytest.approx(empirical.mean())
    assert tiny.average_true[0] == pytest.approx(true.mean())


def test_tallies_and_histograms_keep_every_sample_and_every_miss():
    claims = Claims(np.array([0.3, 0.3, 0.5, 0.499999, 0.9]), np.full(5, 0.5))
    outcomes, counts = claims.tallied()
    assert (outcomes.certificate.tolist(), counts.tolist()) == (
        [0.3, 0.499999, 0.5, 0.9],
        [2, 1, 1, 1],
    )
    centers, (shares,) = margin_histograms([claims])
    assert (claims.misses, shares[centers < 0].sum(), shares.sum()) == pytest.approx((3, 0.6, 1))


@pytest.mark.parametrize("size", [(2, 1), (3, 2), (4, 1)])
def test_merges_are_nested_and_keep_within_their_distance(size):
    models = perceptron_problem(*size, "or", 0).models
    cuts = merged_behaviors(models)
    apart = (models.answers[:, None] != models.answers).sum(axis=2)
    together = [cut.fiber_of[:, None] == cut.fiber_of for cut in cuts]
    assert all(apart[same].max() <= distance for distance, same in enumerate(together))
    assert all(coarse[fine].all() for fine, coarse in pairwise(together))
    assert len(models.answers) == len(cuts[0].labels) > len(cuts[1].labels)
    assert len(cuts[-1].labels) == 1


@each_learner
def test_a_merged_certificate_uses_the_symmetrized_posterior_s_own_risk(learner):
    sample, models = SMALL.sample(10, seed=2), SMALL.models
    merged = merged_outcomes(SMALL, learner, sample, merged_behaviors(models))
    q = posterior_of(SMALL, learner, sample)
    empirical, true = plain_risks(SMALL, sample)
    for row, cut in enumerate(merged_behaviors(models)):
        labels = cut.fiber_of[models.partition.fiber_of]
        star = decompose(posterior=q, prior=models.prior, behaviors=labels).symmetrized
        found = [merged.empirical_risk[row], merged.true_risk[row], merged.selection[row]]
        assert found == pytest.approx([star @ empirical, star @ true, entropy(star, models.prior)])
    assert np.diff(merged.selection).max() <= 1e-12


@each_learner
def test_slack_is_the_divergence_to_the_gibbs_posterior(learner):
    sample = SMALL.sample(40, seed=5)
    standing, q = standing_of(SMALL, learner, sample), posterior_of(SMALL, learner, sample)
    tilted = np.exp(-12 * plain_risks(SMALL, sample)[0])
    slack = standing.slack(12, objective_floor(SMALL, sample, 12))
    assert slack == pytest.approx(entropy(q, tilted), abs=1e-12)
    assert (standing.realization < 1e-20) == (learner.kind == "gibbs")


def test_a_point_mass_pays_log_n_or_its_fiber_s_share():
    sample, behaviors = SMALL.sample(5, seed=5), SPACE.behaviors
    point = standing_of(SMALL, Learner("point"), sample)
    copies = behaviors.count(behaviors[posterior_of(SMALL, Learner("point"), sample).argmax()])
    assert (point.total, point.selection) == pytest.approx((math.log(625), math.log(625 / copies)))


@pytest.mark.parametrize("strength", [0.1, 3, 30, 10_000])
def test_the_majority_vote(strength):
    sample, space = SMALL.sample(20, seed=7), SPACE
    learner = Learner("gibbs", inverse_temperature=strength)
    votes = posterior_of(SMALL, learner, sample) @ space.outputs > 0.5 + 1e-12
    standing = standing_of(SMALL, learner, sample)
    wrong = np.mean(votes != (space.inputs.sum(axis=1) >= 2))
    assert standing.vote_risk == pytest.approx(0.2 + 0.6 * wrong)
    assert standing.vote_risk <= 2 * standing.true_risk


@pytest.mark.parametrize("square_root", [False, True])
@pytest.mark.parametrize("risk", [0, 0.1])
def test_the_pictured_curve_meets_each_budget_at_its_bound(risk, square_root):
    certificate = Certificate(risk, 9, 4, n=100, delta=0.05, square_root=square_root)
    curve = dict(zip(*certificate.inversion(ceiling=20), strict=True))
    confidence = float(mpmath.log(400))
    assert curve[certificate.behavior_level] == pytest.approx(4 + confidence)
    assert curve[certificate.classical] == pytest.approx(9 + confidence)
    assert curve[risk] == 0
    assert max(curve.values()) >= 20
