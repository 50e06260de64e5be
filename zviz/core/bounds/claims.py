"""Certificates on many samples, held against the true risks that they speak of."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zviz.core.checks import Floats

_BINS = 30


@dataclass(frozen=True, eq=False)
class Claims:
    certificate: Floats
    true_risk: Floats

    def __len__(self) -> int:
        return len(self.certificate)

    @property
    def margin(self) -> Floats:
        """The certificate minus the true risk, which is negative on a miss."""
        return self.certificate - self.true_risk

    @property
    def misses(self) -> int:
        return int((self.margin < 0).sum())

    @property
    def median(self) -> float:
        return float(np.median(self.certificate))

    def tallied(self) -> tuple["Claims", Floats]:
        """Each distinct outcome once, with the number of samples that gave it."""
        pairs = np.column_stack([self.certificate, self.true_risk])
        _, first, counts = np.unique(pairs.round(10), axis=0, return_index=True, return_counts=True)
        return Claims(self.certificate[first], self.true_risk[first]), counts.astype(np.float64)


def margin_histograms(runs: Sequence[Claims]) -> tuple[Floats, Floats]:
    """The centers of bins that all runs share, and each run's share of samples in each bin."""
    margins = np.concatenate([[0], *(run.margin for run in runs)])
    step = np.ptp(margins) / _BINS or 0.01
    # Zero is an edge, so that no bin mixes misses with samples that hold.
    edges = step * np.arange(margins.min() // step - 2, margins.max() // step + 4)
    shares = [np.histogram(run.margin, edges)[0] / len(run) for run in runs]
    return edges[:-1] + step / 2, np.array(shares)
