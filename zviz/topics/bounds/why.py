"""Why certify: a best fit is partly luck, and the luck grows with the number of rules."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from zviz.core.bounds.luck import (
    BOUNDARY,
    NOISE,
    THRESHOLDS,
    BestFit,
    LineSample,
    average_best_fit,
)
from zviz.kit.page.controls import Button, Control, Remark, Toggle
from zviz.kit.page.prose import Note
from zviz.kit.views.colors import DANGER, GREEN, INK, MUTED, VIOLET, soft
from zviz.kit.views.marks import Axis, Chart, Dots, Label, Line, between, cursor, dot, log_axis
from zviz.kit.views.view import Frame, Slider, View
from zviz.kit.views.wording import (
    bound_readout,
    certified,
    counted,
    is_vacuous,
    number_readout,
    percent,
)
from zviz.text import fixed
from zviz.topics.bounds.settings import MAX_POINTS, MAX_RULES, MAX_SEED, BoundsSettings

_DELTA = 0.05
_HOURS = 10  # the line runs from 0 to 1
_PRICED_N = 30  # with fewer examples, the certificate levels off before the last notch
_SIZE = Slider(
    "line_n",
    "Students in the sample",
    (10, 12, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, MAX_POINTS),
    plays=True,
)
_RULES = Slider(
    "rule_count",
    "Rules to choose from, N",
    (*(step * 10**power for power in range(4) for step in (1, 2, 3, 5)), MAX_RULES),
    plays=True,
)
_GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples scatter evenly
_NEW_SAMPLE = Button(
    "New sample",
    lambda now: replace(now, line_seed=(now.line_seed + 1) % (MAX_SEED + 1)),
    "resample",
)


@lru_cache(maxsize=64)
def _fits_on_the_line(sizes: tuple[int, ...], seed: int) -> list[BestFit]:
    return [LineSample.drawn(n, seed).best_fit(_DELTA) for n in sizes]


@lru_cache(maxsize=16)
def _average_fits(counts: tuple[int, ...]) -> list[BestFit]:
    return [average_best_fit(rules, n=_PRICED_N, delta=_DELTA) for rules in counts]


def _sample_chart(sample: LineSample) -> Chart:
    threshold, places, yes = sample.best_threshold(), sample.places, sample.labels
    wrong, size = sample.mistaken(threshold), max(4, 18 * min(1, 15 / places.size) ** 0.35)
    # A crowd spreads up and down, so that its points stay apart.
    scatter = (np.arange(places.size) * _GOLDEN % 1 - 0.5) * min(0.7, places.size / 100)
    heights = yes + scatter
    # A mistake gets only its cross, which would merge with a dot beneath it.
    passed, failed = yes & ~wrong, ~yes & ~wrong
    moving = [
        between([threshold, 1.03], -0.5, 1.75, soft(VIOLET)),
        Line([threshold] * 2, [-0.5, 1.5], INK, "the rule"),
        Label(threshold, 1.62, text="fail ← it predicts → pass", side="center", bold=True),
        Dots(places[passed], heights[passed], VIOLET, symbol="diamond", sizes=size),
        Dots(places[failed], heights[failed], MUTED, sizes=size),
        Dots(places[wrong], heights[wrong], DANGER, "its mistakes", "x", size),
    ]
    x = Axis(
        "hours studied", (-0.03, 1.03), ticks={h / _HOURS: str(h) for h in (0, 5, 10)}, grid=False
    )
    y = Axis("result", (-0.5, 1.75), ticks={0: "fail", 1: "pass"})
    return Chart("The sample, and the rule that fits it best", x, y, moving=moving)


def _errors_chart(
    title: str, slid: str, notches: tuple[int, ...], fits: list[BestFit], at: int
) -> Chart:
    rows = [(each.certificate, each.true_risk, each.empirical_risk) for each in fits]
    certificates, true, empirical = np.transpose(rows)
    curves = [
        Line(notches, certificates, INK, "certificate", "dash"),
        Line(notches, true, GREEN, "on new students"),
        Line(notches, empirical, MUTED, "on the sample", "dot"),
        between(notches, empirical, true, soft(GREEN), name="luck"),
    ]
    now = zip(rows[notches.index(at)], (INK, GREEN, MUTED), strict=True)
    moving = [cursor(at), *(dot(at, error, color) for error, color in now)]
    x, y = (
        log_axis(slid, notches[0], notches[-1]),
        Axis("error rate", (0, 1.1 * max(map(max, rows)))),
    )
    return Chart(title, x, y, curves, moving)


def _line_frame(now: BoundsSettings) -> Frame:
    n, sizes = now.line_n, _SIZE.notches(now)
    fits = _fits_on_the_line(sizes, now.line_seed)
    fit = fits[sizes.index(n)]
    charts = [
        _sample_chart(LineSample.drawn(n, now.line_seed)),
        _errors_chart("How often the best rule is wrong", "students in the sample", sizes, fits, n),
    ]
    readouts = [
        number_readout("empirical-risk", "error rate on the sample", fit.empirical_risk),
        number_readout("true-risk", "error rate on new students", fit.true_risk),
        bound_readout("classical-bound", "certificate", fit.certificate),
    ]
    return Frame(charts, _line_sentence(fit, n), readouts)


def _line_sentence(fit: BestFit, n: int) -> str:
    if fixed(fit.true_risk) == fixed(fit.empirical_risk):
        compared = "about as well"
    else:
        compared = (
            "worse, because a part of its fit was luck" if fit.luck > 0 else "better, this time"
        )
    if is_vacuous(fit.certificate):
        promise = "So small a sample guarantees nothing."
    else:
        promise = (
            "From the sample alone, the certificate guarantees an error rate of at most "
            f"{certified(fit.certificate)}"
        )
        promise += ", but this is one of the rare samples where it misses." if _fails(fit) else "."
    return (
        f"The best rule gets {round(fit.empirical_risk * n):,} of the {counted(n, 'student')} in "
        f"the sample wrong. On new students it does {compared}. {promise}"
    )


def _fails(fit: BestFit) -> bool:
    return fit.true_risk > fit.certificate


def _priced_frame(now: BoundsSettings) -> Frame:
    rules, counts = now.rule_count, _RULES.notches(now)
    fits = _average_fits(counts)
    fit, alone = fits[counts.index(rules)], fits[0]
    title = "How often the best of N rules is wrong, on average"
    chart = _errors_chart(title, "rules to choose from, N", counts, fits, rules)
    readouts = [
        number_readout("total", "KL = log N, in nats", math.log(rules)),
        number_readout("luck", "luck: the extra errors on new students", fit.luck),
        bound_readout("classical-bound", "certificate", fit.certificate),
    ]
    sentence = (
        f"On average, the best of {rules:,} rules has an error rate of "
        f"{fixed(fit.empirical_risk)} on the sample, but {fixed(fit.true_risk)} on new students, "
        "because a guesser can win by luck. The certificate allows for that: it rises from "
        f"{certified(alone.certificate)} for one rule to {certified(fit.certificate)}."
        if rules > 1
        else (
            "With one rule there is no search, and the KL is 0. On average, the rule is wrong "
            "as often on the sample as on new students. The certificate still allows for a "
            f"misleading sample, so it is {certified(fit.certificate)}."
        )
    )
    return Frame([chart], sentence, readouts)


def _lead(now: BoundsSettings) -> str:
    if now.priced:
        return (
            "The more rules we try, the likelier it is that one fits the sample by luck. Picking "
            "one of N rules has a KL divergence of log N, and a larger KL gives a weaker "
            "guarantee."
        )
    return (
        "We predict who passes an exam from the hours they studied. The rule that fits last "
        "year's students best may do worse on new ones. A certificate limits its error rate on "
        "them."
    )


def _controls(now: BoundsSettings) -> list[Control]:
    switch = Toggle("priced", "Vary the number of rules")
    if now.priced:
        setting = (
            f"One rule is good: it is wrong about {percent(NOISE)} of new students. The others "
            f"guess by flipping a coin. We keep the one that best fits a sample of {_PRICED_N} "
            "students."
        )
        return [switch, Remark(setting)]
    setting = (
        f"We made these students up: they pass from {_HOURS * BOUNDARY:g} hours on, except for a "
        f"random {percent(NOISE)}. That is how we know the error rate on new students. The rule "
        "and the certificate see only the sample."
    )
    return [_NEW_SAMPLE, switch, Remark(setting)]


_PROMISE = Note(
    "What a certificate promises",
    "A sample can mislead us, so no guarantee is certain. This one holds on at least "
    f"{percent(1 - _DELTA)} of all samples. It is cautious, because it has to work for any data.",
)
_LINE_NOTES = (
    Note(
        "The rules",
        f"We try {THRESHOLDS.size} cut-offs, at even steps, and all are fixed before the sample "
        "is drawn. If several fit equally well, we keep the middle one. Even the cut-off at "
        f"{_HOURS * BOUNDARY:g} hours is wrong about the exceptions.",
    ),
    _PROMISE,
    Note(
        "Other samples",
        "The opening sample was picked to show the luck clearly. Press New sample for others: "
        "the best rule usually looks better than it is, but not always.",
    ),
)
_PRICED_NOTES = (
    Note(
        "Why guessers",
        "Each guesser is wrong about half of all new students, and has its own luck on the "
        "sample. Rules that resemble each other share their luck, so luck grows more slowly "
        "among them. The certificate uses log N all the same.",
    ),
    _PROMISE,
    Note(
        "The averages",
        "The averages are exact: every possible sample counts by its chance. If the good rule "
        "ties with a guesser, we keep the good rule.",
    ),
)

VIEW = View[BoundsSettings](
    key="why",
    tab="Why",
    lead=_lead,
    sliders=lambda now: [_RULES if now.priced else _SIZE],
    controls=_controls,
    pictures=lambda now: ["errors"] if now.priced else ["sample", "errors"],
    frame=lambda now: _priced_frame(now) if now.priced else _line_frame(now),
    notes=lambda now: _PRICED_NOTES if now.priced else _LINE_NOTES,
    results=["thm2"],
)
