"""What the settings of the view on large fibers stand for: a sample, and the rule run on it."""

from functools import cache, lru_cache

from zviz.core.bounds.problem import TARGETS
from zviz.core.finite.spaces import BooleanSpace, perceptron_space
from zviz.core.finite.training import PerceptronRule, distinct_sample
from zviz.topics.symmetry.settings import PERCEPTRON_INPUTS, SymmetrySettings

MAX_WEIGHT = 3


@cache
def perceptrons() -> BooleanSpace:
    return perceptron_space(inputs=PERCEPTRON_INPUTS, max_weight=MAX_WEIGHT)


def rule_of(now: SymmetrySettings) -> PerceptronRule:
    return _rule(now.target, now.examples, now.seed, now.label_flipped)


def rule_without_flip(now: SymmetrySettings) -> PerceptronRule:
    return _rule(now.target, now.examples, now.seed, False)


@lru_cache(maxsize=16)
def _rule(target: str, examples: int, seed: int, label_flipped: bool) -> PerceptronRule:
    labels = TARGETS[target](perceptrons().inputs)
    sample = distinct_sample(labels, size=examples, seed=seed, flip_first=label_flipped)
    return PerceptronRule(perceptrons(), sample)
