"""Rules and tables as learning problems, against plain loops over their configurations."""

import math
from itertools import pairwise, product

import numpy as np
import pytest
from scipy.stats import entropy

from zviz import decompose
from zviz.core.bounds.learners import Learner, learn, posterior_of
from zviz.core.bounds.merging import distances_up_to, merged_behaviors, merged_outcomes
from zviz.core.bounds.models import Models
from zviz.core.bounds.problem import Problem
from zviz.core.bounds.tradeoff import objective_floor, standing_of
from zviz.space.rule import Rule
from zviz.space.rule_problem import obstacle, problem_or_obstacle

GIBBS = Learner("gibbs", inverse_temperature=9)
BOXES = {"parameters": "t in 0..6, a in 0..3", "inputs": "x in 0..5", "behavior": "x >= t"}


def from_a_rule():
    """The prior is 0 at a = 0, and on the whole fiber that fits best."""
    rule = Rule(**BOXES, target="x >= 4", prior="a * (t != 4) * (t + 1)")
    weights = {(t, a): a * (t != 4) * (t + 1) for t, a in product(range(7), range(4))}
    allowed = [(t, weight) for (t, _), weight in weights.items() if weight]
    prior = np.array([weight for _, weight in allowed]) / sum(weights.values())
    found, outputs = problem_or_obstacle(rule), [[x >= t for x in range(6)] for t, _ in allowed]
    return Problem(found.models, found.labels, 0.2), prior, outputs, [x >= 4 for x in range(6)]


def from_a_table():
    rng = np.random.default_rng(1)
    outputs, labels = (rng.random((6, 40)) < 0.5)[[0, 1, 1, 2, 3, 4, 1, 5, 0]], rng.random(40) < 0.5
    return Problem(Models.listed(outputs), labels), np.full(9, 1 / 9), outputs.tolist(), labels


each_source = pytest.mark.parametrize("source", [from_a_rule, from_a_table])
each_learner = pytest.mark.parametrize("learner", [Learner("point"), GIBBS], ids=["point", "gibbs"])


def plain_risks(outputs, labels, noise, sample):
    examples = [(x, y) for (y, x), count in np.ndenumerate(sample) for _ in range(count)]
    empirical = [np.mean([answers[x] != y for x, y in examples]) for answers in outputs]
    true = [
        np.mean([noise if answer == labels[x] else 1 - noise for x, answer in enumerate(answers)])
        for answers in outputs
    ]
    return np.array(empirical), np.array(true)


def plain_posterior(learner, prior, outputs, empirical):
    if learner.kind == "gibbs":
        return prior * np.exp(-9 * empirical) / (prior @ np.exp(-9 * empirical))

    def rank(at):
        mass = sum(p for p, other in zip(prior, outputs, strict=True) if other == outputs[at])
        return empirical[at], -mass, -prior[at]

    return np.eye(len(prior))[min(range(len(prior)), key=rank)]


@each_source
@each_learner
def test_learners_agree_with_plain_loops(source, learner):
    problem, prior, outputs, labels = source()
    samples = problem.resamples(6, 60, seed=0)
    learned = learn(problem, learner, samples)
    for row, sample in enumerate(samples):
        empirical, true = plain_risks(outputs, labels, problem.noise, sample)
        q = plain_posterior(learner, prior, outputs, empirical)
        split = decompose(posterior=q, prior=prior, behaviors=outputs)
        expected = pytest.approx([q @ empirical, q @ true, split.total, split.selection], abs=1e-12)
        standing, parts = standing_of(problem, learner, sample), vars(learned)
        names = "empirical_risk", "true_risk", "total", "selection"
        assert [parts[name][row] for name in names] == expected
        assert [getattr(standing, name) for name in names] == expected
        slack = standing.slack(9, objective_floor(problem, sample, 9))
        assert slack == pytest.approx(entropy(q, prior * np.exp(-9 * empirical)), abs=1e-12)


@each_source
@each_learner
def test_merging_agrees_with_plain_loops(source, learner):
    problem, prior, outputs, labels = source()
    sample, cuts = problem.sample(10, seed=2), merged_behaviors(problem.models)
    merged = merged_outcomes(problem, learner, sample, cuts)
    empirical, true = plain_risks(outputs, labels, problem.noise, sample)
    q = plain_posterior(learner, prior, outputs, empirical)
    apart = (np.array(outputs)[:, None] != outputs).sum(axis=2)
    for row, (cut, distance) in enumerate(zip(cuts, distances_up_to(len(labels)), strict=True)):
        groups = cut.fiber_of[problem.models.partition.fiber_of]
        assert apart[groups[:, None] == groups].max() <= distance
        star = decompose(posterior=q, prior=prior, behaviors=groups).symmetrized
        found = [merged.empirical_risk[row], merged.true_risk[row], merged.selection[row]]
        assert found == pytest.approx([star @ empirical, star @ true, entropy(star, prior)])
    assert len(cuts[-1].labels) == 1


@pytest.mark.parametrize("inputs", [1, 16, 32, 33, 100, 1999, 2000])
def test_the_tree_is_cut_at_few_distances_from_none_to_all(inputs):
    distances = distances_up_to(inputs)
    assert (distances[0], distances[-1]) == (0, inputs)
    assert all(low < high for low, high in pairwise(distances))
    assert min(inputs, 14) < len(distances) <= 33


def test_a_tables_samples_hold_only_its_own_rows():
    labels = np.random.default_rng(0).random(1999) < 0.5
    problem = Problem(Models.listed(labels[None]), labels)
    counts = problem.sample(10**9, seed=0) + problem.resamples(10**9, 20, seed=0).sum(axis=0)
    assert ((counts > 0) == [~labels, labels]).all()


def test_answers_that_are_taken_in_blocks_add_up():
    rng = np.random.default_rng(0)
    answers, masses = rng.random((700, 2000)) < 0.5, rng.dirichlet(np.ones(700))
    models, sample = Models.listed(answers), rng.integers(0, 9, (2, 2000))
    assert models.votes(masses) == pytest.approx(masses @ answers)
    assert (models.mistakes(sample) == answers @ sample[0] + ~answers @ sample[1]).all()


def test_a_tiny_prior_on_the_best_fit_is_paid_in_full():
    problem = problem_or_obstacle(Rule(**BOXES, target="x >= 4", prior="exp(-700 * (t == 4))"))
    sample, cost = problem.sample(10**9, seed=0), 700 + math.log(6)
    for learner in (Learner("point"), Learner("gibbs", inverse_temperature=10_000)):
        learned = learn(problem, learner, sample[None])
        assert (learned.true_risk[0], learned.selection[0]) == pytest.approx((0, cost))
        assert posterior_of(problem, learner, sample)[16:20].sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("boxes", "cause"),
    [
        ({"inputs": "", "behavior": "t > 2", "target": ""}, "needs inputs"),
        ({"target": ""}, "needs a target"),
        ({"behavior": "x + t"}, "yes/no predictions"),
        ({"target": "x"}, "yes/no target"),
        ({"inputs": "x in 0..2000"}, "up to 2,000 inputs, and this rule has 2,001"),
        ({"behavior": "x / t > 1"}, "zero"),
        (
            {"parameters": "t in 0..20000", "inputs": "x in 0..14", "behavior": "floor(t/2^x) % 2"},
            "up to 20,000 behaviors, and this rule has 20,001",
        ),
    ],
)
def test_an_obstacle_is_named(boxes, cause):
    assert cause in obstacle(Rule(**{**BOXES, "target": "x >= 4", **boxes}))
