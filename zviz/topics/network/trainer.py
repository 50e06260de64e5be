"""The data that the settings stand for, and the networks trained on it, one at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from zviz import work
from zviz.core.network.certificate import NetworkCertificate, certify_run
from zviz.core.network.data import (
    Dataset,
    Examples,
    generated_dataset,
    largest_sample,
    split_dataset,
)
from zviz.core.network.training import STEPS, Run, train_network
from zviz.files.breast_cancer import CREDIT, breast_cancer
from zviz.files.selection import LabelledData
from zviz.kit.page.controls import Control, Menu, Number, Popover
from zviz.topics.network.settings import DATA, NetworkSettings

LEAD = (
    "We train a small neural network. Rearranging its units changes no prediction, but its "
    "posterior Q favors some arrangements. That adds to the KL, and a certificate can leave it "
    "out."
)

_N = NetworkSettings.declared("n")
_DRAWN_EXAMPLES = 500
_REPORT_EVERY = STEPS // 5  # each report makes the browser render the whole page
_TRAININGS = work.Queue()


@dataclass(frozen=True, eq=False)
class Trained:
    run: Run
    certificates: list[NetworkCertificate]
    drawn: Examples
    origin: str

    @property
    def size(self) -> int:
        """The rough size in bytes. A posterior keeps a few arrays as long as its means."""
        weights = sum(4 * each.posterior.means.nbytes + 2000 for each in self.run)
        return weights + self.drawn.features.nbytes


def table_of(now: NetworkSettings) -> LabelledData | None:
    return breast_cancer() if now.data == "cancer" else now.table


def _largest_n(now: NetworkSettings) -> int:
    table = table_of(now)
    return int(min(_N["high"], largest_sample(len(table.examples.labels)) if table else math.inf))


def recipe_controls(now: NetworkSettings, *more: Control) -> list[Control]:
    """The controls for the data. Where a table has too few rows for n, they show the n in use."""
    most = _largest_n(now)
    size = Number("n", "Examples, n", 100, (_N["low"], most), shown=min(now.n, most))
    rare = Popover("More", [size, Number("seed", "Seed")])
    return [Menu("data", "Data", DATA, width=190), *more, rare]


def _dataset(now: NetworkSettings, n: int) -> tuple[Dataset, str]:
    """The dataset, and a sentence on where it comes from."""
    if (table := table_of(now)) is None:
        dataset = generated_dataset("moons" if now.data == "own" else now.data, n=n, seed=now.seed)
        fresh = len(dataset.held_out.labels)
        return dataset, f"The seed generates the sample, and {fresh:,} more examples to test on."
    rows = len(table.examples.labels)
    return split_dataset(table.examples, n=n, seed=now.seed), (
        f"The seed picks {n:,} of the {rows:,} rows as the sample; n can be at most four fifths of "
        f"them. The other {rows - n:,} set the scale of the inputs and measure the held-out risk. "
        "The certificates take the rows to be independent draws from one population. "
        + (CREDIT if now.data == "cancer" else "")
    )


def trained(now: NetworkSettings, widths: Sequence[int]) -> list[Trained]:
    """A trained network for each width. Each queues anew, so a sweep holds no one up for long."""
    n = min(now.n, _largest_n(now))

    def train(width: int) -> Trained:
        def progress(share: float) -> None:
            if round(share * STEPS) % _REPORT_EVERY == 0:
                work.report((widths.index(width) + share) / len(widths), f"Training {width} units…")

        with _TRAININGS.turn():
            dataset, origin = _dataset(now, n)
            run = train_network(dataset, width=width, seed=now.seed, on_progress=progress)
            drawn = dataset.sample.take(np.arange(min(n, _DRAWN_EXAMPLES)))
            return Trained(run, certify_run(run), drawn, origin)

    data = now.data, repr(now.table), n, now.seed
    return [work.remembered((*data, w), partial(train, w), lambda each: each.size) for w in widths]
