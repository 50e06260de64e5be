"""`certify`: the two certificates of an ensemble, with what each one covers."""

from dataclasses import dataclass
from html import escape
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from zviz.core.bounds.ensemble import judged
from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.checks import Labels, as_distribution
from zviz.core.finite.partition import Partition
from zviz.notebook.naming import as_names, configuration
from zviz.notebook.split import Split
from zviz.text import fixed, rounded_up, significant

_ON_THE_SAMPLE = (
    "A behavior here is a model's predictions on the sample, so Q★ behaves as Q does only on those "
    "examples."
)


@dataclass(frozen=True, repr=False)
class EnsembleCertificate:
    """Printed, it says which posterior each bound covers, and what they rest on."""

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
        if split.symmetrized is not None:
            star = (
                "Q★, which spreads Q as the prior does among models that agree on this sample, "
                f"{limit(self.behavior_bound, split.selection, 'selection')}. That covers Q★, and "
                "not Q: it would cover Q only if those models agreed on every input. To use it, "
                "draw from split.symmetrized."
            )
        return "\n".join(
            [
                f"A model drawn from Q for each prediction has an empirical risk of "
                f"{fixed(self.empirical_risk)} on these {self.n:,} examples. With "
                f"{significant(100 * (1 - self.delta), 7)}% confidence, both of these hold.",
                f"Q {limit(self.classical_bound, split.total, 'the whole KL')}.",
                star,
                "The examples must be independent draws, and neither the models nor the prior may "
                "have seen them. The posterior may.",
            ]
        )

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

    `predictions` is a matrix of classes, models × examples. Models that agree on all examples are
    one fiber. The prior is uniform unless given. Neither it nor the models may have seen them.

    >>> found = certify(predictions=[[0, 1], [0, 1], [1, 1]], labels=[0, 1], posterior=[1, 0, 0])
    >>> print(f"{found.split.total:.3f} {found.split.selection:.3f} {found.empirical_risk}")
    1.099 0.405 0.0
    """
    models, examples = Labels(), Labels()
    if isinstance(predictions, list | tuple):
        predictions = [examples.align(row, "predictions") for row in predictions]
    table = examples.align(models.align(predictions, "predictions"), "predictions", 1)
    risks, fibers = judged(table, examples.align(labels, "labels"))
    even = np.full(risks.size, 1 / risks.size)
    q, p = (
        as_distribution(models.align(each, name), name)
        for name, each in (("posterior", posterior), ("prior", even if prior is None else prior))
    )
    if not q.size == p.size == risks.size:
        raise ValueError(
            f"predictions has {risks.size} rows, so posterior and prior need an entry for each of "
            f"{risks.size} models, but have {q.size} and {p.size}"
        )
    if not isinstance(delta, Real):
        raise ValueError("delta must be a single number")
    firsts = as_names(f"as {configuration(models.first, at)}" for at in fibers.firsts)
    split = Split.of(q, p, Partition(firsts, fibers.fiber_of), models.first, _ON_THE_SAMPLE)
    risk, n = min(1.0, float(q @ risks)), np.shape(labels)[0]
    classical, behavior_level = (
        pac_bayes_bound(empirical_risk=risk, kl=nats, n=n, delta=delta)
        for nats in (split.total, split.selection)
    )
    return EnsembleCertificate(split, risk, classical, behavior_level, n, float(delta))
