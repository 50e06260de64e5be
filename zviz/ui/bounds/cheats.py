"""Break it: a lumped map, or a prior chosen after seeing the sample."""

from functools import lru_cache

import numpy as np

from zviz.charts.misses import margin_chart, miss_rate_chart
from zviz.core.cheats import Contest, coin_contests, perceptron_contest
from zviz.core.claims import Claims, margin_histograms
from zviz.core.problem import Problem
from zviz.settings.bounds import MAX_DRAWS, BoundsSettings
from zviz.text import fixed
from zviz.ui import live, prose
from zviz.ui.bounds.panel import BoundsPage, beside_picture
from zviz.ui.wording import bound_readout, certified, counted, misses_readout, percent

_COINS = (1, 2, 4, 10, 20, 50, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000, 3000)
_SIZES = (3, 5, 7, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 200, 500, 1000)


@lru_cache(maxsize=8)
def _coin_contests(sizes: tuple[int, ...], n: int, seed: int) -> list[Contest]:
    return coin_contests(sizes, n=n, draws=MAX_DRAWS, seed=seed)


@lru_cache(maxsize=128)
def _perceptron_contest(noise: float, n: int, seed: int) -> Contest:
    return perceptron_contest(Problem(4, 2, "majority", noise), n=n, draws=MAX_DRAWS, seed=seed)


def show(page: BoundsPage) -> None:
    with beside_picture(page):
        live.show(page, "break", [sweep(page.settings)])
    prose.section("Why it breaks")
    prose.notes(notes(page.settings))


def sweep(settings: BoundsSettings) -> live.Sweep:
    if settings.classifiers == "coins":
        field, label, axis = "coins", "Classifiers that each guess by a coin", "classifiers"
        values = live.stops(_COINS, settings.coins)
        contests = _coin_contests(tuple(values), settings.cheat_n, settings.seed)
    else:
        field, label, axis = "cheat_n", "Examples in each sample, n", "examples, n"
        values = live.stops(_SIZES, settings.cheat_n)
        contests = [_perceptron_contest(settings.cheat_noise, n, settings.seed) for n in values]

    lumped, delta = settings.cheat == "map", settings.delta
    cheats = [each.cheat(delta) for each in contests]
    valid = [each.symmetrized(delta) if lumped else each.classical(delta) for each in contests]
    rates = np.array([[each.misses for each in runs] for runs in (cheats, valid)]) / MAX_DRAWS
    centers, shares = margin_histograms([*cheats, *valid])

    def frame(stop: int) -> live.Frame:
        own = shares[stop], shares[len(values) + stop]
        figures = [
            margin_chart(centers, *own, lumped=lumped, tallest=shares.max()),
            miss_rate_chart(axis, values, rates, lumped=lumped, delta=delta, at=values[stop]),
        ]
        return live.Frame(
            figures,
            _sentence(settings, contests[stop], cheats[stop], valid[stop]),
            _readouts(settings, cheats[stop], valid[stop]),
        )

    frames = list(map(frame, range(len(values))))
    return live.Sweep(field, label, values, [f"{value:,}" for value in values], frames)


def _readouts(settings: BoundsSettings, cheat: Claims, valid: Claims) -> list[live.Readout]:
    honest = (
        bound_readout("behavior-bound", "median certificate for Q★", valid.median, "selection")
        if settings.cheat == "map"
        else bound_readout("classical-bound", "median valid certificate", valid.median)
    )
    return [
        misses_readout("cheat-misses", "the cheat misses", cheat.misses, MAX_DRAWS, settings.delta),
        bound_readout("cheat-bound", "the cheat's median claim", cheat.median),
        misses_readout(
            "valid-misses", "the valid bound misses", valid.misses, MAX_DRAWS, settings.delta
        ),
        honest,
    ]


def _sentence(settings: BoundsSettings, contest: Contest, cheat: Claims, valid: Claims) -> str:
    if contest.size == 1:
        return "With one classifier there is nothing to choose, so a cost of 0 is no cheat."
    rate, allowed = percent(cheat.misses / MAX_DRAWS), percent(settings.delta)
    verdict = (
        f"The claim misses on {rate} of samples, and δ allows {allowed}."
        if cheat.misses > settings.delta * MAX_DRAWS
        else f"The guarantee is void, but happens to hold: {rate} miss, and δ allows {allowed}."
    )
    kind = "coin" if settings.classifiers == "coins" else "perceptron"
    best = f"Q is the best of {counted(contest.size, kind)}"
    if settings.cheat == "prior":
        return (
            f"{best}, and the prior is then moved onto it, so the KL is 0. {verdict} The "
            f"uniform prior, fixed in advance, charges {fixed(np.log(contest.size))} nats."
        )
    return (
        f"{best}, all in one fiber, so selection is 0. {verdict} The {kind}s disagree, so the "
        f"behavior-level bound does not cover Q. It covers Q★, a random {kind}, typically at "
        f"{certified(valid.median)}."
    )


def notes(settings: BoundsSettings) -> list[prose.Note]:
    room = "The bound may have enough room to absorb a cheat"
    if settings.classifiers == "coins":
        room += ", above all with few coins to pick from."
    else:
        flipped = f"{percent(settings.cheat_noise)} of" if settings.cheat_noise else "no"
        room += (
            ", above all on a large sample. These perceptrons have weights up to 2, and learn the "
            f"majority of 4 bits with {flipped} labels flipped."
        )
    luck = prose.Note(
        "Void is not the same as wrong", f"{room} A cheat that holds is luck, and no guarantee."
    )
    why = (_LUMPED[settings.classifiers], _STAR) if settings.cheat == "map" else _LATE_PRIOR
    return [*why, luck]


_AGREEMENT = "The behavior-level bound covers Q only if a fiber's members agree on every input."
_LUMPED = {
    "coins": prose.Note(
        "Equal true risks are not enough",
        "Every coin has a true risk of exactly 1/2, yet on a sample it can look better by luck. "
        f"{_AGREEMENT}",
    ),
    "perceptrons": prose.Note(
        "One name is not one behavior",
        "The perceptrons give different answers, so the best fit to a sample can look better "
        f"than it is. {_AGREEMENT}",
    ),
}
_STAR = prose.Note(
    "What stays valid",
    "Theorem 3 is Theorem 2 applied to Q★. Under any map, even one chosen after seeing the "
    "sample, Q★ has a valid certificate. It must use Q★'s own empirical risk, which gives "
    "up the lucky fit.",
    tone="selection",
)
_LATE_PRIOR = (
    prose.Note(
        "The prior may not see the sample",
        "Among many classifiers, some look good on a sample by luck. The KL is the charge for "
        "searching among them, and a prior that is moved onto the winner hides the search.",
    ),
    prose.Note(
        "What stays valid",
        "Any prior that is fixed before the sample is drawn. The uniform one charges the log of "
        "the number of classifiers for picking one, which pays for the luck.",
    ),
)
