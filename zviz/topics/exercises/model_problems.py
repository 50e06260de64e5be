"""Exercises in which the fibers come from a model: a network's symmetry, and a typed rule."""

import math
from dataclasses import replace

import numpy as np

from zviz.core.symmetry.term import log_group_size
from zviz.course.exercise import NATS_TOLERANCE, Exercise
from zviz.space.rule import Rule
from zviz.space.scenario import Scenario
from zviz.text import fixed
from zviz.topics.exercises.draws import Draw, whole

_TWO_UNITS = tuple(
    f"{sign}{first}, {other_sign}{second}"
    for first, second in ("uv", "vu")
    for sign in "+−"
    for other_sign in "+−"
)

_PARAMETERS = "a in 1..3, b in 1..3"
_HIDDEN_MAPS = ("a + b", "a - b", "abs(a - b)", "max(a, b)", "min(a, b)", "(a + b) % 3")
# Far enough apart that any two in one fiber show in Z's three decimals.
_WEIGHTS = (1, 2, 3, 5, 8)
_ROUNDING = 1e-12


def copies_of_a_network(draw: Draw) -> Exercise:
    units, used, size = whole(draw, 4, 12), whole(draw, 2, 6), len(_TWO_UNITS)
    start = Scenario(
        names=_TWO_UNITS,
        behaviors=("A",) * size,
        prior=(1 / size,) * size,
        posterior=(1 / used,) * used + (0.0,) * (size - used),
    )
    copies = math.factorial(units) * 2**units
    return Exercise(
        "Copies of a network",
        "You can reorder a network's units, or flip the sign of all the weights of any unit, and "
        f"it predicts the same. P believes in all such copies equally, and Q in only {used} of "
        "them, equally. The board shows a network with 2 units, u and v. Compute realization for "
        f"a network with {units} different units.",
        "Count the orders of the units, and then the choices of a sign for each. Try your count "
        "on the board's network first.",
        f"There are {units}!·2^{units} = {copies:,} copies, so realization is "
        f"log({copies:,}/{used}). For 2 units it is log({size}/{used}). None of it changes a "
        "prediction.",
        start,
        log_group_size(units, sign_flips=True) - math.log(used),
        tolerance=f"Give your answer in nats, to within {NATS_TOLERANCE}.",
    )


def find_the_map(draw: Draw) -> Exercise:
    hidden = _HIDDEN_MAPS[whole(draw, 0, len(_HIDDEN_MAPS) - 1)]
    model = Rule(parameters=_PARAMETERS, behavior=hidden).model
    fiber_of, unused = model.behaviors.partition.fiber_of, list(_WEIGHTS)
    fewest = int(fiber_of.max()) + 1
    levels = [unused.pop(whole(draw, 0, len(unused) - 1)) for _ in range(fewest)]
    weights, size = np.array(levels)[fiber_of], len(model.space)
    start = Scenario(
        names=tuple(map(model.space.name, range(size))),
        behaviors=("A",) * size,
        prior=tuple(model.prior),
        posterior=tuple(weights / weights.sum()),
    )

    def under_formula(formula: str) -> Scenario:
        space = Rule(parameters=_PARAMETERS, behavior=formula).model.space
        return replace(start, behaviors=space.behaviors)

    def no_realization(board: Scenario) -> str | None:
        z = board.split.z_information
        if z is not None and z > -_ROUNDING:
            return None
        return f"Z is {fixed(z)} nats: in some fiber, Q's cuts are not those of P."

    def few_enough(board: Scenario) -> str | None:
        count = len(board.fiber_labels)
        return None if count <= fewest else f"Z is 0, but with {count} behaviors, not {fewest}."

    return Exercise(
        "Find the map",
        "The parameters a and b run from 1 to 3. Two configurations share a behavior if a "
        "formula, such as a*b, gives the same value for both. Type a formula for which this Q "
        f"has no realization, and there are only {fewest} behaviors.",
        "P is even, so Q must be even inside each fiber. What do the configurations with equal "
        "belief have in common?",
        f"Z is 0 exactly when Q/P is constant on each fiber. Here Q/P depends only on "
        f"{hidden}. It takes {fewest} values, so no map with fewer behaviors would do.",
        start,
        hidden,
        (no_realization, few_enough),
        "You may use + − * / % and abs, min and max.",
        under_formula=under_formula,
    )
