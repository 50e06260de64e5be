"""The row above the board: where to start, the behavior map, and the space's size."""

from dataclasses import replace

import streamlit as st

from zviz.core.spaces import BooleanSpace
from zviz.editing import MAP_RULES, with_configuration, without_configuration
from zviz.generated import FAMILIES
from zviz.presets import PRESETS
from zviz.scenario import BOARD_CONFIGURATIONS, MAX_LABEL_LENGTH
from zviz.settings.bounds import for_scenario
from zviz.settings.build import BuildSettings
from zviz.settings.recipe import Recipe
from zviz.ui import controls, prose
from zviz.ui.shell import page_link
from zviz.ui.state import Page

_STARTS = {key: each.title for key, each in (PRESETS | FAMILIES).items()}


def lead(settings: BuildSettings) -> str:
    if settings.recipe:
        return FAMILIES[settings.recipe.family].point
    if settings.start and settings.rule == "hand":
        return PRESETS[settings.start].point
    return "Change the behavior map, and the total holds while the split moves."


def toolbar(page: Page[BuildSettings]) -> None:
    settings = page.settings
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.menu(
            "build-start",
            "Start from",
            _STARTS,
            settings.start,
            lambda key: page.change(lambda old: old.started_from(key)),
            placeholder="Your own space",
            width=270,
        )
        if settings.recipe:
            _recipe_controls(page, settings.recipe)
            return
        controls.select(page, "rule", "Behavior map", MAP_RULES, width=150)
        if settings.rule in ("blocks", "mod"):
            controls.number(page, "groups", "Behaviors, k", width=130)
        if settings.has_sliders:
            _add_control(page)
            _remove_control(page)
        if settings.shown.risks:
            _link_to_bounds(settings)


def _link_to_bounds(settings: BuildSettings) -> None:
    st.space("stretch")
    try:
        page_link("bounds", "What guarantee does this give? →", for_scenario(settings.shown))
    except ValueError as error:
        prose.aside(str(error))


def revise_recipe(page: Page[BuildSettings], **changes: object) -> None:
    """For changes that keep the configurations, and so P and Q."""
    if page.settings.recipe:
        page.update(recipe={**page.settings.recipe.to_json(), **changes})


def _recipe_controls(page: Page[BuildSettings], recipe: Recipe) -> None:
    family = FAMILIES[recipe.family]

    def dimension(field: str, label: str) -> None:
        def resize(value: int) -> None:
            page.change(
                lambda old: old.generating((old.recipe or recipe).resized(**{field: value}))
            )

        limits = 1, Recipe.declared(field)["high"]
        controls.number_box(page, field, label, getattr(recipe, field), limits, resize, width=130)

    def show_map(key: str) -> None:
        compare = recipe.map if key == recipe.compare else recipe.compare
        revise_recipe(page, map=key, compare=compare)

    if family.size_label:
        dimension("size", family.size_label)
    if family.weight_label:
        dimension("max_weight", family.weight_label)
    controls.menu("build-map", "Behavior map", family.maps, recipe.map, show_map, width=215)
    space = recipe.grouped(recipe.map).space
    if isinstance(space, BooleanSpace) and "chosen" in (recipe.map, recipe.compare):
        rows = ["".join(map(str, point)) for point in space.inputs]
        picked = [row for at, row in enumerate(rows) if recipe.chosen >> at & 1]

        def choose(kept: list[str]) -> None:
            revise_recipe(page, chosen=sum(1 << int(row, 2) for row in kept))

        wiring = controls.bound("build-chosen", picked, choose, len(rows))
        st.multiselect("Inputs that count", rows, picked, **wiring)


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
    names = page.settings.scenario.names
    key = f"removed-{hash(names)}"  # a drop-down that outlived its options would report an old one

    def removed(settings: BuildSettings) -> BuildSettings:
        name = st.session_state[key]
        return replace(settings, scenario=without_configuration(settings.scenario, name))

    with st.popover("Remove"), st.form("remove", border=False, width=280):
        st.selectbox("Configuration", names[::-1], key=key)
        st.form_submit_button("Remove configuration", on_click=lambda: page.change(removed))
        prose.aside("The others take up its mass in proportion.")
