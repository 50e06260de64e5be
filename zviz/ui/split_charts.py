"""The charts under a board. They load Plotly, so they wait to be asked for."""

from typing import Any

import numpy as np
import streamlit as st

from zviz.charts.split import contributions_chart, path_chart
from zviz.core.split import contributions, path_to_symmetrized
from zviz.scenario import Scenario
from zviz.text import divergence
from zviz.ui import live
from zviz.ui.state import Page


def charts_on_request(page: Page[Any], scenario: Scenario, unit: str) -> None:
    label = "Charts: each fiber's contribution, and the path from Q to Q★"
    expander = st.expander(label, key=f"{page.name}-charts", on_change="rerun")
    if expander.open:
        with expander:
            live.show(page, "split", split_frame(scenario, unit))


def split_frame(scenario: Scenario, unit: str) -> live.Frame:
    split = scenario.split
    figures = [contributions_chart(scenario.fiber_labels, *contributions(split), unit)]
    steps = np.linspace(0, 1, 41)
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
