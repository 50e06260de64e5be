"""`certify`: the two certificates of an ensemble, with what each one covers."""

from dataclasses import dataclass
from html import escape
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from zviz.core.bounds.ensemble import judged
from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.checks import as_distribution
from zviz.core.finite.partition import Partition
from zviz.core.pairing import Along, Arguments, along, first_labels, paired
from zviz.notebook.naming import as_names, configuration
from zviz.notebook.split import Split
from zviz.text import fixed, rounded_up, significant

_ON_THE_SAMPLE = (
    "A behavior here is a model's predictions on the sample, so Q★ behaves as Q does only on those "
    "examples."
)
_ROUNDING = 1e-12


@dataclass(frozen=True, repr=False)
class EnsembleCertificate:
    """The result of `certify`. Printed, it says what each bound covers, and rests on.

    Attributes
    ----------
    split : Split
        The split of KL(Q‖P), in which models that agree on the sample are one fiber.
    empirical_risk : float
        The error rate on the sample of a model drawn from Q, which is also that of Q★.
    classical_bound : float
        The certificate of Q.
    behavior_bound : float
        The certificate of Q★. It covers Q only if a fiber's members agree on every input.
    n : int
        The number of examples.
    delta : float
        The chance that a certificate misses.
    """

    split: Split
    empirical_risk: float
    classical_bound: float  # for Q
    behavior_bound: float  # for Q★, which is `split.symmetrized`
    n: int
    delta: float

    def __repr__(self) -> str:
        def limit(bound: float, nats: float, term: str) -> str:
            vacuous = ", which is vacuous" if rounded_up(bound) == rounded_up(1) else ""
            paid = f"{term}, {fixed(nats)} nats"
            return f"has a true risk of at most {rounded_up(bound)}{vacuous} ({paid})"

        split = self.split
        star = (
            "Q★ does not exist: the prior rules out every model with some predictions that Q uses."
        )
        if split.symmetrized is not None and self._why_equal:
            star = (
                f"Q★ {limit(self.behavior_bound, split.selection, 'selection')}. The two "
                f"certificates are equal because {self._why_equal}. So Q★ is Q itself, and there "
                "is no realization term to leave out."
            )
        elif split.symmetrized is not None:
            star = (
                "Q★, which spreads Q as the prior does among models that agree on this sample, "
                f"{limit(self.behavior_bound, split.selection, 'selection')}. That covers Q★, and "
                "not Q: it would cover Q only if those models agreed on every input. To use it, "
                "draw from split.symmetrized."
            )
        lines = [
            f"A model drawn from Q for each prediction has an empirical risk of "
            f"{fixed(self.empirical_risk)} on these {self.n:,} examples. With "
            f"{significant(100 * (1 - self.delta), 7)}% confidence, both of these hold.",
            f"Q {limit(self.classical_bound, split.total, 'the whole KL')}.",
            star,
            "The examples must be independent draws, and neither the models nor the prior may "
            "have seen them. The posterior may.",
        ]
        return "\n".join(lines)

    @property
    def _why_equal(self) -> str:
        if self.split.partition.sizes.max() == 1:
            return "no two models agree on all of these examples, so every fiber has one member"
        if self.split.realization is not None and self.split.realization < _ROUNDING:
            return "Q already spreads as the prior does within every fiber of models that agree"
        return ""

    def _repr_html_(self) -> str:
        return "".join(f"<p>{escape(line)}</p>" for line in repr(self).splitlines())


def certify(
    *,
    predictions: ArrayLike,
    labels: ArrayLike,
    posterior: ArrayLike,
    prior: ArrayLike | None = None,
    delta: float = 0.05,
) -> EnsembleCertificate:
    """Certify the error rate of a model that is drawn from `posterior` for each prediction.

    Models that agree on all examples are one fiber. The examples must be independent draws, and
    neither the models nor the prior may have seen them. The posterior may.

    Parameters
    ----------
    predictions : array_like, shape (m, n)
        The class that each of m models predicts for each of n examples.
    labels : array_like, shape (n,)
        The true classes, spelled as in `predictions`.
    posterior : array_like, shape (m,)
        Q's probability for each model. It must sum to 1.
    prior : array_like, shape (m,), optional
        P's probability for each model. It must sum to 1, and is uniform by default.
    delta : float, default 0.05
        The chance that a certificate misses, above 0 and below 1.

    Returns
    -------
    EnsembleCertificate
        The empirical risk, the split, and the certificates of Q and of Q★.

    Raises
    ------
    ValueError
        If the shapes do not fit, a distribution or `delta` is invalid, a value is missing, the
        predictions look like probabilities or like another coding of the classes, or the order of
        the entries is in doubt.

    Examples
    --------
    >>> found = certify(predictions=[[0, 1], [0, 1], [1, 1]], labels=[0, 1], posterior=[1, 0, 0])
    >>> print(f"{found.split.total:.3f} {found.split.selection:.3f} {found.empirical_risk}")
    1.099 0.405 0.0
    """
    if not isinstance(delta, Real):
        raise ValueError("delta must be a single number")
    return paired(
        lambda given: _certified(given, delta),
        {"predictions": predictions, "labels": labels, "posterior": posterior, "prior": prior},
        [
            along("predictions", "posterior", "prior"),
            Along([("predictions", 1), ("labels", 0)], sampled=True),
        ],
        lambda found: [found.empirical_risk, found.split.total, found.split.selection],
    )


def _certified(given: Arguments, delta: float) -> EnsembleCertificate:
    risks, fibers = judged(given["predictions"], given["labels"])
    even = np.full(risks.size, 1 / risks.size)
    q = as_distribution(given["posterior"], "posterior")
    p = as_distribution(even if given["prior"] is None else given["prior"], "prior")
    if not q.size == p.size == risks.size:
        raise ValueError(
            f"predictions has {risks.size} rows, so posterior and prior need an entry for each of "
            f"{risks.size} models, but have {q.size} and {p.size}"
        )
    names = first_labels(given["predictions"], given["posterior"], given["prior"])
    firsts = as_names(f"as {configuration(names, at)}" for at in fibers.firsts)
    split = Split.of(q, p, Partition(firsts, fibers.fiber_of), names, _ON_THE_SAMPLE)
    risk, n = min(1.0, float(q @ risks)), np.shape(given["labels"])[0]
    classical, behavior_level = (
        pac_bayes_bound(empirical_risk=risk, kl=nats, n=n, delta=delta)
        for nats in (split.total, split.selection)
    )
    return EnsembleCertificate(split, risk, classical, behavior_level, n, float(delta))
