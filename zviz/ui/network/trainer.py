"""Train on request, one network at a time on the whole server, and never the same one twice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from streamlit.delta_generator import DeltaGenerator

from zviz.core.checks import Floats
from zviz.core.network.boundaries import Plane, drawn_boundaries, plane_for
from zviz.core.network.certificate import Certificate, certify_run
from zviz.core.network.data import Dataset
from zviz.core.network.training import Run, train_network
from zviz.core.network.units import Units, grouped_units
from zviz.ui.network.sharing import Line, Shelf

DRAWN_NETWORKS = 12
_DRAWN_EXAMPLES = 500
_PROGRESS_MARKS = 20


@dataclass(frozen=True, eq=False)
class Trained:
    """A run, with what the page shows of each checkpoint."""

    run: Run
    plane: Plane

    @cached_property
    def certificates(self) -> list[Certificate]:
        return certify_run(self.run)

    @cached_property
    def units(self) -> list[Units]:
        return [grouped_units(each.posterior) for each in self.run]

    @cached_property
    def boundaries(self) -> list[Floats]:
        posteriors = (each.posterior for each in self.run)
        return [drawn_boundaries(each, self.plane, count=DRAWN_NETWORKS) for each in posteriors]


PUBLIC_SHELF: Shelf[Trained] = Shelf(36)
_LINE = Line()


def trained_networks(
    dataset: Dataset,
    widths: Sequence[int],
    seed: int,
    shelf: Shelf[Trained],
    status: DeltaGenerator,
) -> list[Trained]:
    """Each width joins the line anew, so that a sweep holds no one up for long."""
    networks = []
    for done, width in enumerate(widths):
        key, progress = (dataset.fingerprint, width, seed), _Progress(status, widths, done)
        if (network := shelf.get(key)) is None:
            with _LINE.turn(progress.waiting):
                # A class opens one link together, and then the first in line trains for all.
                network = shelf.get(key) or shelf.put(key, _train(dataset, width, seed, progress))
        networks.append(network)
    status.empty()
    return networks


class _Progress:
    """Each update is also where Streamlit ends a run that the visitor has moved on from."""

    def __init__(self, status: DeltaGenerator, widths: Sequence[int], done: int) -> None:
        self._status, self._widths, self._done = status, widths, done
        self._mark = -1

    def waiting(self, ahead: int) -> None:
        self._show(0, f"Waiting to train: {ahead} ahead of you")

    def training(self, share: float) -> None:
        if (mark := int(share * _PROGRESS_MARKS)) > self._mark:
            self._mark = mark
            self._show(share, f"Training {self._widths[self._done]} units…")

    def _show(self, share: float, text: str) -> None:
        self._status.progress((self._done + share) / len(self._widths), text)


def _train(dataset: Dataset, width: int, seed: int, progress: _Progress) -> Trained:
    run = train_network(dataset, width=width, seed=seed, on_progress=progress.training)
    return Trained(run, plane_for(dataset.sample.take(slice(_DRAWN_EXAMPLES))))
