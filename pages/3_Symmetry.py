"""The Symmetry page: one function has many sets of weights, and the KL charges for the choice."""

import streamlit as st

from zviz.settings.symmetry import SymmetrySettings
from zviz.ui import controls
from zviz.ui.shell import credit, open_page
from zviz.ui.symmetry import count, overlap, shuffle, spread

NAMES = {
    "shuffle": "Shuffle a network",
    "count": "Count the copies",
    "spread": "Spread over them",
    "overlap": "Let them overlap",
}
VIEWS = {
    "shuffle": shuffle.show,
    "count": count.show,
    "spread": spread.show,
    "overlap": overlap.show,
}
TOOLBARS = {"shuffle": shuffle.toolbar, "count": count.toolbar, "overlap": overlap.toolbar}

page = open_page(
    "symmetry",
    SymmetrySettings,
    title="One function, many sets of weights",
    lead="Reorder a network's hidden units, and you get a copy that predicts exactly the same. "
    "The classical KL divergence still charges for which copy you picked.",
)
view = page.settings.view

with st.container(horizontal=True, vertical_alignment="center"):
    controls.tabs(page, "view", "View", NAMES)
    st.space("stretch")
    if view in TOOLBARS:
        TOOLBARS[view](page)
    controls.reset_button(page, keep=("view", "activation"))
VIEWS[view](page)
credit()
