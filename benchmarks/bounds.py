"""kl inversion against a loop over brentq, and resampling against drawing every example.

Then every view of the largest rules and table that Bounds takes, against the perceptrons.
"""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.optimize import brentq

from benchmarks.report import median_seconds, peak_bytes, report
from zviz import work
from zviz.core.bounds.learners import LEARNERS, Learner, learn
from zviz.core.bounds.merging import MAX_MERGED
from zviz.core.bounds.pac_bayes import kl_inverse
from zviz.core.bounds.problem import perceptron_problem
from zviz.files.predictions import MAX_MODELS, MAX_ROWS, read_predictions
from zviz.kit.views.view import given
from zviz.space.rule import Rule
from zviz.space.rule_problem import obstacle
from zviz.topics.bounds import best, certificate, coverage, merging
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.bounds.subject import subject_of

DRAWS = 1000
TIMED_DRAWS = 10  # the baseline is too slow to run in full, so it is scaled up from this many
# Each has 10⁷ pairs of a configuration and an input, or all that merging takes.
RULES = {
    "200,000 configurations": ("t in 1..2000, a in 1..100", "x in 1..50", "t*x % 2003 > 1000", "a"),
    "20,000 behaviors, 500 inputs": ("t in 1..20000", "x in 1..500", "t*x % 20011 > 9999", ""),
    "5,000 behaviors, 2,000 inputs": ("t in 1..5000", "x in 1..2000", "t*x % 5003 > 2500", ""),
    "2,000 behaviors, 2,000 inputs": ("t in 1..2000", "x in 1..2000", "t*x % 2003 > 1000", ""),
}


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


def largest_table():
    cells = np.random.default_rng(0).choice(["cat", "dog"], (MAX_ROWS, MAX_MODELS + 1)).tolist()
    return "\n".join(map(",".join, [["label", *map("m{}".format, range(MAX_MODELS))], *cells]))


def swept(view, settings):
    """The first slider's frames and the notes, with no result at hand."""
    with work.working(work.Store(work.SHARED_BYTES), lambda share, text: None):
        for each in given(view.sliders, settings)[0].sweep(settings):
            view.frame(each)
        given(view.notes, settings)


def slowest(view, settings):
    """Seconds and megabytes, each with the learner that needs most."""
    runs = [
        partial(swept, view, replace(settings, learner=kind, n=10**6, merge_n=10**6))
        for kind in ("point", "gibbs")
    ]
    return max(median_seconds(run, repeats=1) for run in runs), max(map(peak_bytes, runs)) / 1e6


def own_problems():
    text = largest_table()

    def read():
        return read_predictions(text).reading({"column 1": "label"}).required()

    report("reading 2,000 rows of 999 models", median_seconds(read, repeats=3), 0, "s", "≤ 3 s")
    report("its peak", peak_bytes(read) / 1e6, 0, "MB")
    cases = {"2,000 rows of 999 models": BoundsSettings(source="table", table=read())}
    for name, (parameters, inputs, behavior, prior) in RULES.items():
        rule = Rule(
            parameters=parameters,
            inputs=inputs,
            behavior=behavior,
            target="x % 3 == 0",
            prior=prior,
        )
        cases[name] = BoundsSettings(rule=rule)
    views = [certificate.VIEW, coverage.VIEW, merging.VIEW, best.VIEW]
    usual = {view.key: slowest(view, BoundsSettings()) for view in views}
    for name, settings in cases.items():
        if settings.rule:
            seconds = median_seconds(partial(obstacle, settings.rule), repeats=1)
            report(f"{name}, computing the rule", seconds, 0, "s", "≤ 3 s")
            assert obstacle(settings.rule) is None
        mergeable = len(subject_of(settings).problem.models.answers) <= MAX_MERGED
        for view in (each for each in views if mergeable or each is not merging.VIEW):
            seconds, megabytes = slowest(view, settings)
            report(f"{name}, {view.key}", seconds, usual[view.key][0], "s", "≤ 3 s")
            report(f"{name}, {view.key}, peak", megabytes, usual[view.key][1], "MB")


def main():
    rng = np.random.default_rng(0)
    risks, budgets = rng.uniform(0.001, 0.5, 10**5), 10 ** rng.uniform(-4, 0, 10**5)
    ours = partial(kl_inverse, risk=risks, budget=budgets)
    theirs = partial(one_at_a_time, risks, budgets)
    assert np.allclose(ours(), theirs(), rtol=0, atol=1e-11)
    times = 1000 * median_seconds(ours), 1000 * median_seconds(theirs, repeats=3)
    report("inverting 100,000 bounds", *times, "ms", "≤ 0.05×")

    # The largest space, with labels that are pure noise, so that best fits seldom repeat.
    problem = perceptron_problem(4, 3, "parity", 0.5)
    for n in (10, 1000, 10**6):
        baseline = median_seconds(partial(draw_every_example, problem, n)) * DRAWS / TIMED_DRAWS
        for kind in LEARNERS:
            seconds = median_seconds(partial(resample, problem, Learner(kind, 0.5, 50), n))
            report(f"1,000 certified resamples, n = {n:,}, {kind}", seconds, baseline, "s", "≤ 1 s")
    own_problems()


if __name__ == "__main__":
    main()
