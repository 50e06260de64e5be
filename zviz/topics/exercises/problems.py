"""The exercises in their order. Each takes its numbers from the seed.

Links refer to an exercise by position and to its numbers by seed. So new exercises go at the end,
and the draws of the existing ones never change.
"""

import random
from functools import lru_cache

from zviz.course.exercise import Exercise
from zviz.topics.exercises import certificate_problems, model_problems, split_problems

EXERCISES = (
    split_problems.zero_z,
    split_problems.all_realization,
    split_problems.selection_by_hand,
    split_problems.same_numbers,
    split_problems.skewed_star,
    split_problems.largest_realization,
    split_problems.infinite_total,
    split_problems.swap_the_terms,
    split_problems.point_mass,
    split_problems.positive_z,
    certificate_problems.what_z_saves,
    certificate_problems.earn_a_certificate,
    model_problems.copies_of_a_network,
    model_problems.find_the_map,
)


@lru_cache(maxsize=256)
def problems(seed: int) -> tuple[Exercise, ...]:
    # Python promises the same stream from random() in every version, and from nothing else.
    stream = random.Random(seed)

    def draw(low: int, high: int) -> float:
        return (low + int(stream.random() * (high - low + 1))) / 100

    return tuple(exercise(draw) for exercise in EXERCISES)
