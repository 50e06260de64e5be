"""Behaviors that nearly agree, merged along one complete-linkage tree."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from zviz.core.bounds.learners import Learner, Outcomes, outcomes_of, posterior_of
from zviz.core.bounds.models import Answers, Models
from zviz.core.bounds.problem import Problem
from zviz.core.finite.divergence import kl
from zviz.core.finite.partition import Partition, partition_by
from zviz.core.finite.spaces import Integers

MAX_MERGED = 2_000  # behaviors; the tree needs the distance of every pair

_EVERY_DISTANCE_UP_TO = 32
_SOME_DISTANCES = (
    *(0, 1, 2, 3, 4, 5, 6, 8),
    *(step * 10**power for power in (0, 1, 2) for step in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)),
)


def distances_up_to(inputs: int) -> tuple[int, ...]:
    """Where the tree is cut: at every distance if there are few, and else in growing steps."""
    distances = range(inputs) if inputs <= _EVERY_DISTANCE_UP_TO else _SOME_DISTANCES
    return (*(each for each in distances if each < inputs), inputs)


def merged_behaviors(models: Models) -> tuple[Partition, ...]:
    """For each of `distances_up_to`, groups of behaviors that differ on at most that many inputs.

    Each is a coarsening of the one before.
    """
    # Imported here, because it is heavy and nothing else needs it.
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    behaviors, inputs = models.answers.shape
    distances = distances_up_to(inputs)
    if behaviors > MAX_MERGED:
        raise ValueError(
            f"Merging takes up to {MAX_MERGED:,} behaviors, and this problem has {behaviors:,}. "
            "The other views take it as it is."
        )
    if behaviors == 1:
        return (partition_by([0]),) * len(distances)
    tree = linkage(squareform(_disagreements(models.answers), checks=False), method="complete")
    return tuple(partition_by(fcluster(tree, each, criterion="distance")) for each in distances)


def _disagreements(answers: Answers) -> NDArray[np.float32]:
    """Count where each pair of rows differs, by one matrix product, which is exact and fast."""
    signs = np.where(answers, np.float32(1), np.float32(-1))
    counts: NDArray[np.float32] = signs @ signs.T
    counts -= answers.shape[1]
    counts /= -2
    return counts


def merged_outcomes(
    problem: Problem, learner: Learner, sample: Integers, cuts: Sequence[Partition]
) -> Outcomes:
    """Q★ at each cut, with its own risks. Its KL is the merged map's selection term."""
    models = problem.models
    masses = models.partition.masses(posterior_of(problem, learner, sample))
    spread, costs = [], []
    for groups in cuts:
        q, p = groups.masses(masses), groups.masses(models.behavior_prior)
        spread.append(q[groups.fiber_of] * (models.behavior_prior / p[groups.fiber_of]))
        costs.append(kl(q, p))
    votes = models.votes(np.array(spread))
    return outcomes_of(problem, sample, votes, np.array(costs), np.array(costs))
