"""The row above the board: examples, the behavior map, and adding or removing configurations."""

from dataclasses import replace

import streamlit as st

from zviz.editing import MAP_RULES, with_configuration, without_configuration
from zviz.presets import PRESETS
from zviz.scenario import BOARD_CONFIGURATIONS, MAX_LABEL_LENGTH
from zviz.settings.build import BuildSettings
from zviz.ui import controls, prose
from zviz.ui.state import Page


def toolbar(page: Page[BuildSettings]) -> None:
    settings = page.settings
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.select(
            page,
            "preset",
            "Start from",
            {key: preset.title for key, preset in PRESETS.items()},
            on_change=lambda key: page.change(lambda old: old.started_from(key)),
            placeholder="Your own space",
            width=270,
        )
        controls.select(page, "rule", "Behavior map", MAP_RULES, width=150)
        if settings.rule in ("blocks", "mod"):
            controls.number(page, "groups", "Behaviors, k", width=130)
        _add_control(page)
        _remove_control(page)


def lead(settings: BuildSettings) -> str:
    if settings.preset and settings.shown == PRESETS[settings.preset].scenario:
        return PRESETS[settings.preset].point
    return "Change the behavior map, and the total holds while the split moves."


def _add_control(page: Page[BuildSettings]) -> None:
    scenario = page.settings.scenario

    def added(settings: BuildSettings) -> BuildSettings:
        name, behavior = (st.session_state[key].strip() for key in ("new-name", "new-behavior"))
        behavior = behavior or settings.scenario.behaviors[-1]
        grown = with_configuration(settings.scenario, name=name, behavior=behavior)
        st.session_state["new-name"] = ""
        return replace(settings, scenario=grown)

    with st.popover("Add"), st.form("add", border=False, width=280):
        st.text_input(
            "Name", key="new-name", max_chars=MAX_LABEL_LENGTH, placeholder="the next free θ"
        )
        st.text_input(
            "Its behavior, old or new",
            key="new-behavior",
            max_chars=MAX_LABEL_LENGTH,
            placeholder=scenario.behaviors[-1],
            disabled=page.settings.rule != "hand",
        )
        st.form_submit_button("Add configuration", on_click=lambda: page.change(added))
        prose.aside(f"It gets an even share of P and Q. The board holds {BOARD_CONFIGURATIONS}.")


def _remove_control(page: Page[BuildSettings]) -> None:
    def removed(settings: BuildSettings) -> BuildSettings:
        name = st.session_state["removed-name"]
        return replace(settings, scenario=without_configuration(settings.scenario, name))

    with st.popover("Remove"), st.form("remove", border=False, width=280):
        st.selectbox("Configuration", page.settings.scenario.names[::-1], key="removed-name")
        st.form_submit_button("Remove configuration", on_click=lambda: page.change(removed))
        prose.aside("The others take up its mass in proportion.")
