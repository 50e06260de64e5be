"""Certificates and counts as every page writes them."""

from zviz.text import fixed, rounded_up, short
from zviz.ui.live import Readout


def is_vacuous(certificate: float) -> bool:
    """Whether it is shown as 1 or more, which every risk satisfies anyway."""
    return certificate > 0.999


def certified(certificate: float) -> str:
    return f"{rounded_up(certificate)}{' (vacuous)' if is_vacuous(certificate) else ''}"


def improvement(classical: float, tighter: float) -> str:
    """What becomes of a certificate when realization is left out."""
    before, after = certified(classical), certified(tighter)
    return f"stays at {after}" if before == after else f"falls from {before} to {after}"


def change(before: float | None, after: float | None) -> str:
    """What becomes of a number, as far as its printed digits tell."""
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
