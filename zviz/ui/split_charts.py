"""The charts under a board. They load Plotly, so they wait to be asked for."""

from typing import Any

import numpy as np
import streamlit as st

from zviz.charts.split import contributions_chart, path_chart
from zviz.core.overview import heaviest, with_rest
from zviz.core.split import contributions, path_to_symmetrized
from zviz.generated import FiniteSpace
from zviz.scenario import BOARD_CONFIGURATIONS, Scenario
from zviz.text import divergence
from zviz.ui import live
from zviz.ui.state import Page

_HEAVIEST = 12


def charts_on_request(page: Page[Any], scenario: Scenario, unit: str) -> None:
    label = "Charts: each fiber's contribution, and the path from Q to Q★"
    expander = st.expander(label, key=f"{page.name}-charts", on_change="rerun")
    if expander.open:
        with expander:
            live.show(page, "split", split_frame(scenario, unit))


def split_frame(scenario: FiniteSpace, unit: str) -> live.Frame:
    split = scenario.split
    shown = np.arange(len(split.q.masses))
    if shown.size > BOARD_CONFIGURATIONS:
        shown = heaviest(split.q.masses + split.p.masses, _HEAVIEST)
    labels = list(map(scenario.label, shown.tolist()))
    shares = [with_rest(each, shown) for each in contributions(split)]
    figures = [
        contributions_chart([*labels, "all others"][: len(shares[0])], shares[0], shares[1], unit)
    ]
    steps = np.linspace(0, 1, 41 if len(scenario) <= 10_000 else 9)
    path = path_to_symmetrized(split, prior=np.array(scenario.prior), steps=steps)
    signed = "A fiber that Q makes less likely has a negative share of selection."
    if not path:
        return live.Frame(figures, f"{signed} Q★ is undefined here, so no path leads to it.")
    fall = "stays ∞ until Q★, where it is 0"
    if np.isfinite(split.total):
        fall = f"goes from {divergence(split.realization, unit)} to 0"
    return live.Frame(
        [*figures, path_chart(steps, path, unit)],
        f"{signed} On the way to Q★, selection holds at {divergence(split.selection, unit)} "
        f"{unit} while realization {fall}.",
    )
