"""The row above the board: where to start, the behavior map, and the space's size."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from zviz.core.finite.spaces import BooleanSpace
from zviz.course.address import Address
from zviz.files import link
from zviz.kit.page import prose
from zviz.kit.page.address import bar
from zviz.kit.page.controls import Action, Button, Menu, Number, Several
from zviz.kit.page.forms import was_refused
from zviz.kit.page.topic import Page
from zviz.space.examples import EXAMPLES
from zviz.space.generated import FAMILIES
from zviz.space.presets import PRESETS
from zviz.space.regrouping import MAP_RULES
from zviz.space.rule import Rule
from zviz.space.rule_problem import obstacle
from zviz.space.scenario import BOARD_CONFIGURATIONS
from zviz.topics.build.guarantee import calculator_fields
from zviz.topics.build.recipe import Recipe
from zviz.topics.build.rule_boxes import FORM, rule_boxes, rule_help
from zviz.topics.build.setting import set_as_exercise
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
    return (
        "The behavior map says which configurations predict the same. Change it, and watch the bar."
    )


def shown_in_toolbar(settings: BuildSettings) -> object:
    """All that the toolbar shows of the settings. A drag redraws it only if this changes."""
    scenario, recipe = settings.scenario, settings.recipe
    shape = scenario.names, scenario.behaviors, bool(scenario.risks), settings.rule, settings.groups
    model = recipe and (
        recipe.rule.texts if recipe.rule else replace(recipe, strength=0, concentration=0)
    )
    leads_on = recipe and recipe.rule and obstacle(recipe.rule)
    return shape, model, leads_on, settings.start, _account_of(settings)


def toolbar(page: Page[BuildSettings]) -> None:
    settings = page.settings
    rule = settings.recipe.rule if settings.recipe else None
    with st.container(
        key=f"tools-{bool(rule)}",
        horizontal=True,
        vertical_alignment="center" if rule else "bottom",
    ):
        Menu(
            "start",
            "Start from",
            _STARTS,
            shown=settings.start,
            edit=BuildSettings.started_from,
            placeholder="Your own rule" if rule else "Your own space",
            labelled=not rule,
            width=250,
        ).draw(page)
        if rule:
            rule_help(rule)
        elif settings.recipe:
            _recipe_controls(page, settings.recipe)
        else:
            _shape_controls(page)
        st.space("stretch")
        with st.container(width="content"):
            set_as_exercise(page)
        if settings.finite_space.fiber_risks is not None:
            _ways_to_bounds(page, rule)
    with st.container(key="rule" if rule else "unseen-rule", gap="xsmall"):
        if rule:
            rule_boxes(page, rule)
            if account := _account_of(settings):
                prose.aside(account)


def _shape_controls(page: Page[BuildSettings]) -> None:
    settings = page.settings
    Menu("rule", "Behavior map", MAP_RULES, width=150).draw(page)
    if settings.rule in ("blocks", "mod"):
        most = min(len(settings.scenario), BOARD_CONFIGURATIONS)
        in_use = min(settings.groups, most)
        Number("groups", "Behaviors, k", 1, (1, most), shown=in_use, width=130).draw(page)
    Button("Type a rule", lambda now: now.started_from(next(iter(EXAMPLES)))).draw(page)


def _account_of(settings: BuildSettings) -> str:
    if not (rule := settings.recipe and settings.recipe.rule):
        return ""
    model, space = rule.model, settings.finite_space
    pairs = {"P": (space.prior, model.prior), "Q": (space.posterior, model.posterior)}
    moved = [name for name, pair in pairs.items() if not np.allclose(*pair, rtol=1e-9, atol=0)]
    if not moved:
        return ""
    back = "Reset goes back" if settings.has_sliders else "0% goes back"
    if "P" in moved and not obstacle(rule):
        back += ", and learning uses the typed P"
    return f"You have moved {' and '.join(moved)} from the typed weights. {back}."


def _ways_to_bounds(page: Page[BuildSettings], rule: Rule | None) -> None:
    """Draw the ways to Bounds. They are buttons, as a link would miss the latest change."""

    def onward(label: str, fields: Callable[[BuildSettings], Mapping[str, object]]) -> None:
        def go() -> None:
            if rule and was_refused(FORM):
                raise ValueError("Mend the rule first, or discard its edits.")
            token = link.encode_fields("bounds", fields(page.settings))
            bar().go(Address("bounds", {link.PARAMETER: token}))

        Action(label, go, look="tertiary").draw(page)

    onward("This Q's guarantee →", lambda now: calculator_fields(now.finite_space))
    if rule and not obstacle(rule):
        onward("Learn it from samples →", lambda now: {"rule": now.to_json()["recipe"]["rule"]})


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

        def choose(old: BuildSettings, kept: list[str]) -> BuildSettings:
            return old.revised(chosen=sum(1 << int(row, 2) for row in kept))

        Several("chosen", "Inputs that count", rows, shown=picked, edit=choose).draw(page)
