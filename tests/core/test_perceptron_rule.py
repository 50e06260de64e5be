import itertools
import math
import random
from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy.stats import spearmanr

from zviz import perceptron_space
from zviz.core.finite.training import (
    LabelledInput,
    PerceptronRule,
    arrivals_correlation,
    distinct_sample,
    mass_across_fibers,
    rank_correlation,
)

each_seed = pytest.mark.parametrize("seed", range(24))


class PlainRule:
    """One start and one example at a time, without numpy."""

    def __init__(self, inputs, reach, sample):
        self.points = [(*point, 1) for point in itertools.product([0, 1], repeat=inputs)]
        self.starts = list(itertools.product(range(-reach, reach + 1), repeat=inputs + 1))
        self.reach, self.sample = reach, sample
        self.table = cache(self._table)

    def _table(self, weights):
        return tuple(sum(w * x for w, x in zip(weights, p, strict=True)) > 0 for p in self.points)

    def mistakes(self, weights):
        return sum(self.table(weights)[row] != label for row, label in self.sample)

    def train(self, weights, passes):
        for row, label in self.sample * passes:
            if self.table(weights)[row] != label:
                pairs = zip(weights, self.points[row], strict=True)
                moved = (w + (2 * label - 1) * x for w, x in pairs)
                weights = tuple(max(-self.reach, min(self.reach, w)) for w in moved)
        return weights

    def ends(self, passes):
        return [self.train(start, passes) for start in self.starts]

    def cycles(self, weights):
        seen = set()
        while weights not in seen:
            seen.add(weights)
            weights = self.train(weights, 1)
        return self.mistakes(weights) > 0


def random_rules(seed):
    """Any labels, so that some samples cannot be fitted."""
    rng = random.Random(seed)
    inputs, reach = rng.choice([(1, 3), (2, 1), (2, 2), (3, 1), (4, 1)])
    rows = rng.sample(range(2**inputs), rng.randint(1, min(2**inputs, 7)))
    sample = [LabelledInput(row, rng.random() < 0.5) for row in rows]
    space = perceptron_space(inputs=inputs, max_weight=reach)
    return PerceptronRule(space, sample), PlainRule(inputs, reach, sample)


def spearman(first, second):
    if min(len(set(first)), len(set(second))) < 2:
        return None
    return pytest.approx(spearmanr(first, second).statistic, abs=1e-12)


@each_seed
def test_every_start_ends_where_a_plain_loop_takes_it(seed):
    rule, plain = random_rules(seed)
    for passes in (0, 1, 2, 7):
        ends = rule.space.configurations[rule.ends(passes)]
        assert list(map(tuple, ends.tolist())) == plain.ends(passes)
    assert rule.cycling_share == sum(map(plain.cycles, plain.starts)) / len(plain.starts)


@each_seed
def test_the_numbers_agree_with_plain_counting(seed):
    (rule, plain), passes = random_rules(seed), 1 + seed % 3
    ends, trained, size = plain.ends(passes), rule.after(passes), len(plain.starts)
    sizes, counts = Counter(map(plain.table, plain.starts)), Counter(map(plain.table, ends))
    selection = sum(count / size * math.log(count / sizes[k]) for k, count in counts.items())
    total = sum(count / size * math.log(count) for count in Counter(ends).values())
    split = trained.split
    expected = pytest.approx((total, selection, total - selection), abs=1e-12)
    assert (split.total, split.selection, split.realization) == expected

    mistakes = Counter(map(plain.mistakes, ends))
    shares = [mistakes[count] / size for count in range(len(plain.sample) + 1)]
    assert (trained.mass_by_mistakes.tolist(), trained.fitting_share) == (shares, shares[0])

    fitting = list({plain.table(start) for start in plain.starts if not plain.mistakes(start)})
    before, after = [sizes[k] for k in fitting], [counts[k] for k in fitting]
    assert trained.size_correlation == spearman(before, after)
    arrivals = [counts[k] - sizes[k] for k in fitting]
    assert arrivals_correlation(rule, passes) == spearman(before, arrivals)
    reached = [sizes[plain.table(end)] for end in ends if not plain.mistakes(end)]
    mean = pytest.approx(sum(reached) / len(reached)) if reached else None
    assert trained.mean_fiber_size == mean

    moved = (counts - sizes).total() / size
    assert mass_across_fibers(trained, rule.after(0)) == pytest.approx(moved, abs=1e-12)


@each_seed
def test_passes_only_gather_mass_and_a_start_that_fits_stays(seed):
    rule, _ = random_rules(seed)
    stages = [rule.after(passes) for passes in range(12)]
    assert stages[0].split.total == 0
    for earlier, later in itertools.pairwise(stages):
        assert later.split.total >= earlier.split.total - 1e-12
        assert (later.fitting_counts >= earlier.fitting_counts).all()
        assert later.fitting_share <= 1 - rule.cycling_share + 1e-12
        assert later.ends[rule.fits].tolist() == np.flatnonzero(rule.fits).tolist()


@each_seed
def test_keeping_the_starts_that_fit_costs_selection_only(seed):
    rule, plain = random_rules(seed)
    share = sum(not plain.mistakes(start) for start in plain.starts) / len(plain.starts)
    if share:
        split = rule.kept.split
        expected = pytest.approx((-math.log(share), 0), abs=1e-12)
        assert (split.selection, split.realization) == expected
        assert rule.kept.fitting_counts.tolist() == rule.fitting_sizes.tolist()
    else:
        assert (rule.kept, rule.cycling_share) == (None, 1)


def test_nothing_fits_xor():
    sample = [LabelledInput(row, row in (1, 2)) for row in range(4)]
    rule = PerceptronRule(perceptron_space(inputs=2, max_weight=2), sample)
    trained = rule.after(128)
    assert (rule.kept, trained.size_correlation, trained.mean_fiber_size) == (None, None, None)
    assert (trained.fitting_share, rule.cycling_share) == (0, 1)
    assert 0 < trained.split.total <= math.log(125)


@each_seed
def test_rank_correlation_with_ties(seed):
    first, second = np.random.default_rng(seed).integers(0, 4, (2, seed))
    assert rank_correlation(first, second) == spearman(first.tolist(), second.tolist())


def test_a_sample_grows_and_a_flip_changes_its_first_label_only():
    labels = np.arange(16) % 3 == 0
    whole = distinct_sample(labels, size=16, seed=5)
    assert sorted(whole) == list(enumerate(labels.tolist()))
    assert distinct_sample(labels, size=6, seed=5) == whole[:6]
    flipped = distinct_sample(labels, size=16, seed=5, flip_first=True)
    assert flipped == [(whole[0].row, not whole[0].label), *whole[1:]]
