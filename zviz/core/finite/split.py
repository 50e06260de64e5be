"""The split of KL(Q‖P) into behavior selection and realization, on a finite space."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from zviz.core.checks import Floats, Indices, as_distribution
from zviz.core.finite.divergence import kl, kl_terms, log_ratio
from zviz.core.finite.partition import Partition, partition_by


@dataclass(frozen=True, eq=False)
class Terms:
    """The three terms, in nats. Realization is None where selection is infinite."""

    total: float
    selection: float
    realization: float | None

    @property
    def z_information(self) -> float | None:
        """Z, which is minus the realization term and so never positive."""
        return None if self.realization is None else 0.0 - self.realization


@dataclass(frozen=True, eq=False)
class Fiberwise:
    """A distribution in two parts: a mass for each fiber, and each member's share of its fiber."""

    masses: Floats
    shares: Floats

    @classmethod
    def of(cls, distribution: Floats, partition: Partition) -> "Fiberwise":
        masses = partition.masses(distribution)
        return cls(masses, distribution / np.where(masses > 0, masses, 1.0)[partition.fiber_of])


@dataclass(frozen=True, eq=False)
class Decomposition(Terms):
    """What `decompose` returns: the terms, the symmetrized posterior Q★ and the fibers."""

    partition: Partition = field(repr=False)
    q: Fiberwise = field(repr=False)
    p: Fiberwise = field(repr=False)
    within: Floats = field(repr=False)

    @cached_property
    def symmetrized(self) -> Floats | None:
        """Q★(θ) = π_Q(β(θ))·P(θ|β(θ)), or None where selection is infinite."""
        if self.realization is None:
            return None
        return self.q.masses[self.partition.fiber_of] * self.p.shares

    @property
    def within_or_nan(self) -> Floats:
        """Each fiber's KL(Q(·|k) ‖ P(·|k)), and NaN where either leaves the fiber empty."""
        return np.where((self.q.masses > 0) & (self.p.masses > 0), self.within, np.nan)

    @cached_property
    def fibers(self) -> Mapping[Hashable, "Fiber"]:
        """Each fiber under its label, in order of first appearance."""
        labels = enumerate(self.partition.labels)
        return MappingProxyType({label: Fiber(self, number) for number, label in labels})


class Fiber:
    """The configurations that share one behavior.

    Attributes
    ----------
    label : hashable
        The behavior.
    members : ndarray of int
        The positions of its configurations.
    prior_mass, posterior_mass : float
        Its probability under P and under Q.
    prior_conditional, posterior_conditional : ndarray or None
        Each member's share of that mass. None where the mass is 0.
    within_kl : float or None
        KL(Q(·|k) ‖ P(·|k)), in nats. None where either conditional is.
    """

    def __init__(self, split: Decomposition, number: int) -> None:
        self._partition, self._q, self._p = split.partition, split.q, split.p
        self._number = number
        self.label = split.partition.labels[number]
        self.prior_mass = float(split.p.masses[number])
        self.posterior_mass = float(split.q.masses[number])
        defined = self.prior_mass > 0 and self.posterior_mass > 0
        self.within_kl = float(split.within[number]) if defined else None

    @cached_property
    def members(self) -> Indices:
        return self._partition.members(self._number)

    @cached_property
    def prior_conditional(self) -> Floats | None:
        return self._p.shares[self.members] if self.prior_mass > 0 else None

    @cached_property
    def posterior_conditional(self) -> Floats | None:
        return self._q.shares[self.members] if self.posterior_mass > 0 else None

    def __repr__(self) -> str:
        return (
            f"Fiber(label={self.label!r}, prior_mass={self.prior_mass}, "
            f"posterior_mass={self.posterior_mass}, within_kl={self.within_kl})"
        )


def decompose(*, posterior: ArrayLike, prior: ArrayLike, behaviors: Iterable[Any]) -> Decomposition:
    """Split KL(Q‖P), in nats, over the fibers of a behavior map.

    KL(Q‖P) = KL(π_Q‖π_P) + E_{k~π_Q} KL(Q(·|k) ‖ P(·|k))
     total     selection     realization = −Z
    """
    q, p, partition = checked_space(posterior, prior, behaviors)
    return split_over(partition, posterior=q, prior=p)


def checked_space(
    posterior: ArrayLike, prior: ArrayLike, behaviors: Iterable[Any]
) -> tuple[Floats, Floats, Partition]:
    """Q, P and the fibers, paired by position."""
    q, p = as_distribution(posterior, "posterior"), as_distribution(prior, "prior")
    partition = partition_by(behaviors)
    if not q.size == p.size == partition.fiber_of.size:
        raise ValueError(
            "posterior, prior and behaviors must have the same length, but have "
            f"{q.size}, {p.size} and {partition.fiber_of.size} entries"
        )
    return q, p, partition


def split_over(partition: Partition, *, posterior: Floats, prior: Floats) -> Decomposition:
    """`decompose` for inputs that are already checked. No term is found by subtraction."""
    q, p = Fiberwise.of(posterior, partition), Fiberwise.of(prior, partition)
    selection = kl(q.masses, p.masses)
    # Conditionals, not Q★: a product of two tiny masses would round to a false zero.
    within = partition.add_up(kl_terms(q.shares, p.shares))
    realization = None if np.isinf(selection) else float((q.masses * within).sum())
    return Decomposition(kl(posterior, prior), selection, realization, partition, q, p, within)


def contributions(split: Decomposition) -> tuple[Floats, Floats]:
    """Each fiber's share of the selection term, which is signed, and of the realization term.

    The second is NaN, for undefined, in a fiber that only the posterior uses.
    """
    q, p = split.q.masses, split.p.masses
    return q * log_ratio(q, p), np.where((q > 0) & (p == 0), np.nan, q * split.within)


def expected_risk(split: Decomposition, risks: Floats | None) -> float | None:
    """The risk of Q, and so of Q★. None unless every behavior that Q uses has one.

    `risks` has an entry for each fiber, and NaN where there is no risk.
    """
    used = np.flatnonzero(split.q.masses)
    if risks is None or np.isnan(risks[used]).any():
        return None
    return float(split.q.masses[used] @ risks[used])


def path_to_symmetrized(split: Decomposition, *, prior: Floats, steps: Floats) -> list[Terms]:
    """The terms of (1 − t)·Q + t·Q★ for each t in `steps`; none where Q★ is undefined."""
    if split.symmetrized is None:
        return []
    posterior = split.q.masses[split.partition.fiber_of] * split.q.shares
    mixtures = ((1 - t) * posterior + t * split.symmetrized for t in steps)
    splits = (split_over(split.partition, posterior=q, prior=prior) for q in mixtures)
    return [Terms(each.total, each.selection, each.realization) for each in splits]
