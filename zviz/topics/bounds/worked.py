"""A certificate, worked step by step."""

import math

from zviz.core.bounds.certificate import Certificate
from zviz.core.bounds.pac_bayes import kl_inverse
from zviz.kit.page.prose import Block, Note, Section
from zviz.kit.views.wording import certified, h1_remark
from zviz.text import equals_sign, fixed, operands, rounded_up


def explained(certificate: Certificate, agreement: str) -> list[Block]:
    """Both bounds, worked. `agreement` says why, or when, the behavior-level one covers Q."""
    title = Section("The two bounds, worked with these numbers")
    return [title, *steps(certificate, agreement), h1_remark()]


def working(certificate: Certificate, cost: float, bound: float) -> tuple[str, str]:
    """The inequality for one of the certificate's two costs, and the `bound` that solves it."""
    n = certificate.n

    def solve(risk: float, cost: float, confidence: float) -> list[float]:
        budget = (cost + confidence) / n
        if certificate.square_root:
            return [risk + math.sqrt(budget / 2)]
        return [kl_inverse(risk=risk, budget=budget)]

    given = certificate.empirical_risk, cost, certificate.confidence_cost
    risk, *costs = operands(given, solve, [bound], rounded_up)
    step = f"{n:,}·kl({risk} ‖ L) ≤ {' + '.join(costs)}"
    if certificate.square_root:
        step = f"L ≤ {risk} + √(({' + '.join(costs)}) / {2 * n:,})"
    return step, f"L ≤ {certified(bound)}"


def _corollary(total: float, selection: float) -> str:
    whole, realization = operands([total, total - selection], lambda a, b: [a - b], [selection])
    rest = fixed(selection)
    return f"KL + Z: {whole} − {realization} {equals_sign(whole, rest, realization)} {rest}"


def steps(certificate: Certificate, agreement: str) -> list[Note]:
    total, selection = certificate.total, certificate.selection
    return [
        Note(
            "What is promised",
            "We draw a configuration from Q for each prediction. Its error rate on the sample is "
            "called the empirical risk, and its error rate on all data is the true risk, L. The "
            "theorem says that the two are close, for every Q at once, on all but a share δ of "
            "samples. The left side says how surprising the sample would be if the true risk "
            "were L. (Lower-case kl is the KL between two coins.) That is the curve in the first "
            "chart, and the right side is the height of the bands.",
            ("n·kl(empirical ‖ L) ≤ KL + log(2√n/δ)",),
        ),
        Note(
            "The classical bound (Theorem 2)",
            "We put in the whole KL(Q‖P). The certificate is the largest L for which the "
            "inequality holds, rounded up. The simpler formula puts the smaller 2·(L − "
            "empirical)² in place of kl, so it is looser, and can go above 1.",
            working(certificate, total, certificate.classical),
        ),
        Note(
            "The behavior-level bound (Theorem 3)",
            "We put in behavior selection alone, which Corollary 2 writes as KL + Z. This is "
            f"Theorem 2 applied to Q★. {agreement}",
            (
                *([_corollary(total, selection)] if math.isfinite(total) else []),
                *working(certificate, selection, certificate.behavior_level),
            ),
            "selection",
        ),
    ]
