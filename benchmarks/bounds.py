"""kl inversion against a loop over brentq, and resampling against drawing every example."""

import math
from functools import partial

import numpy as np
from scipy.optimize import brentq

from benchmarks.report import median_seconds, report
from zviz.core.bounds.learners import LEARNERS, Learner, learn
from zviz.core.bounds.pac_bayes import kl_inverse
from zviz.core.bounds.problem import Problem

DRAWS = 1000
TIMED_DRAWS = 10  # the baseline is too slow to run in full, so it is scaled up from this many


def excess(upper, risk, budget):
    return risk * math.log(risk / upper) + (1 - risk) * math.log((1 - risk) / (1 - upper)) - budget


def one_at_a_time(risks, budgets):
    pairs = zip(risks.tolist(), budgets.tolist(), strict=True)
    return [brentq(excess, risk, 1 - 1e-15, (risk, budget), xtol=1e-12) for risk, budget in pairs]


def resample(problem, learner, n):
    return learn(problem, learner, problem.resamples(n, DRAWS, seed=0)).certificates(0.05)


def draw_every_example(problem, n):
    rng, chances = np.random.default_rng(0), problem.distribution.ravel()
    return [np.bincount(rng.choice(chances.size, n, p=chances)) for _ in range(TIMED_DRAWS)]


def main():
    rng = np.random.default_rng(0)
    risks, budgets = rng.uniform(0.001, 0.5, 10**5), 10 ** rng.uniform(-4, 0, 10**5)
    ours = partial(kl_inverse, risk=risks, budget=budgets)
    theirs = partial(one_at_a_time, risks, budgets)
    assert np.allclose(ours(), theirs(), rtol=0, atol=1e-11)
    times = 1000 * median_seconds(ours), 1000 * median_seconds(theirs, repeats=3)
    report("inverting 100,000 bounds", *times, "ms", "≤ 0.05×")

    # The largest space, with labels that are pure noise, so that best fits seldom repeat.
    problem = Problem(4, 3, "parity", 0.5)
    for n in (10, 1000, 10**6):
        baseline = median_seconds(partial(draw_every_example, problem, n)) * DRAWS / TIMED_DRAWS
        for kind in LEARNERS:
            seconds = median_seconds(partial(resample, problem, Learner(kind, 0.5, 50), n))
            report(f"1,000 certified resamples, n = {n:,}, {kind}", seconds, baseline, "s", "≤ 1 s")


if __name__ == "__main__":
    main()
