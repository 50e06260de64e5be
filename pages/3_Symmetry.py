"""The Symmetry page: one function has many sets of weights, and the KL charges for the choice."""

import streamlit as st

from zviz.settings.symmetry import SymmetrySettings
from zviz.ui import controls
from zviz.ui.shell import credit, open_page
from zviz.ui.symmetry import count, overlap, shuffle, spread

# Each view's tab, its lead and what draws it.
VIEWS = {
    "shuffle": (
        "Shuffle a network",
        "Reorder a network's hidden units, and you get a copy that predicts exactly the same. "
        "The KL divergence still charges for which copy you picked.",
        shuffle.show,
    ),
    "count": (
        "Count the copies",
        "A network with h hidden units has h! orders, all with one behavior. The classical bound "
        "pays for picking one, and the behavior-level bound does not.",
        count.show,
    ),
    "spread": (
        "Spread over them",
        "The reordered copies of one network form an orbit. The prior P treats them alike, so the "
        "more of them the posterior Q uses, the less it pays.",
        spread.show,
    ),
    "overlap": (
        "Let them overlap",
        "In practice the posterior Q is a cloud around the weights of h units. Widen it until its "
        "reordered copies overlap, and picking one costs less than log h!.",
        overlap.show,
    ),
}
TOOLBARS = {"shuffle": shuffle.toolbar, "count": count.toolbar, "overlap": overlap.toolbar}

page = open_page(
    "symmetry",
    SymmetrySettings,
    title="One function, many sets of weights",
    lead=lambda settings: VIEWS[settings.view][1],
)
view = page.settings.view

with st.container(horizontal=True, vertical_alignment="center"):
    controls.tabs(page, "view", "View", {name: tab for name, (tab, _, _) in VIEWS.items()})
    st.space("stretch")
    if view in TOOLBARS:
        TOOLBARS[view](page)
    controls.reset_button(page, keep=("view", "activation"))
VIEWS[view][2](page)
credit()
