"""The classical certificate of a trained network, and the one without its symmetry term."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from zviz.core.bounds.pac_bayes import kl_inverse, pac_bayes_bound
from zviz.core.network.training import Checkpoint, Run
from zviz.core.symmetry.term import certified_lower_bound, log_group_size

SAMPLE_DELTA = 0.04  # δ: the sample is misleading
DRAWS_DELTA = 0.01  # δ′: the draws from Q are
CONFIDENCE = 1 - SAMPLE_DELTA - DRAWS_DELTA


@dataclass(frozen=True)
class NetworkCertificate:
    """A network's two bounds, which hold together with probability 1 − δ − δ′. KLs are in nats."""

    checkpoint: Checkpoint
    delta: float
    draws_delta: float
    total: float
    symmetry: float  # the certified lower bound on −Z
    log_group_size: float
    risk_ceiling: float  # the sampled empirical risk, after its correction
    classical_bound: float
    behavior_bound: float

    @property
    def width(self) -> int:
        return self.checkpoint.posterior.width

    @property
    def remainder(self) -> float:
        """An upper bound on the selection term."""
        return self.total - self.symmetry


def certify(checkpoint: Checkpoint, *, delta: float, draws_delta: float) -> NetworkCertificate:
    posterior, (risk, draws) = checkpoint.posterior, checkpoint.empirical_risk
    ceiling = kl_inverse(risk=risk, budget=math.log(2 / draws_delta) / draws)
    total = posterior.kl
    symmetry = min(total, certified_lower_bound(**posterior.units, sign_flips=True))
    classical, behavior = (
        pac_bayes_bound(empirical_risk=ceiling, kl=kl, n=checkpoint.n, delta=delta)
        for kl in (total, total - symmetry)
    )
    most = log_group_size(posterior.width, sign_flips=True)
    return NetworkCertificate(
        checkpoint, delta, draws_delta, total, symmetry, most, ceiling, classical, behavior
    )


def certify_run(run: Run) -> list[NetworkCertificate]:
    """Certify all checkpoints at once. They share a prior, so only δ′ is divided among them."""
    return [certify(each, delta=SAMPLE_DELTA, draws_delta=DRAWS_DELTA / len(run)) for each in run]


def certify_widths(runs: Sequence[Run]) -> list[NetworkCertificate]:
    """Certify the ends of all runs at once. Each width has its own prior, so δ is divided too."""
    delta, draws_delta = SAMPLE_DELTA / len(runs), DRAWS_DELTA / len(runs)
    return [certify(run[-1], delta=delta, draws_delta=draws_delta) for run in runs]
