"""The controls that say what to train, and the data that they stand for."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from zviz.core.network.data import Dataset, generated_dataset, largest_sample, split_dataset
from zviz.formats.breast_cancer import CREDIT, breast_cancer
from zviz.formats.labelled import LabelledData
from zviz.settings.network import DATA, VIEWS, NetworkSettings
from zviz.ui import controls, prose
from zviz.ui.network.own_table import ask_for_table, column_controls, own_table
from zviz.ui.network.sharing import Shelf
from zviz.ui.network.trainer import PUBLIC_SHELF, Trained, trained_networks
from zviz.ui.state import Page

_N = NetworkSettings.declared("n")


@dataclass(frozen=True)
class Source:
    dataset: Dataset
    origin: str
    input_names: tuple[str, ...] = ("input 1", "input 2")
    class_names: tuple[str, str] = ("class A", "class B")
    shelf: Shelf[Trained] = PUBLIC_SHELF
    largest_n: int = _N["high"]


@dataclass(frozen=True)
class Recipe:
    source: Source
    seed: int
    status: DeltaGenerator

    def train(self, widths: Sequence[int]) -> list[Trained]:
        source = self.source
        return trained_networks(source.dataset, widths, self.seed, source.shelf, self.status)


def recipe_controls(page: Page[NetworkSettings]) -> Recipe | None:
    """None while a visitor's table cannot be trained on. A message then says why."""
    settings, own = page.settings, own_table()
    source, problem = None, ""
    try:
        source = _source(settings)
    except ValueError as error:
        problem = str(error)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.tabs(page, "view", "View", VIEWS)
        controls.select(page, "data", "Data", DATA, width=190)
        _sample_size(page, source)
        controls.number(
            page, "width", "Hidden units", width=140, disabled=settings.view == "widths"
        )
        controls.number(page, "seed", "Seed", width=130)
        status = st.empty()
        st.space("stretch")
        controls.reset_button(page, keep=("view",))
    with st.container(key="own-table" if settings.data == "own" else "unseen-own-table"):
        if settings.data == "own" and own:
            column_controls(own)
        elif settings.data == "own":
            ask_for_table(page)
        if problem:
            prose.message(problem, error=True)
    return Recipe(source, settings.seed, status) if source else None


def _sample_size(page: Page[NetworkSettings], source: Source | None) -> None:
    """A table may have too few rows for the n that is set. The control shows the n in use."""
    most = source.largest_n if source else _N["high"]
    n = len(source.dataset.sample.labels) if source else page.settings.n
    limits = _N["low"], most
    controls.number_box(
        page, "n", "Examples, n", n, limits, lambda n: page.update(n=n), step=100, width=140
    )


def _source(settings: NetworkSettings) -> Source:
    if settings.data == "cancer":
        return _from_table(breast_cancer(), settings, PUBLIC_SHELF, f" {CREDIT}")
    if settings.data == "own" and (own := own_table()):
        return _from_table(own.labelled(), settings, own.shelf)
    shape = "moons" if settings.data == "own" else settings.data
    dataset = generated_dataset(shape, n=settings.n, seed=settings.seed)
    fresh = len(dataset.held_out.labels)
    return Source(
        dataset, f"The seed generates the sample, and {fresh:,} more examples to test on."
    )


def _from_table(
    data: LabelledData, settings: NetworkSettings, shelf: Shelf[Trained], credit: str = ""
) -> Source:
    rows = len(data.examples.labels)
    most = min(_N["high"], largest_sample(rows))
    n = min(settings.n, most)
    origin = (
        f"The seed picks {n:,} of the {rows:,} rows as the sample; n can be at most four fifths of "
        f"them. The other {rows - n:,} set the scale of the inputs and measure the held-out risk. "
        f"The certificates take the rows to be independent draws from one population.{credit}"
    )
    dataset = split_dataset(data.examples, n=n, seed=settings.seed)
    return Source(dataset, origin, data.input_names, data.class_names, shelf, most)
