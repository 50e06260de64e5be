"""The row above the board: where to start, the behavior map, and the space's size."""

from dataclasses import replace
from functools import partial

import streamlit as st

from zviz.core.finite.spaces import BooleanSpace
from zviz.kit import prose
from zviz.kit.controls import Menu, Number, bound
from zviz.kit.shell import page_link
from zviz.kit.state import Page
from zviz.space.editing import MAP_RULES, with_configuration, without_configuration
from zviz.space.generated import FAMILIES
from zviz.space.presets import PRESETS
from zviz.space.scenario import BOARD_CONFIGURATIONS, MAX_LABEL_LENGTH
from zviz.topics.build.guarantee import calculator_fields
from zviz.topics.build.recipe import Recipe
from zviz.topics.build.settings import BuildSettings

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
        Menu(
            "start",
            "Start from",
            _STARTS,
            shown=settings.start,
            edit=BuildSettings.started_from,
            placeholder="Your own space",
            width=270,
        ).draw(page)
        if settings.recipe:
            _recipe_controls(page, settings.recipe)
            return
        Menu("rule", "Behavior map", MAP_RULES, width=150).draw(page)
        if settings.rule in ("blocks", "mod"):
            most = min(len(settings.scenario), BOARD_CONFIGURATIONS)
            in_use = min(settings.groups, most)
            Number("groups", "Behaviors, k", 1, (1, most), shown=in_use, width=130).draw(page)
        if settings.has_sliders:
            _add_control(page)
            _remove_control(page)
        if settings.shown.risks:
            _link_to_bounds(settings)


def _link_to_bounds(settings: BuildSettings) -> None:
    st.space("stretch")
    try:
        page_link("bounds", "What guarantee does this give? →", calculator_fields(settings.shown))
    except ValueError as error:
        prose.aside(str(error))


def _recipe_controls(page: Page[BuildSettings], recipe: Recipe) -> None:
    family = FAMILIES[recipe.family]

    def resized(field: str, old: BuildSettings, value: int) -> BuildSettings:
        return old.generating((old.recipe or recipe).resized(**{field: value}))

    def mapped(old: BuildSettings, key: str) -> BuildSettings:
        return old.revised(map=key, compare=recipe.map if key == recipe.compare else recipe.compare)

    for field, label in (("size", family.size_label), ("max_weight", family.weight_label)):
        if label:
            limits, edit = (1, Recipe.declared(field)["high"]), partial(resized, field)
            Number(
                field, label, 1, limits, shown=getattr(recipe, field), edit=edit, width=130
            ).draw(page)
    Menu("map", "Behavior map", family.maps, shown=recipe.map, edit=mapped, width=215).draw(page)
    space = recipe.grouped(recipe.map).space
    if isinstance(space, BooleanSpace) and "chosen" in (recipe.map, recipe.compare):
        rows = ["".join(map(str, point)) for point in space.inputs]
        picked = [row for at, row in enumerate(rows) if recipe.chosen >> at & 1]

        def choose(kept: list[str]) -> None:
            page.change(lambda old: old.revised(chosen=sum(1 << int(row, 2) for row in kept)))

        wiring = bound("build-chosen", picked, choose, len(rows))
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
        st.form_submit_button(
            "Add configuration", key="once-add", on_click=lambda: page.change(added)
        )
        prose.aside(f"It gets an even share of P and Q. The board holds {BOARD_CONFIGURATIONS}.")


def _remove_control(page: Page[BuildSettings]) -> None:
    names = page.settings.scenario.names
    key = f"removed-{hash(names)}"  # a drop-down that outlived its options would report an old one

    def removed(settings: BuildSettings) -> BuildSettings:
        name = st.session_state[key]
        return replace(settings, scenario=without_configuration(settings.scenario, name))

    with st.popover("Remove"), st.form("remove", border=False, width=280):
        st.selectbox("Configuration", names[::-1], key=key)
        st.form_submit_button(
            "Remove configuration", key="once-remove", on_click=lambda: page.change(removed)
        )
        prose.aside("The others take up its mass in proportion.")
