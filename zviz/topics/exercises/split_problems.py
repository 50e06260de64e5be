"""Exercises on the split itself, each on two fibers of two."""

import math
import sys
from dataclasses import replace

from zviz.course.exercise import (
    MASS_TOLERANCE,
    NATS_TOLERANCE,
    Exercise,
)
from zviz.course.goals import Condition, Goal, near, number_of, requires, same_widths
from zviz.kit.board.settings import TERMS, VEILS
from zviz.space.presets import H1, toy_space
from zviz.space.scenario import Scenario
from zviz.text import listed, probability, typeable
from zviz.topics.exercises.draws import Draw, mosaic, two_by_two

_TYPED = f"Give your answer in nats, to within {NATS_TOLERANCE}. A fraction is fine."
_WIDTHS_AND_TERMS = (
    f"Each width may be off by {MASS_TOLERANCE}, and each part of the KL by {NATS_TOLERANCE}."
)


def _symmetrized(scenario: Scenario) -> Scenario:
    star = scenario.split.symmetrized
    return scenario if star is None else replace(scenario, posterior=tuple(star.tolist()))


def _term_is(name: str, wanted: float) -> Goal:
    objection = f"The {name} term is {{}} nats, which is not what is asked."
    return Condition(name, "equal to", wanted, NATS_TOLERANCE, objection)


def zero_z(draw: Draw) -> Exercise:
    start = two_by_two(draw)
    return Exercise(
        "Remove the realization",
        "Change Q so that realization, which is −Z, falls to 0. Its predictions must stay the "
        "same.",
        "The predictions depend only on the widths of the columns. So move only the orange "
        "handles, or press Lock behaviors.",
        "Realization is 0 exactly when Q cuts each of its columns as the prior does. That "
        "posterior is Q★.",
        start,
        _symmetrized(start),
        (same_widths(start, MASS_TOLERANCE), _term_is("realization", 0)),
        _WIDTHS_AND_TERMS,
        veiled=("symmetrized",),
    )


def all_realization(draw: Draw) -> Exercise:
    start, cost = _symmetrized(two_by_two(draw)), draw(40, 65)
    return Exercise(
        "A KL with nothing learned",
        f"Find a Q that predicts just as the prior does, but has a KL of at least {cost} nats.",
        "First give Q the prior's widths. Then move its cuts far away from the prior's.",
        "With the prior's widths, selection is 0 and Q predicts as P does. All of its KL is then "
        "realization, which no prediction can reveal.",
        start,
        replace(start, posterior=mosaic(0.5, 1, 1)),
        (
            _term_is("selection", 0),
            Condition("total", "at least", cost, NATS_TOLERANCE, "The KL is still too small."),
        ),
    )


def selection_by_hand(draw: Draw) -> Exercise:
    start = two_by_two(draw, skewed=True)
    widths = listed(start.split.q.masses), listed(start.split.p.masses)
    p, q = (", ".join(map(typeable, each)) for each in (start.prior, start.posterior))
    return Exercise(
        "Selection by hand",
        f"The prior is P = ({p}), and the posterior is Q = ({q}). Compute behavior selection.",
        "Add up each column to get its width: q under Q, and p under P. Then sum q·log(q/p) over "
        "the two columns, with the natural logarithm.",
        f"Selection is the KL between Q's widths {widths[0]} and P's widths {widths[1]}. The cuts "
        "play no part.",
        start,
        start.split.selection,
        tolerance=_TYPED,
        veiled=TERMS,
    )


def same_numbers(draw: Draw) -> Exercise:
    return Exercise(
        "Another Q, the same numbers",
        "This board is the paper's example. Find a clearly different Q that has the same "
        "KL, the same selection and the same realization.",
        "The prior treats θ1 and θ2 alike, and it treats the two columns alike.",
        "Under this prior, no term changes if you swap the members of a fiber, or the two "
        "fibers. The numbers say how far belief has moved, but not where it went.",
        H1,
        replace(H1, posterior=mosaic(0.6, 0, 1)),
        (
            requires(
                lambda b: not near(b.posterior, H1.posterior, 0.1),
                "This Q is still too close to the one that you started with.",
            ),
            *(_term_is(term, number_of(H1, term)) for term in TERMS),
        ),
        f"Each part of the KL may be off by {NATS_TOLERANCE}, and one slider must move by over "
        "0.1.",
    )


