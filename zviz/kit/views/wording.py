"""Certificates and counts as every page writes them."""

from functools import cache

from zviz.core.bounds.certificate import Certificate
from zviz.kit.views.view import Readout
from zviz.space.presets import H1
from zviz.text import fixed, rounded_up, short


def is_vacuous(certificate: float) -> bool:
    """Whether a certificate is shown as 1 or more, which every risk satisfies anyway."""
    return certificate > 0.999


def certified(certificate: float) -> str:
    return f"{rounded_up(certificate)}{' (vacuous)' if is_vacuous(certificate) else ''}"


def improvement(classical: float, tighter: float) -> str:
    """Words for how a certificate changes without realization: “stays at …” or “falls from …”."""
    before, after = certified(classical), certified(tighter)
    return f"stays at {after}" if before == after else f"falls from {before} to {after}"


def change(before: float | None, after: float | None) -> str:
    """Words for how a number's printed digits change: “stays …” or “goes from … to …”."""
    start, end = fixed(before), fixed(after)
    return f"stays {end}" if start == end else f"goes from {start} to {end}"


def bound_readout(name: str, label: str, certificate: float, tone: str = "plain") -> Readout:
    label = f"{label}, vacuous" if is_vacuous(certificate) else label
    return Readout(name, label, rounded_up(certificate), certificate, tone)


def number_readout(name: str, label: str, value: float, tone: str = "plain") -> Readout:
    return Readout(name, label, fixed(value), value, tone)


def misses_readout(name: str, label: str, misses: int, draws: int, delta: float) -> Readout:
    tone = "danger" if misses > delta * draws else "plain"
    return Readout(name, label, f"{misses:,} of {draws:,}", misses, tone)


def percent(share: float) -> str:
    return f"{short(100 * share, 10)}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@cache
def h1_remark() -> str:
    split = H1.split
    example = Certificate(0.1, split.total, split.selection, n=100, delta=0.05)
    share = fixed(100 * (1 - split.selection / split.total), 0)
    return (
        f"In the paper's example H.1, realization is {share}% of the KL, but leaving it out "
        f"improves the certificate by far less. With {example.n} examples, "
        f"{percent(1 - example.delta)} confidence and an illustrative risk of "
        f"{example.empirical_risk}, the bound only moves from {certified(example.classical)} to "
        f"{certified(example.behavior_level)}. That is because the term for confidence is "
        f"{fixed(example.confidence_cost)} nats, and the whole KL only {fixed(split.total)}."
    )
