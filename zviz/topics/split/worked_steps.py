"""The four steps of the paper's example H.1, worked with any scenario's numbers."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache

from zviz.core.finite.split import Decomposition, Fiber
from zviz.kit.page.prose import Note
from zviz.space.presets import H1
from zviz.space.scenario import Scenario
from zviz.text import UNITS, divergence, equals_sign, fixed, operands, short, significant

_DIGITS = 4  # as in the paper


def worked_steps(scenario: Scenario, unit: str) -> list[Note]:
    split = scenario.split
    log = "log" if unit == "nats" else "log₂"

    def amount(nats: float | None) -> str:
        return divergence(nats, unit, _DIGITS)

    def masses(q: Iterable[float], p: Iterable[float], nats: float | None) -> list[list[str]]:
        """Q and P, with the digits that their divergence takes."""
        texts = operands([*q, *p], _divergence, [nats or 0], amount, significant)
        return [texts[: len(texts) // 2], texts[len(texts) // 2 :]]

    def written_out(q: Sequence[str], p: Sequence[str]) -> str:
        return " + ".join(f"{a}\xa0{log}({a}/{b})" for a, b in zip(q, p, strict=True) if a != "0")

    def inside(fiber: Fiber) -> str:
        if fiber.posterior_conditional is None:
            return f"{fiber.label}: Q leaves it empty, so it adds 0"
        if fiber.prior_conditional is None:
            return f"{fiber.label}: P leaves it empty, so it is undefined"
        q, p = masses(fiber.posterior_conditional, fiber.prior_conditional, fiber.within_kl)
        exact = _exact(fiber.posterior_conditional, fiber.prior_conditional, log)
        kl = f"{exact} {_about(amount(fiber.within_kl))}" if exact else amount(fiber.within_kl)
        return f"{fiber.label}: {_listed(q)} against {_listed(p)} has a KL of\xa0{kl}"

    def equals(q: Iterable[float], p: Iterable[float], nats: float | None) -> str:
        exact = _exact(q, p, log)
        return f"{f'= {exact} ' if exact else ''}{_about(amount(nats))}"

    total, selection, realization = map(amount, (split.total, split.selection, split.realization))
    q_widths, p_widths = masses(split.q.masses, split.p.masses, split.selection)
    posterior, prior = masses(scenario.posterior, scenario.prior, split.total)
    average = "So the average is undefined."
    added = "With realization undefined, there is no sum to check."
    star: Sequence[str] = ["Q★ is undefined, as P has no cuts in a column that it leaves empty."]
    if split.symmetrized is not None:
        exact = _exact(scenario.posterior, split.symmetrized, log)
        weights = (f"{width}\xa0×\xa0{exact}" for width in q_widths if width != "0")
        average = f"{' + '.join(weights) if exact else _average(split, unit)} "
        average += equals(scenario.posterior, split.symmetrized, split.realization)
        added = f"{total} {equals_sign(total, selection, realization)} {selection} + {realization}"
        q_star, _ = masses(split.symmetrized, scenario.prior, split.selection)
        star = [f"Q★ = {_listed(q_star)}", f"KL(Q★‖P) {_about(selection)}", "its Z = 0"]
    return [
        Note(
            "1. Compare the widths",
            "Add up each column to get the probability of its behavior. The paper calls these "
            "widths π. The KL between Q's widths and P's widths is behavior selection.",
            (
                f"π under P = {_listed(p_widths)}",
                f"π under Q = {_listed(q_widths)}",
                f"{written_out(q_widths, p_widths)} "
                + equals(split.q.masses, split.p.masses, split.selection),
            ),
            "selection",
            "selection = KL(π_Q ‖ π_P)",
        ),
        Note(
            "2. Compare the cuts",
            "Inside each column, compare Q's shares with P's. The paper calls a behavior k, and "
            "its shares Q(·|k) and P(·|k). Average these KLs by Q's widths, and you have "
            "realization, which is −Z.",
            (*map(inside, split.fibers.values()), average),
            "realization",
            "−Z_PB = Σ_k π_Q(k) KL(Q(·|k) ‖ P(·|k))",
        ),
        Note(
            "3. Check the total",
            "Now ignore the columns, and compute the KL rule by rule. It is the sum of the two "
            "parts.",
            (
                f"{written_out(posterior, prior)} "
                + equals(scenario.posterior, scenario.prior, split.total),
                added,
            ),
            notation="KL(Q‖P) = KL(π_Q ‖ π_P) − Z_PB",
        ),
        Note(
            "4. Find Q★",
            "Keep Q's widths, and take P's cuts. No posterior that predicts as Q does has a "
            "smaller KL (Theorem 1).",
            tuple(star),
            notation="Q★(θ) = π_Q(k) P(θ|k)",
        ),
    ]


@cache
def rounding_remark() -> str:
    split = H1.split
    parts = [divergence(term, digits=_DIGITS) for term in (split.selection, split.realization)]
    return (
        f"The paper prints H.1's total as {sum(map(float, parts)):.4f}, the sum of its rounded "
        f"terms {parts[0]} and {parts[1]}. The total itself is "
        f"{divergence(split.total, digits=6)} nats, which rounds to "
        f"{divergence(split.total, digits=_DIGITS)}."
    )


def _exact(q: Iterable[float], p: Iterable[float], log: str) -> str:
    """The KL as the log of a factor, if Q is a simple multiple of P on all that it uses, or ""."""
    ratios = [a / b if b > a / 1000 else math.inf for a, b in zip(q, p, strict=True) if a]
    factor = Fraction(min(*ratios, 1000)).limit_denominator(20)
    if factor == 1 or not all(math.isclose(each, factor, rel_tol=1e-12) for each in ratios):
        return ""
    return f"{log}\xa0{factor}" if factor.denominator == 1 else f"{log}({factor})"


def _divergence(*masses: float) -> list[float]:
    """The KL from Q's masses and then P's, as on paper: rounded, they may not add up to 1."""
    pairs = zip(masses[: len(masses) // 2], masses[len(masses) // 2 :], strict=True)
    return [sum(q * (math.log(q) - math.log(p)) if p else math.inf for q, p in pairs if q)]


def _average(split: Decomposition, unit: str) -> str:
    def weighted(*factors: float) -> list[float]:
        return [sum(a * b for a, b in zip(factors[::2], factors[1::2], strict=True))]

    def write(value: float, digits: int) -> str:
        # A mass that is not 0 must not read as 0, least of all beside ∞.
        return (
            significant(value, digits) if 0 < value < 1e-4 else short(value, max(digits, _DIGITS))
        )

    used = [
        (f.posterior_mass, f.within_kl) for f in split.fibers.values() if f.within_kl is not None
    ]
    # Rounding error in a divergence of 0 is not worth printing.
    factors = [each for mass, kl in used for each in (mass, round(kl / UNITS[unit], 12))]
    result = (split.realization or 0) / UNITS[unit]
    texts = operands(factors, weighted, [result], lambda each: fixed(each, _DIGITS), write)
    return " + ".join(map("\xa0×\xa0".join, zip(texts[::2], texts[1::2], strict=True)))


def _listed(masses: Sequence[str]) -> str:
    return f"({', '.join(masses)})"


def _about(amount: str) -> str:
    return f"{'≈' if amount[0].isdigit() else 'is'}\xa0{amount}"
