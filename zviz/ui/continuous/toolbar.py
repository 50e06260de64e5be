"""The row of controls above the plane."""

from collections.abc import Mapping

import streamlit as st

from zviz.settings.continuous import ContinuousSettings
from zviz.ui import controls
from zviz.ui.state import Page

_MAPS = {"sum": "Sum", "product": "Product", "radius": "Radius"}
_EXPERIMENTS = {"squeeze": "Same landscape, new Z", "rescale": "Same predictor, new curvature"}


def toolbar(page: Page[ContinuousSettings], views: Mapping[str, str]) -> None:
    view = page.settings.view
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.tabs(page, "view", "View", views)
        st.space("stretch")
        if view == "flatness":
            controls.tabs(page, "experiment", "Experiment", _EXPERIMENTS)
        elif view != "volume":
            controls.tabs(page, "map", "Behavior map", _MAPS)
        if view != "flatness":
            with st.popover("Set Q"):
                _shape(page)
        controls.reset_button(page, keep=("view", "map", "experiment"))


def _shape(page: Page[ContinuousSettings]) -> None:
    controls.number(page, "length", "Width along its axis", step=0.1)
    controls.number(page, "width", "Width across its axis", step=0.05)
    controls.number(page, "tilt", "Tilt of its axis, degrees", step=15)
    controls.number(page, "a", "Center, a", step=0.1)
    controls.number(page, "b", "Center, b", step=0.1)
