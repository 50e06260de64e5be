"""The editable tables of configurations and of risks."""

from dataclasses import replace
from functools import partial

import streamlit as st

from zviz.kit.page import prose
from zviz.kit.page.controls import Button
from zviz.kit.page.forms import Box, DraftError, Form, Texts, edited_rows
from zviz.kit.page.state import Page
from zviz.space.editing import (
    MAP_RULES,
    UnnormalizedError,
    from_typed_rows,
    moved_rows,
    typed_rows,
    with_typed_risks,
)
from zviz.space.scenario import MAX_LABEL_LENGTH, Scenario
from zviz.text import typeable
from zviz.topics.build.settings import BuildSettings

_MOVED = "build-moved-rows"
_RESCALE = "Rescale to add up to 1"
_UNSENT = "The board does not show these edits yet."
_HEADINGS = {
    "configuration": "Configuration",
    "behavior": "Behavior",
    "prior": "Prior P",
    "posterior": "Posterior Q",
}
_COLUMNS = [Box(key, label, limit=MAX_LABEL_LENGTH) for key, label in _HEADINGS.items()]
_RISK_COLUMNS = [Box("behavior", "Behavior", kind="fixed"), Box("risk", "Risk", limit=40)]


def editable_tables(page: Page[BuildSettings]) -> None:
    settings, table = page.settings, page.settings.table
    prose.aside(
        "Type names, behaviors and values such as 0.25 or 1/3. The board follows as soon as both "
        "columns add up to 1. A behavior's risk, from 0 to 1, is optional."
    )
    # A draft follows its rows by name, for as long as this is the same space.
    about = settings.preset, settings.recipe, table.names[0], table.behaviors[0]
    with st.container(key="sheets", horizontal=True):
        for key, columns, rows, take in (
            ("configurations", _COLUMNS, typed_rows(table), _take_configurations),
            ("risks", _RISK_COLUMNS, _risk_rows(table), _take_risks),
        ):
            cells = [list(row.values()) for row in rows]
            Form(
                key,
                columns,
                partial(take, page),
                about=about,
                subject="table",
                rows=cells,
                unsent=_UNSENT,
            ).draw(page)
    if settings.rule != "hand":
        prose.message(
            f"The board is using the map “{MAP_RULES[settings.rule]}”. The behaviors and risks "
            f"in these tables are your own, and come back with “{MAP_RULES['hand']}”."
        )
        label = "Replace them by this map's behaviors"
        Button(label, lambda now: replace(now, scenario=now.shown, rule="hand")).draw(page)


def _adopt(page: Page[BuildSettings], scenario: Scenario) -> None:
    was_generated = page.settings.recipe
    page.adopt(page.settings.with_table(scenario))
    if was_generated and not page.settings.recipe:
        page.notice = "This is now a hand-made space, without its rule or model. Undo goes back."


def _take_configurations(page: Page[BuildSettings], typed: Texts, button: str) -> None:
    # A behavior is renamed row by row, so a run of edits is remembered until another change.
    before, (latest, moved) = page.settings.table, st.session_state.get(_MOVED, (None, {}))
    moved, rows = moved if latest == before else {}, edited_rows(typed_rows(before), typed)
    try:
        after = from_typed_rows(rows, like=before, rescale=button == _RESCALE, formerly=moved)
    except UnnormalizedError as error:
        raise DraftError(error, remedy=_RESCALE) from None
    _adopt(page, after)
    st.session_state[_MOVED] = page.settings.table, moved | moved_rows(before, after)
    if len(after.risks) < len(before.risks):
        page.notice = "A behavior lost its last row, and its risk with it. Undo restores both."


def _risk_rows(scenario: Scenario) -> list[dict[str, str]]:
    typed = {label: typeable(risk) for label, risk in scenario.risks}
    return [{"behavior": each, "risk": typed.get(each, "")} for each in scenario.fiber_labels]


def _take_risks(page: Page[BuildSettings], typed: Texts, _: str) -> None:
    table = page.settings.table
    risks = {row["behavior"]: row["risk"] for row in edited_rows(_risk_rows(table), typed)}
    _adopt(page, with_typed_risks(table, risks))
