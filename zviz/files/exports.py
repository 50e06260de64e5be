"""A scenario and its split, for spreadsheets, papers and programs."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from zviz.core.finite.split import contributions
from zviz.files.spreadsheet import csv_bytes, guarded
from zviz.space.generated import FiniteSpace
from zviz.space.scenario import BOARD_CONFIGURATIONS, Scenario

CONFIGURATIONS_FILE = "zviz-configurations.csv"

_COLUMNS = ("configuration", "behavior", "prior", "posterior", "risk")
_SAMPLED_ROWS = 1_000


def spelled_out(value: float | None) -> float | str:
    if value is None or math.isnan(value):
        return "undefined"
    return {math.inf: "infinity", -math.inf: "-infinity"}.get(value, float(value))


def configurations_csv(space: FiniteSpace) -> bytes:
    """A CSV with a row for each configuration. It reads back as the same scenario."""
    return csv_bytes(_COLUMNS, _rows(space, range(len(space))))


def _rows(space: FiniteSpace, configurations: Iterable[int]) -> Iterator[tuple[object, ...]]:
    """Yield the rows of these configurations, as a large space has no list of its names."""
    fiber_of, risks = space.split.partition.fiber_of, space.fiber_risks
    prior, posterior = np.asarray(space.prior), np.asarray(space.posterior)
    label = lru_cache(_SAMPLED_ROWS)(lambda fiber: guarded(space.label(fiber)))
    for at in configurations:
        risk = math.nan if risks is None else float(risks[fiber_of[at]])
        masses = float(prior[at]), float(posterior[at])
        yield (
            guarded(space.name(at)),
            label(fiber_of[at]),
            *masses,
            "" if math.isnan(risk) else risk,
        )


def is_our_export(data: bytes | str) -> bool:
    """Whether a file is a CSV as we wrote it. A spreadsheet would save it without the quotes."""
    return isinstance(data, bytes) and data.startswith(csv_bytes(_COLUMNS, []) + b'"')


def configurations_csv_size(space: FiniteSpace) -> int:
    """Estimate the CSV's bytes from a sample of its rows, as writing 200,000 takes a second."""
    sample = np.random.default_rng(0).permutation(len(space))[:_SAMPLED_ROWS].tolist()
    return len(csv_bytes((), _rows(space, sample))) * len(space) // len(sample)


def fibers_csv(space: FiniteSpace) -> bytes:
    split = space.split
    columns = (split.p.masses, split.q.masses, split.within_or_nan, *contributions(split))
    rows = (
        (guarded(space.label(fiber)), size, *(spelled_out(column[fiber]) for column in columns))
        for fiber, size in enumerate(split.partition.sizes.tolist())
    )
    masses = ("behavior", "configurations", "prior mass", "posterior mass")
    return csv_bytes((*masses, "within KL (nats)", "selection (nats)", "realization (nats)"), rows)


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
