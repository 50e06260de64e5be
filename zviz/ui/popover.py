"""A number field that keeps its value inside a closed popover."""

from typing import Any

import streamlit as st

from zviz.ui import controls
from zviz.ui.state import Page


def number(page: Page[Any], field: str, label: str, **style: Any) -> None:
    # A closed popover's widgets miss the run that sets them, and would open on their minimum.
    # On every other run, the value therefore goes in as the default.
    value = getattr(page.settings, field)
    if st.session_state.get(f"{page.name}-{field}") == value:
        style["value"] = value
    controls.number(page, field, label, **style)
