"""The Bounds page: what the split does to a generalization guarantee, and when that fails."""

import streamlit as st

from zviz.settings.bounds import BoundsSettings
from zviz.ui import controls
from zviz.ui.bounds import best, calculator, certificate, cheats, coverage, merging
from zviz.ui.bounds.panel import new_sample_button
from zviz.ui.shell import credit, open_page

# Each view's tab, its lead and what draws it. The calculator's lead depends on its numbers.
VIEWS = {
    "certificate": (
        "The certificate",
        "A PAC-Bayes bound turns the error rate on a sample, the empirical risk, into a "
        "certificate: a ceiling on the true risk, on new examples.",
        certificate.show,
    ),
    "coverage": (
        "How often it holds",
        "“With probability 1 − δ” speaks of samples: draw many, and at most a share δ may give a "
        "certificate below the true risk.",
        coverage.show,
    ),
    "break": (
        "Break it",
        "A smaller KL gives a better certificate, so why not group configurations at will, or "
        "choose the prior last? Each cheat runs on 1,000 samples.",
        cheats.show,
    ),
    "merge": (
        "Nearly the same behavior",
        "Merging similar behaviors can make selection cheaper. But then the certificate is for Q★, "
        "which spreads Q over each merged fiber.",
        merging.show,
    ),
    "best": (
        "The best posterior",
        "Fitting the sample costs KL. The Gibbs posterior, the prior tilted toward good fits, "
        "strikes the best bargain and pays nothing for realization.",
        best.show,
    ),
    "calculator": ("Calculator", "", calculator.show),
}

page = open_page(
    "bounds",
    BoundsSettings,
    title="What does the split buy?",
    lead=lambda settings: VIEWS[settings.view][1] or calculator.lead(settings),
)
with st.container(horizontal=True, vertical_alignment="center"):
    controls.tabs(page, "view", "View", {view: tab for view, (tab, _, _) in VIEWS.items()})
    st.space("stretch")
    if page.settings.view != "calculator":
        new_sample_button(page)
    controls.reset_button(page, keep=("view",))
VIEWS[page.settings.view][2](page)
credit()
