"""Break it: a lumped map, or a prior chosen after seeing the sample."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from zviz.core.bounds.cheats import Contest, coin_contests, perceptron_contest
from zviz.core.bounds.claims import Claims, margin_histograms
from zviz.core.bounds.problem import perceptron_problem
from zviz.core.checks import Floats
from zviz.kit.page.controls import Control, Menu, Number, Popover
from zviz.kit.page.prose import Note, Section
from zviz.kit.views.colors import DANGER, INK, MUTED, SELECTION, soft
from zviz.kit.views.marks import Axis, Bars, Chart, Line, cursor, log_axis
from zviz.kit.views.view import Frame, Readout, Slider, View
from zviz.kit.views.wording import bound_readout, certified, counted, misses_readout, percent
from zviz.text import fixed
from zviz.topics.bounds import controls
from zviz.topics.bounds.settings import MAX_DRAWS, BoundsSettings

_COINS = (1, 2, 4, 10, 20, 50, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000, 3000)
_SIZES = (3, 5, 7, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 200, 500, 1000)
_SLIDERS = {
    "coins": Slider("coins", "Rules that each guess by a coin", _COINS),
    "perceptrons": Slider("cheat_n", "Examples in each sample, n", _SIZES),
}


@lru_cache(maxsize=8)
def _contests(kind: str, notches: tuple[int, ...], given: float, seed: int) -> list[Contest]:
    """A contest for each notch. Coins are `given` their n, and perceptrons their noise."""
    if kind == "coins":
        return coin_contests(notches, n=int(given), draws=MAX_DRAWS, seed=seed)
    problem = perceptron_problem(4, 2, "majority", given)
    return [perceptron_contest(problem, n=n, draws=MAX_DRAWS, seed=seed) for n in notches]


@lru_cache(maxsize=16)
def _judged(
    contests: tuple[Contest, ...], lumped: bool, delta: float
) -> tuple[list[Claims], Floats, Floats]:
    """The cheat's claims in each contest and then the valid ones, and their histograms."""
    valid = (each.symmetrized(delta) if lumped else each.classical(delta) for each in contests)
    claims = [*(each.cheat(delta) for each in contests), *valid]
    return claims, *margin_histograms(claims)


def frame(now: BoundsSettings) -> Frame:
    coins, lumped, slider = (
        now.classifiers == "coins",
        now.cheat == "map",
        _SLIDERS[now.classifiers],
    )
    notches, value = slider.notches(now), getattr(now, slider.field)
    contests = _contests(
        now.classifiers, notches, now.cheat_n if coins else now.cheat_noise, now.seed
    )
    claims, centers, shares = _judged(tuple(contests), lumped, now.delta)
    cheat, valid = notches.index(value), notches.index(value) + len(notches)
    name, color = ("honest", SELECTION) if lumped else ("honest", INK)

    missed, width = centers < 0, centers[1] - centers[0]
    bars = [
        Bars(centers, shares[cheat] * missed, DANGER, "cheat misses", width=width),
        Bars(centers, shares[cheat] * ~missed, MUTED, "cheat holds", width=width),
        Bars(centers, shares[valid], soft(color), name, width=width, edge=color),
    ]
    margin = Axis("certificate − true risk", (centers[0], centers[-1]), zero=True)
    share = Axis("share of samples", (0, 1.05 * shares.max()), percent=True)

    rates = np.reshape([each.misses for each in claims], (2, -1)) / MAX_DRAWS
    highest = 1.15 * max(now.delta, rates.max(), 0.01)
    curves = [
        Line(notches, rates[0], DANGER, "the cheat"),
        Line(notches, rates[1], color, name, "dot"),
        Line([notches[0], notches[-1]], [now.delta] * 2, MUTED, "allowed", "dash"),
    ]
    slid = log_axis("rules" if coins else "examples, n", notches[0], notches[-1])
    rate = Axis("share of samples", (-0.02 * highest, highest), percent=True)
    charts = [
        Chart("How far each certificate is above the true risk", margin, share, moving=bars),
        Chart("How often the certificate misses", slid, rate, curves, [cursor(value)]),
    ]
    pair = claims[cheat], claims[valid]
    return Frame(charts, _sentence(now, contests[cheat], *pair), _readouts(now, *pair))


def _controls(now: BoundsSettings) -> list[Control]:
    def switched(old: BoundsSettings, kind: str) -> BoundsSettings:
        """Switch the kind of classifiers, with a sample size at which its cheat fails."""
        return replace(old, classifiers=kind, cheat_n=100 if kind == "coins" else 10)

    kinds = {"coins": "Coin flips", "perceptrons": "Perceptrons"}
    noise = Number("cheat_noise", "Share of labels flipped", 0.05)
    size_or_noise = controls.size("cheat_n") if now.classifiers == "coins" else noise
    return [
        controls.NEW_SAMPLE,
        Menu("cheat", "Cheat", {"map": "Lump into one fiber", "prior": "Pick the prior last"}),
        Menu("classifiers", "Rules", kinds, edit=switched),
        Popover("More", [size_or_noise, controls.DELTA], "stretch"),
    ]


