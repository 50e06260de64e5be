"""Exercises on the split itself, each on two fibers of two."""

import math
from dataclasses import replace

from zviz.kit.board.settings import TERMS, VEILS
from zviz.space.presets import H1, toy_space
from zviz.space.scenario import Scenario
from zviz.text import fixed, listed, probability, typeable
from zviz.topics.exercises.draws import Draw, mosaic, two_by_two
from zviz.topics.exercises.exercise import (
    MASS_TOLERANCE,
    NATS_TOLERANCE,
    Exercise,
    Goal,
    near,
    requires,
)

_TYPED = f"Answer in nats, within {NATS_TOLERANCE}. A fraction is fine."
_WIDTHS_AND_TERMS = (
    f"Widths count as equal within {MASS_TOLERANCE}, terms within {NATS_TOLERANCE} nats."
)


def _symmetrized(scenario: Scenario) -> Scenario:
    star = scenario.split.symmetrized
    return scenario if star is None else replace(scenario, posterior=tuple(star.tolist()))


def _term(scenario: Scenario, name: str) -> float:
    value: float | None = getattr(scenario.split, name)
    return math.nan if value is None else value


def _term_is(name: str, wanted: float) -> Goal:
    def goal(board: Scenario) -> str | None:
        if near([_term(board, name)], [wanted], NATS_TOLERANCE):
            return None
        return f"The {name} term is {fixed(_term(board, name))} nats, which is not what is asked."

    return goal


def _same_widths(start: Scenario) -> Goal:
    widths = start.split.q.masses.tolist()
    return requires(
        lambda board: near(board.split.q.masses.tolist(), widths, MASS_TOLERANCE),
        f"The behavior has changed: the widths must stay {listed(widths)}.",
    )


def zero_z(draw: Draw) -> Exercise:
    start = two_by_two(draw)
    return Exercise(
        "Z = 0, same behavior",
        "Bring Z to 0 without changing how Q behaves.",
        "Behavior is the widths. Move only the orange handles, or lock the behaviors.",
        "Z is 0 exactly when Q has the prior's cuts in every fiber that it uses. That Q is Q★.",
        start,
        _symmetrized(start),
        (_same_widths(start), _term_is("realization", 0)),
        _WIDTHS_AND_TERMS,
        veiled=("symmetrized",),
    )


def all_realization(draw: Draw) -> Exercise:
    start, cost = _symmetrized(two_by_two(draw)), draw(40, 65)
    return Exercise(
        "Pay for nothing",
        f"Make Q behave just as the prior does, and yet cost at least {cost} nats.",
        "First match the prior's widths. Then spend on the cuts.",
        "With the prior's widths, selection is 0 and Q predicts as P does. All of its KL then "
        "pays for choices that no prediction can reveal.",
        start,
        replace(start, posterior=mosaic(0.5, 1, 1)),
        (
            _term_is("selection", 0),
            requires(lambda b: b.split.total >= cost - NATS_TOLERANCE, "The total is too low."),
        ),
    )


def selection_by_hand(draw: Draw) -> Exercise:
    start = two_by_two(draw, skewed=True)
    widths = listed(start.split.q.masses), listed(start.split.p.masses)
    p, q = (", ".join(map(typeable, each)) for each in (start.prior, start.posterior))
    return Exercise(
        "Selection by hand",
        f"Compute the behavior-selection term of P = ({p}) and Q = ({q}).",
        "Add up each column. Then sum q·log(q/p) over the two widths, with the natural logarithm.",
        f"It is the KL between the widths {widths[0]} and {widths[1]}. The cuts play no part.",
        start,
        start.split.selection,
        tolerance=_TYPED,
        veiled=TERMS,
    )


def twin_of_h1(draw: Draw) -> Exercise:
    return Exercise(
        "A twin of H.1",
        "This is the paper's example H.1. Find a clearly different Q with the same three terms.",
        "The prior cannot tell θ1 from θ2, nor column A from column B.",
        "Under this prior, swapping the members of a fiber, or the two fibers, changes no term. "
        "The three numbers say how much was paid, not for what.",
        H1,
        replace(H1, posterior=mosaic(0.6, 0, 1)),
        (
            requires(lambda b: not near(b.posterior, H1.posterior, 0.1), "This is still H.1's Q."),
            *(_term_is(term, _term(H1, term)) for term in TERMS),
        ),
        f"Terms count as equal within {NATS_TOLERANCE} nats. Some mass must differ by over 0.1.",
    )


