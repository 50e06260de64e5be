"""Behaviors that nearly agree, merged along one complete-linkage tree."""

from functools import lru_cache

import numpy as np

from zviz.core.bounds.learners import Learner, Outcomes, outcomes_of, posterior_of
from zviz.core.bounds.problem import Perceptrons, Problem
from zviz.core.finite.divergence import kl
from zviz.core.finite.partition import Partition, partition_by
from zviz.core.finite.spaces import Integers


@lru_cache(maxsize=9)
def merged_behaviors(models: Perceptrons) -> tuple[Partition, ...]:
    """Entry d groups behaviors that differ on at most d inputs, and is a coarsening of d − 1."""
    # Imported here, because it is heavy and nothing else needs it.
    from scipy.cluster.hierarchy import fcluster, linkage

    tree = linkage(models.tables, method="complete", metric="cityblock")
    distances = range(models.tables.shape[1] + 1)
    return tuple(partition_by(fcluster(tree, each, criterion="distance")) for each in distances)


def merged_outcomes(problem: Problem, learner: Learner, sample: Integers) -> Outcomes:
    """Q★ at each distance, with its own risks. Its KL is the merged map's selection term."""
    models = problem.models
    masses = models.partition.masses(posterior_of(problem, learner, sample))
    votes, costs = [], []
    for groups in merged_behaviors(models):
        q, p = groups.masses(masses), groups.masses(models.behavior_prior)
        votes.append(((q / p)[groups.fiber_of] * models.behavior_prior) @ models.tables)
        costs.append(kl(q, p))
    return outcomes_of(problem, sample, np.array(votes), np.array(costs), np.array(costs))