def _readouts(settings: BoundsSettings, cheat: Claims, valid: Claims) -> list[Readout]:
    honest = (
        bound_readout("behavior-bound", "Q★'s typical certificate", valid.median, "selection")
        if settings.cheat == "map"
        else bound_readout("classical-bound", "the typical honest certificate", valid.median)
    )
    return [
        misses_readout(
            "cheat-misses",
            "samples where the cheat misses",
            cheat.misses,
            MAX_DRAWS,
            settings.delta,
        ),
        bound_readout("cheat-bound", "the cheat's typical certificate", cheat.median),
        misses_readout(
            "valid-misses",
            "samples where the honest one misses",
            valid.misses,
            MAX_DRAWS,
            settings.delta,
        ),
        honest,
    ]


def _sentence(settings: BoundsSettings, contest: Contest, cheat: Claims, valid: Claims) -> str:
    if contest.size == 1:
        return "With one rule there is nothing to choose, so a KL of 0 is no cheat."
    rate, allowed = percent(cheat.misses / MAX_DRAWS), percent(settings.delta)
    verdict = (
        f"The cheat misses on {rate} of samples, though only {allowed} are allowed."
        if cheat.misses > settings.delta * MAX_DRAWS
        else (
            f"Nothing guarantees it, but here only {rate} of samples miss, and {allowed} are "
            "allowed."
        )
    )
    kind = "coin" if settings.classifiers == "coins" else "perceptron"
    best = f"Q is the best of {counted(contest.size, kind)}"
    if settings.cheat == "prior":
        return (
            f"{best}. We then move the prior onto it, so the KL is 0. {verdict} With an even "
            f"prior that is fixed in advance, the KL is {fixed(np.log(contest.size))} nats."
        )
    return (
        f"{best}. We call them all one fiber, so selection is 0. {verdict} The {kind}s disagree, "
        f"so the bound holds only for Q★, which picks any {kind} and not the best. Its "
        f"certificate is typically {certified(valid.median)}."
    )


def notes(settings: BoundsSettings) -> list[Note]:
    slack = "The bound may have enough room to absorb a cheat"
    if settings.classifiers == "coins":
        slack += ", above all with few coins to pick from."
    else:
        flipped = f"{percent(settings.cheat_noise)} of" if settings.cheat_noise else "no"
        slack += (
            ", above all on a large sample. These perceptrons have weights up to 2, and learn the "
            f"majority of 4 bits with {flipped} labels flipped."
        )
    luck = Note(
        "A cheat does not always miss", f"{slack} A cheat that holds is luck, and no guarantee."
    )
    why = (_LUMPED[settings.classifiers], _STAR) if settings.cheat == "map" else _LATE_PRIOR
    return [*why, luck]


_AGREEMENT = "The behavior-level bound covers Q only if a fiber's members agree on every input."
_LUMPED = {
    "coins": Note(
        "Equal true risks are not enough",
        "Every coin has a true risk of exactly 1/2, yet on a sample it can look better by luck. "
        f"{_AGREEMENT}",
    ),
    "perceptrons": Note(
        "One name is not one behavior",
        "The perceptrons give different answers, so the best fit to a sample can look better "
        f"than it is. {_AGREEMENT}",
    ),
}
_STAR = Note(
    "What stays valid",
    "Theorem 3 is Theorem 2 applied to Q★. Under any map, even one chosen after seeing the "
    "sample, Q★ has a valid certificate. It must use Q★'s own empirical risk, which gives "
    "up the lucky fit.",
    tone="selection",
)
_LATE_PRIOR = (
    Note(
        "The prior may not see the sample",
        "Among many rules, some look good on a sample by luck. The KL measures how widely we "
        "searched, and a prior that is moved onto the winner hides that search.",
    ),
    Note(
        "What stays valid",
        "Any prior is valid if it is fixed before the sample is drawn. With an even one, picking "
        "a single rule has a KL of the log of their number, which allows for the luck.",
    ),
)

VIEW = View[BoundsSettings](
    key="break",
    tab="Break it",
    lead="A smaller KL gives a better guarantee, so it is tempting to cheat. We could call all "
    "rules one fiber, or pick the prior after seeing the sample. We try each cheat on "
    f"{MAX_DRAWS:,} samples.",
    sliders=lambda now: [_SLIDERS[now.classifiers]],
    controls=_controls,
    pictures=["margins", "misses"],
    frame=frame,
    notes=lambda now: [Section("Why it breaks"), *notes(now)],
    results=["thm2", "thm3"],
)