def skewed_star(draw: Draw) -> Exercise:
    start = two_by_two(draw, skewed=True)
    star = _symmetrized(start)
    return Exercise(
        "Q★ under a skewed prior",
        "Turn Q into its Q★, with the numbers hidden.",
        "Q★(θ) is the width that Q gives to θ's fiber, times θ's share of that fiber under P.",
        "Q★ keeps Q's widths and copies P's cuts, so it is even only where the prior is.",
        start,
        star,
        (
            _same_widths(start),
            requires(
                lambda board: near(board.posterior, star.posterior, MASS_TOLERANCE),
                "The widths are right, but the cuts are not yet those of Q★.",
            ),
        ),
        f"Each mass must be within {MASS_TOLERANCE}. You may type fractions.",
        veiled=VEILS,
    )


def dearest_cuts(draw: Draw) -> Exercise:
    start = two_by_two(draw, skewed=True)
    dearest = replace(start, posterior=mosaic(start.split.q.masses[0], 0, 1))

    def is_dearest(board: Scenario) -> bool:
        return near(board.posterior, dearest.posterior, MASS_TOLERANCE)

    return Exercise(
        "The dearest cuts",
        "Keep Q's behavior, and make the realization term as large as it can be.",
        "A point mass on θ costs log(1/share), where share is θ's part of its fiber under P.",
        "In each fiber, all mass goes to the configuration that the prior likes least. What "
        "costs is mismatch with the prior, not concentration as such.",
        start,
        dearest,
        (_same_widths(start), requires(is_dearest, "Other cuts cost more.")),
        f"Each mass must be within {MASS_TOLERANCE}.",
    )


def infinite_total(draw: Draw) -> Exercise:
    start = two_by_two(draw)
    return Exercise(
        "Infinite, yet finite",
        "Edit the prior so that the total is infinite, while selection stays finite.",
        "Rule out a configuration that Q uses, but not its whole behavior.",
        "The classical bound now says nothing. Q★ avoids that configuration, predicts as Q does, "
        "and still has a finite price.",
        start,
        replace(start, prior=mosaic(0.5, 1, 0.5)),
        (
            requires(lambda board: math.isinf(board.split.total), "The total is still finite."),
            requires(lambda board: math.isfinite(board.split.selection), "Selection is ∞ too."),
        ),
        "There is no tolerance: only an exact 0 gives ∞.",
        edits="prior",
    )


def swap_the_terms(draw: Draw) -> Exercise:
    start = replace(H1, posterior=mosaic(draw(58, 80), 1, 1))
    return Exercise(
        "Swap the terms",
        "Like H.1, this Q uses θ1 and θ3. Regroup the configurations so that the two terms swap.",
        "Which grouping turns the choice of θ1 and θ3 into a choice of behavior?",
        "With θ1 and θ3 in one fiber, Q picks that behavior for log 2, and its uneven share "
        "becomes a cut. The total never depends on the behavior map.",
        start,
        replace(start, behaviors=tuple("ABAB")),
        (_term_is("selection", _term(start, "realization")),),
        edits="behaviors",
    )


def point_mass(draw: Draw) -> Exercise:
    prior = mosaic(draw(30, 70), draw(10, 45), 0.5)
    start = toy_space("AABB", posterior=(1, 0, 0, 0), prior=prior)
    return Exercise(
        "Z of a point mass",
        f"Q puts everything on θ1. Compute Z, given P(θ1) = {typeable(prior[0])} and "
        f"P(θ2) = {typeable(prior[1])}.",
        "The total is log(1/P(θ1)), and selection is log(1/P(behavior A)).",
        "Z is the logarithm of θ1's share of its fiber under the prior, "
        f"{probability(start.split.p.shares[0])}. With m equal copies, that would be −log m.",
        start,
        -_term(start, "realization"),
        tolerance=_TYPED,
        veiled=TERMS,
    )


def positive_z(draw: Draw) -> Exercise:
    return Exercise(
        "A positive Z",
        "Make Z positive, so that the total is less than the selection term.",
        "What is the least that a KL divergence inside one fiber can be?",
        "−Z is an average of KL divergences, and so is never negative. Grouping configurations "
        "can hide a difference between Q and P, but never add one.",
        two_by_two(draw, skewed=True),
        None,
        (requires(lambda board: _term(board, "realization") < 0, "Z is not positive."),),
        "Any amount above 0 would do.",
    )
