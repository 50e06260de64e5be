"""The four steps of the paper's example H.1, worked with any scenario's numbers."""

from collections.abc import Iterable, Sequence
from functools import cache

from zviz.core.split import Fiber
from zviz.presets import H1
from zviz.scenario import Scenario
from zviz.text import divergence, equals_sign, listed, probability
from zviz.ui.prose import Note

_DIGITS = 4  # as in the paper


def worked_steps(scenario: Scenario, unit: str) -> list[Note]:
    split = scenario.split
    log = "log" if unit == "nats" else "log₂"

    def amount(nats: float | None) -> str:
        return divergence(nats, unit, _DIGITS)

    def written_out(q: Iterable[float], p: Iterable[float]) -> str:
        pairs = [(probability(a), probability(b)) for a, b in zip(q, p, strict=True) if a > 0]
        return " + ".join(f"{a}\xa0{log}({a}/{b})" for a, b in pairs)

    def inside(fiber: Fiber) -> str:
        if fiber.posterior_conditional is None:
            return f"{fiber.label}: Q leaves it empty, so it adds 0"
        if fiber.prior_conditional is None:
            return f"{fiber.label}: P leaves it empty, so it is undefined"
        q, p = listed(fiber.posterior_conditional), listed(fiber.prior_conditional)
        return f"{fiber.label}: {q} against {p} costs\xa0{amount(fiber.within_kl)}"

    used = [fiber for fiber in split.fibers.values() if fiber.posterior_mass > 0]
    average = " + ".join(
        f"{probability(f.posterior_mass)}\xa0×\xa0{amount(f.within_kl)}" for f in used
    )
    total, selection, realization = map(amount, (split.total, split.selection, split.realization))
    star: Sequence[str] = ["Q★ is undefined: P has no cuts to lend where it has no mass."]
    if split.symmetrized is not None:
        star = [f"Q★ = {listed(split.symmetrized)}", f"KL(Q★‖P) {_about(selection)}", "its Z = 0"]
    return [
        Note(
            "1. Compare the widths",
            "Add up each fiber to get its behavior's probability, π. The divergence between "
            "these is the selection term.",
            (
                f"π under P = {listed(split.p.masses)}",
                f"π under Q = {listed(split.q.masses)}",
                f"{written_out(split.q.masses, split.p.masses)} {_about(selection)}",
            ),
            "selection",
        ),
        Note(
            "2. Compare the cuts",
            "Inside each fiber, compare Q's shares with P's. The average of these divergences "
            "is the realization term, −Z.",
            (*map(inside, split.fibers.values()), f"{average} {_about(realization)}"),
            "realization",
        ),
        Note(
            "3. Check the total",
            "Now ignore the behaviors, and compute KL(Q‖P) directly. It is the sum of the "
            "two terms.",
            (
                f"{written_out(scenario.posterior, scenario.prior)} {_about(total)}",
                f"{total} {equals_sign(total, selection, realization)} {selection} + {realization}",
            ),
        ),
        Note(
            "4. Symmetrize",
            "Keep Q's widths and take P's cuts. No posterior that behaves as Q does costs "
            "less (Theorem 1).",
            tuple(star),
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


def _about(amount: str) -> str:
    return f"{'≈' if amount[0].isdigit() else 'is'}\xa0{amount}"
