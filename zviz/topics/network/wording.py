"""Certificates in words and headline numbers."""

import math
from collections.abc import Sequence
from decimal import ROUND_FLOOR, Decimal

from zviz.core.bounds.pac_bayes import kl_inverse
from zviz.core.network.certificate import CONFIDENCE, NetworkCertificate
from zviz.core.network.posterior import PRIOR_STD
from zviz.kit.page.prose import Note
from zviz.kit.views.view import Readout
from zviz.kit.views.wording import bound_readout, certified, improvement, number_readout
from zviz.text import at_least, fixed, operands, rounded_up, significant
from zviz.topics.network.settings import NetworkSettings

_CONFIDENCE = f"{CONFIDENCE:.0%} confidence"
NEXT_TO_NOTHING = 0.2  # nats


def readouts(certificate: NetworkCertificate, total_label: str = "KL(Q‖P), nats") -> list[Readout]:
    total, symmetry = certificate.total, certificate.symmetry
    classical, behavior = certificate.classical_bound, certificate.behavior_bound
    test = certificate.checkpoint.test_risk
    return [
        Readout("total", total_label, fixed(total, 1), total),
        Readout("symmetry", "realization, at least", at_least(symmetry), symmetry, "realization"),
        bound_readout("classical-bound", "classical bound", classical),
        bound_readout(
            "behavior-bound", "bound without the proven realization", behavior, "selection"
        ),
        number_readout("test-risk", "risk on new data, which training never saw", test),
    ]


def training_sentence(certificate: NetworkCertificate) -> str:
    classical, tightened = certificate.classical_bound, certificate.behavior_bound
    if certificate.total < NEXT_TO_NOTHING:
        narrowest = certificate.width == NetworkSettings.declared("width")["low"]
        return (
            "Q has gone back to the prior: training has found nothing in these examples that is "
            "worth its KL, so there is next to no symmetry to remove. The certificate is "
            f"{certified(tightened)}, with {_CONFIDENCE}. "
            f"More examples{'' if narrowest else ' or fewer units'} may help."
        )
    share = f"At least {share_of(certificate)} of this KL only says"
    if certificate.symmetry < 0.01 * certificate.total:
        share = "We can prove for under 1% of this KL that it only says"
    sentence = (
        f"{share} how the units are arranged. That changes no prediction, so we may leave it out. "
        f"The certificate then {improvement(classical, tightened)}, with {_CONFIDENCE}."
    )
    if tightened >= 0.5:
        return f"{sentence} That guarantees no more than a coin flip would."
    return sentence


def sweep_sentence(certificates: Sequence[NetworkCertificate], best: NetworkCertificate) -> str:
    together = f"With {_CONFIDENCE}, none of these certificates misses."
    if all(each.total < NEXT_TO_NOTHING for each in certificates):
        return (
            "At every width Q has gone back to the prior, so there is next to no KL to split. "
            f"The best certificate is {certified(best.behavior_bound)}. {together}"
        )
    # A network narrower than the best one fits less, which is another reason for a small KL.
    last = certificates[-1]
    first = certificates[0] if best is last else best
    growth, symmetric = last.total - first.total, last.symmetry - first.symmetry
    trend = (
        f"The KL is {fixed(first.total, 1)} nats at {first.width} units and "
        f"{fixed(last.total, 1)} at {last.width}, and proven realization is "
    )
    if 0 < symmetric <= growth and growth >= NEXT_TO_NOTHING:
        trend += f"{_percent(symmetric / growth)} of that growth"
    else:
        trend += f"{at_least(first.symmetry)} and {at_least(last.symmetry)}"
    # Between the printed certificates, so that the table bears it out.
    gain = max(
        Decimal(rounded_up(each.classical_bound)) - Decimal(rounded_up(each.behavior_bound))
        for each in certificates
    )
    effect = f"lowers a certificate by up to {gain}" if gain else "lowers no certificate visibly"
    return (
        f"{trend}. Leaving it out {effect}. The best certificate, at {best.width} units, "
        f"{improvement(best.classical_bound, best.behavior_bound)}. {together}"
    )


def share_of(certificate: NetworkCertificate) -> str:
    if certificate.total < NEXT_TO_NOTHING:
        return "next to no KL"
    return _percent(certificate.symmetry / certificate.total)


def _percent(share: float) -> str:
    return f"{fixed(100 * share, 0, ROUND_FLOOR)}%"


def worked_certificate(certificate: NetworkCertificate) -> list[Note]:
    checkpoint, delta = certificate.checkpoint, certificate.delta
    (risk, draws), n = checkpoint.empirical_risk, checkpoint.n
    most, proven = certificate.log_group_size, certificate.symmetry
    classical, tightened = certificate.classical_bound, certificate.behavior_bound

    def bounds(ceiling: float, total: float, z: float, confidence: float) -> list[float]:
        budgets = ((kl + confidence) / n for kl in (total, total + z))
        return [kl_inverse(risk=ceiling, budget=budget) for budget in budgets]

    # The last step sets the digits, and the first two then have to deliver them.
    ceiling, total, z, confidence = operands(
        [certificate.risk_ceiling, certificate.total, -proven, math.log(2 * math.sqrt(n) / delta)],
        bounds,
        [classical, tightened],
        rounded_up,
        rounded_up,
    )
    digits, symmetry = len(ceiling.partition(".")[2]), z.removeprefix("−")
    measured, luck = operands(
        [risk, certificate.draws_delta],
        lambda risk, luck: [kl_inverse(risk=risk, budget=math.log(2 / luck) / draws)],
        [certificate.risk_ceiling],
        lambda each: rounded_up(each, digits),
        significant,
    )
    whole, lost = operands(
        [most, most - proven], lambda a, b: [a - b], [proven], lambda each: at_least(each, digits)
    )
    remainder = Decimal(total) - Decimal(symmetry)
    return [
        Note(
            "1. The risk on the sample",
            "Q's error rate on the sample is measured with m random draws, so it is raised to what "
            "bad luck could hide. δ′ is the chance of worse luck, and kl the divergence between "
            "two coins.",
            (
                f"m = {draws:,}, δ′ = {luck}",
                f"measured: {measured}",
                f"kl⁻¹(measured, log(2/δ′)/m) ≤ {ceiling}",
            ),
        ),
        Note(
            "2. The symmetry",
            f"The prior is N(0, {PRIOR_STD:g}²) on every weight, so it favors no arrangement of "
            "the h units. G is the set of these: all orders and signs. Units that overlap "
            "can swap places unnoticed, which lowers realization. Only the proven part is used.",
            (
                f"h = {certificate.width}, log|G| = log(h!·2ʰ) = {whole}",
                f"set aside for overlap: {lost}",
                f"−Z ≥ {symmetry}",
            ),
            "realization",
        ),
        Note(
            "3. The certificates",
            "Averaging Q over G keeps its true risk L and removes the symmetry from its KL. "
            "So our second bound is the behavior-level bound, with only the proven part of −Z. "
            "δ is the chance of a miss, and n the number of examples.",
            (
                f"δ = {significant(delta)}, log(2√n/δ) ≤ {confidence}",
                f"kl({ceiling} ‖ L) ≤ (KL + {confidence}) / {n:,}",
                f"KL ≤ {total}: L ≤ {certified(classical)}",
                f"KL + Z ≤ {remainder:f}: L ≤ {certified(tightened)}",
            ),
            "selection",
        ),
    ]