def skewed_star(draw: Draw) -> Exercise:
    start = two_by_two(draw, skewed=True)
    star = _symmetrized(start)
    return Exercise(
        "Q★ under an uneven prior",
        "Change Q into Q★: the posterior that predicts the same with the smallest KL. The "
        "numbers are hidden.",
        "Keep each column as wide as it is now. Then share it out between its two configurations "
        "in the same ratio as P does.",
        "Q★ keeps Q's widths and copies P's cuts, so it is even only where the prior is.",
        start,
        star,
        (
            same_widths(start, MASS_TOLERANCE),
            requires(
                lambda board: near(board.posterior, star.posterior, MASS_TOLERANCE),
                "The widths are right, but the cuts are not yet those of Q★.",
            ),
        ),
        f"Each slider may be off by {MASS_TOLERANCE}, and you can type fractions.",
        veiled=VEILS,
    )


def largest_realization(draw: Draw) -> Exercise:
    start = two_by_two(draw, skewed=True)
    dearest = replace(start, posterior=mosaic(start.split.q.masses[0], 0, 1))

    def is_dearest(board: Scenario) -> bool:
        return near(board.posterior, dearest.posterior, MASS_TOLERANCE)

    return Exercise(
        "The largest realization",
        "Make realization as large as it can be. Q's predictions must stay the same.",
        "Suppose that P gives θ a share s of its column. If Q gives θ the whole column, the KL "
        "in that column is log(1/s).",
        "In each fiber, all belief goes to the configuration that the prior favors least. The KL "
        "is large when Q disagrees with the prior, and not simply when Q is sure.",
        start,
        dearest,
        (
            same_widths(start, MASS_TOLERANCE),
            requires(is_dearest, "Other cuts give an even larger realization."),
        ),
        f"Each slider may be off by {MASS_TOLERANCE}.",
    )


def infinite_total(draw: Draw) -> Exercise:
    start = two_by_two(draw)
    return Exercise(
        "An infinite KL",
        "Change the prior so that the whole KL is infinite, while behavior selection stays finite.",
        "Let the prior rule out a configuration that Q believes in, but not the whole of its "
        "column.",
        "The classical bound now guarantees nothing. But Q★ avoids that configuration, predicts "
        "as Q does, and has a finite KL.",
        start,
        replace(start, prior=mosaic(0.5, 1, 0.5)),
        (
            Condition("total", "at least", math.inf, 0, "The KL is still finite."),
            Condition("selection", "at most", sys.float_info.max, 0, "Selection is ∞ too."),
        ),
        "A share must be exactly 0 for that, and not just small.",
        edits="prior",
    )


def swap_the_terms(draw: Draw) -> Exercise:
    start = replace(H1, posterior=mosaic(draw(58, 80), 1, 1))
    return Exercise(
        "Swap the terms",
        "This Q believes only in θ1 and θ3. Drag configurations from one bag into the other, "
        "so that selection and realization swap their values.",
        "Q has ruled out θ2 and θ4. For which fibers would that rule out a whole behavior?",
        "With θ1 and θ3 in one fiber, Q picks one behavior of two, so selection is log 2. Their "
        "uneven shares now count as realization. The whole KL never depends on the fibers.",
        start,
        replace(start, behaviors=tuple("ABAB")),
        (_term_is("selection", number_of(start, "realization")),),
        edits="behaviors",
    )


def point_mass(draw: Draw) -> Exercise:
    prior = mosaic(draw(30, 70), draw(10, 45), 0.5)
    start = toy_space("AABB", posterior=(1, 0, 0, 0), prior=prior)
    return Exercise(
        "Z when Q is sure",
        f"Q puts all of its belief on θ1. The prior has P(θ1) = {typeable(prior[0])} and P(θ2) = "
        f"{typeable(prior[1])}. Compute Z, which is selection minus the whole KL.",
        "The whole KL is log(1/P(θ1)), and selection is log(1/w), where w is the width of column "
        "A under P.",
        "Z is the logarithm of θ1's share of its fiber under the prior, "
        f"{probability(start.split.p.shares[0])}. With m equal copies, that would be −log m.",
        start,
        -number_of(start, "realization"),
        tolerance=_TYPED,
        veiled=TERMS,
    )


def positive_z(draw: Draw) -> Exercise:
    return Exercise(
        "A positive Z",
        "Make Z positive, so that the whole KL is smaller than behavior selection.",
        "Z is minus an average of KL divergences, one for each fiber. How small can a KL be?",
        "Realization, −Z, is an average of KL divergences, so it is never negative. Grouping "
        "configurations can hide a difference between Q and P, but it can never add one.",
        two_by_two(draw, skewed=True),
        None,
        (requires(lambda board: number_of(board, "realization") < 0, "Z is not positive."),),
        "Any amount above 0 would do.",
    )
