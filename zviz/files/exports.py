"""A scenario and its split, for spreadsheets, papers and programs."""

import math
import re
from collections.abc import Iterator

from zviz.core.finite.overview import heaviest
from zviz.core.finite.split import contributions
from zviz.files.spreadsheet import csv_bytes, guarded
from zviz.space.generated import FiniteSpace
from zviz.space.scenario import BOARD_CONFIGURATIONS, Scenario
from zviz.text import divergence, fixed

CONFIGURATIONS_FILE = "zviz-configurations.csv"

_LATEX_ROWS = 48
_LATEX = {
    **{letter: f"\\{letter}" for letter in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    **{letter: f"${letter}$" for letter in "<>|"},
    **{letter: f"{{{letter}}}" for letter in "[]*"},  # these would extend the previous row's \\
    "θ": r"$\theta$",
    "β": r"$\beta$",
    "−": "$-$",
    "·": r"$\cdot$",
    "≡": r"$\equiv$",
    "∞": r"$\infty$",
}


def spelled_out(value: float | None) -> float | str:
    if value is None or math.isnan(value):
        return "undefined"
    return {math.inf: "infinity", -math.inf: "-infinity"}.get(value, float(value))


def configurations_csv(scenario: Scenario) -> bytes:
    """Also the template: this file reads back as the same scenario."""
    risks = dict(scenario.risks)
    cells = zip(scenario.names, scenario.behaviors, scenario.prior, scenario.posterior, strict=True)
    rows = ((guarded(name), guarded(k), p, q, risks.get(k, "")) for name, k, p, q in cells)
    return csv_bytes(("configuration", "behavior", "prior", "posterior", "risk"), rows)


def fibers_csv(space: FiniteSpace) -> bytes:
    split = space.split
    columns = (split.p.masses, split.q.masses, split.within_or_nan, *contributions(split))
    rows = (
        (guarded(space.label(fiber)), size, *(spelled_out(column[fiber]) for column in columns))
        for fiber, size in enumerate(split.partition.sizes.tolist())
    )
    masses = ("behavior", "configurations", "prior mass", "posterior mass")
    return csv_bytes((*masses, "within KL (nats)", "selection (nats)", "realization (nats)"), rows)


def latex_table(space: FiniteSpace, unit: str) -> str:
    """A row for each fiber; past 48, the heaviest and one row for all others."""
    split = space.split
    q, p, sizes = split.q.masses, split.p.masses, split.partition.sizes
    shares = contributions(split)
    shown = sorted(heaviest(q + p, _LATEX_ROWS).tolist())
    others = sorted(set(range(len(q))) - set(shown))

    def row(label: str, fibers: list[int] | slice, *terms: float | None) -> str:
        masses = (fixed(each[fibers].sum(), 4) for each in (p, q))
        amounts = (divergence(t, unit, 4) for t in terms or (s[fibers].sum() for s in shares))
        cells = (label, str(sizes[fibers].sum()), *masses, *amounts)
        return " & ".join(map(_escaped, cells)) + r" \\"

    def lines() -> Iterator[str]:
        yield r"\begin{tabular}{lrrrrr}"
        yield r"\hline"
        yield r"Behavior & Configurations & $\pi_P$ & $\pi_Q$ & Selection & Realization \\ \hline"
        yield from (row(space.label(fiber), [fiber]) for fiber in shown)
        if others:
            yield row("All others", others)
        yield r"\hline"
        yield row("Sum", slice(None), split.selection, split.realization)
        total = _escaped(divergence(split.total, unit, 4))
        yield rf"\multicolumn{{6}}{{r}}{{$\mathrm{{KL}}(Q \| P)$: {total} {unit}}} \\ \hline"
        yield r"\end{tabular}"

    return "\n".join(lines()) + "\n"


def python_snippet(space: FiniteSpace) -> str:
    if isinstance(space, Scenario) and len(space) <= BOARD_CONFIGURATIONS:
        setup = "import zviz\n"
        column = {
            name: repr(list(getattr(space, name))) for name in ("posterior", "prior", "behaviors")
        }
    else:
        setup = (
            "import pandas as pd\nimport zviz\n\n# Download the configurations first.\n"
            f'table = pd.read_csv("{CONFIGURATIONS_FILE}", dtype={{"behavior": str}},\n'
            '                    keep_default_na=False, float_precision="round_trip")'
        )
        column = {
            name: f'table["{name.rstrip("s")}"]' for name in ("posterior", "prior", "behaviors")
        }
    arguments = "".join(f"    {name}={value},\n" for name, value in column.items())
    return (
        f"{setup}\nsplit = zviz.decompose(\n{arguments})\n"
        "print(split.total, split.selection, split.realization)  # in nats\n"
    )


def _escaped(text: str) -> str:
    return re.sub(".", lambda letter: _LATEX.get(letter[0], letter[0]), text)
