"""Certificates in words and headline numbers."""

import math
from collections.abc import Sequence
from decimal import ROUND_FLOOR

from zviz.core.network.certificate import CONFIDENCE, Certificate
from zviz.core.network.posterior import PRIOR_STD
from zviz.text import at_least, fixed, rounded_up
from zviz.ui.live import Readout
from zviz.ui.prose import Note
from zviz.ui.wording import bound_readout, certified, improvement, number_readout

_CONFIDENCE = f"{CONFIDENCE:.0%} confidence"
_NEXT_TO_NOTHING = 0.2  # nats


def readouts(certificate: Certificate, total_label: str = "KL(Q‖P), nats") -> list[Readout]:
    total, symmetry = certificate.total, certificate.symmetry
    classical, behavior = certificate.classical_bound, certificate.behavior_bound
    test = certificate.checkpoint.test_risk
    return [
        Readout("total", total_label, fixed(total, 1), total),
        Readout("symmetry", "realization, at least", at_least(symmetry), symmetry, "realization"),
        bound_readout("classical-bound", "classical bound", classical),
        bound_readout("behavior-bound", "tightened bound", behavior, "selection"),
        number_readout("test-risk", "held-out risk", test),
    ]


def training_sentence(certificate: Certificate) -> str:
    classical, tightened = certificate.classical_bound, certificate.behavior_bound
    if certificate.total < _NEXT_TO_NOTHING:
        return (
            "Q has gone back to the prior: training found nothing in these examples that is worth "
            "its KL, so there is next to no symmetry to remove. The certificate is "
            f"{certified(tightened)}, with {_CONFIDENCE}. Try more examples, or fewer units."
        )
    guess = " That promises no more than a coin flip." if tightened >= 0.5 else ""
    return (
        f"At least {share_of(certificate)} of the KL only says which unit does which job, and with "
        "which sign; the true −Z may be larger. Subtract the proven part, and Q's certificate "
        f"{improvement(classical, tightened)}, with {_CONFIDENCE}.{guess}"
    )


def sweep_sentence(certificates: Sequence[Certificate], best: Certificate) -> str:
    # A network narrower than the best one fits less, which is another reason for a small KL.
    last = certificates[-1]
    first = certificates[0] if best is last else best
    growth, symmetric = last.total - first.total, last.symmetry - first.symmetry
    trend = (
        f"From {first.width} to {last.width} units the KL goes from {fixed(first.total, 1)} to "
        f"{fixed(last.total, 1)} nats"
    )
    if 0 < symmetric <= growth:
        trend += f", and certified symmetry is {_percent(symmetric / growth)} of that growth"
    else:
        trend += f", and certified symmetry from {at_least(first.symmetry)} to "
        trend += at_least(last.symmetry)
    gains = [each.classical_bound - each.behavior_bound for each in certificates]
    return (
        f"{trend}; the true −Z may be larger. The proven part lowers a certificate by up to "
        f"{fixed(max(gains))}, and the best one, at {best.width} units, by "
        f"{fixed(gains[certificates.index(best)])}. All hold together, with {_CONFIDENCE}."
    )


def share_of(certificate: Certificate) -> str:
    return _percent(certificate.symmetry / certificate.total)


def _percent(share: float) -> str:
    return f"{fixed(100 * share, 0, ROUND_FLOOR)}%"


def worked_certificate(certificate: Certificate) -> list[Note]:
    checkpoint, delta = certificate.checkpoint, certificate.delta
    (risk, draws), n = checkpoint.empirical_risk, checkpoint.n
    ceiling = rounded_up(certificate.risk_ceiling, 4)

    def bound(kl: str, value: float) -> str:
        return f"KL {kl}: L ≤ {certified(value)}"

    return [
        Note(
            "1. The risk on the sample",
            "Q's error rate on the sample is measured with m random draws, so it is raised to what "
            "bad luck could hide. δ′ is the chance of worse luck, and kl the divergence between "
            "two coins.",
            (
                f"m = {draws:,}, δ′ = {certificate.draws_delta:.2g}",
                f"measured: {fixed(risk, 4)}",
                f"kl⁻¹(measured, log(2/δ′)/m) ≤ {ceiling}",
            ),
        ),
        Note(
            "2. The symmetry",
            f"The prior is N(0, {PRIOR_STD:g}²) on every weight, so it favors no arrangement of "
            "the h units. Units that overlap can swap places unnoticed, which lowers the cost. "
            "Only the proven part is used.",
            (
                f"h = {certificate.width}, log|G| = log(h!·2ʰ) = "
                f"{fixed(certificate.log_group_size)}",
                f"lost to overlap: at most "
                f"{rounded_up(certificate.log_group_size - certificate.symmetry)}",
                f"−Z ≥ {at_least(certificate.symmetry, 3)}",
            ),
            "realization",
        ),
        Note(
            "3. The certificates",
            "Averaging Q over G keeps its true risk L and removes the symmetry from its KL. "
            "So the tightened bound is the behavior-level bound, with only the proven part of −Z. "
            "δ is the chance of a miss, and n the number of examples.",
            (
                f"δ = {delta:.2g}, log(2√n/δ) = {fixed(math.log(2 * math.sqrt(n) / delta))}",
                f"kl({ceiling} ‖ L) ≤ (KL + log(2√n/δ)) / {n:,}",
                bound(f"= {fixed(certificate.total)}", certificate.classical_bound),
                bound(f"≤ {rounded_up(certificate.remainder)}", certificate.behavior_bound),
            ),
            "selection",
        ),
    ]
