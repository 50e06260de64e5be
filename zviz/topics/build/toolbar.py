"""The row above the board: where to start, the behavior map, and the space's size."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from zviz.core.finite.spaces import BooleanSpace
from zviz.kit.page import prose
from zviz.kit.page.controls import Button, Menu, Number, bound
from zviz.kit.page.shell import page_link
from zviz.kit.page.state import Page, query_for
from zviz.location import PAGES
from zviz.space.editing import MAP_RULES, with_configuration, without_configuration
from zviz.space.examples import EXAMPLES
from zviz.space.generated import FAMILIES, FiniteSpace
from zviz.space.presets import PRESETS
from zviz.space.rule import Rule
from zviz.space.rule_problem import obstacle
from zviz.space.scenario import BOARD_CONFIGURATIONS, MAX_LABEL_LENGTH
from zviz.topics.build.guarantee import calculator_fields
from zviz.topics.build.recipe import Recipe
from zviz.topics.build.rule_boxes import has_mistake, own_rule_button, rule_boxes, rule_help
from zviz.topics.build.settings import BuildSettings

_STARTS = {key: kind[key].title for kind in (PRESETS, EXAMPLES, FAMILIES) for key in kind}


def lead(settings: BuildSettings) -> str:
    if settings.start in EXAMPLES:
        return EXAMPLES[settings.start].point
    if settings.recipe and settings.recipe.rule:
        return (
            "Every combination of the parameters is a configuration. Change a box, and press Enter."
        )
    if settings.recipe:
        return FAMILIES[settings.recipe.family].point
    if settings.start and settings.rule == "hand":
        return PRESETS[settings.start].point
    return "Change the behavior map, and the total holds while the split moves."


def toolbar(page: Page[BuildSettings], space: FiniteSpace) -> None:
    settings = page.settings
    rule = settings.recipe.rule if settings.recipe else None
    with st.container(horizontal=True, vertical_alignment="center" if rule else "bottom"):
        Menu(
            "start",
            "Start from",
            _STARTS,
            shown=settings.start,
            edit=BuildSettings.started_from,
            placeholder="Your own rule" if rule else "Your own space",
            labelled=not rule,
            width=270,
        ).draw(page)
        if rule:
            own_rule_button()
            rule_help(rule)
        elif settings.recipe:
            _recipe_controls(page, settings.recipe)
        else:
            _shape_controls(page)
        if space.fiber_risks is not None:
            _links_to_bounds(space, rule)
    with st.container(key="rule" if rule else "unseen-rule", gap="xsmall"):
        if rule:
            rule_boxes(page, rule)
            if account := _account_of(settings, rule, space):
                prose.aside(account)


def _shape_controls(page: Page[BuildSettings]) -> None:
    settings = page.settings
    Menu("rule", "Behavior map", MAP_RULES, width=150).draw(page)
    if settings.rule in ("blocks", "mod"):
        most = min(len(settings.scenario), BOARD_CONFIGURATIONS)
        in_use = min(settings.groups, most)
        Number("groups", "Behaviors, k", 1, (1, most), shown=in_use, width=130).draw(page)
    if settings.has_sliders:
        _add_control(page)
        _remove_control(page)
    Button("Type a rule", lambda now: now.started_from(next(iter(EXAMPLES)))).draw(page)


def _account_of(settings: BuildSettings, rule: Rule, space: FiniteSpace) -> str:
    model = rule.model
    pairs = {"P": (space.prior, model.prior), "Q": (space.posterior, model.posterior)}
    moved = [name for name, pair in pairs.items() if not np.allclose(*pair, rtol=1e-9, atol=0)]
    if not moved:
        return ""
    back = "Reset goes back" if settings.has_sliders else "0% goes back"
    if "P" in moved and not obstacle(rule):
        back += ", and learning uses the typed P"
    return f"You have moved {' and '.join(moved)} from the typed weights. {back}."


def _links_to_bounds(space: FiniteSpace, rule: Rule | None) -> None:
    st.space("stretch")
    try:
        if rule:
            _onward("This Q's guarantee →", calculator_fields(space))
        else:
            page_link("bounds", "What guarantee does this give? →", calculator_fields(space))
    except ValueError as error:
        prose.aside(str(error))
    if rule and not obstacle(rule):
        _onward("Learn it from samples →", {"rule": rule.to_json()})


def _onward(label: str, fields: Mapping[str, object]) -> None:
    """No link, which would hold the rule as it was before what has just been typed."""
    if st.button(label, type="tertiary") and not has_mistake():
        st.switch_page(PAGES["bounds"].file, query_params=query_for("bounds", fields))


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
