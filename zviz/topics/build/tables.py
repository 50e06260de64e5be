"""The editable tables of configurations and of risks."""

from dataclasses import replace

import streamlit as st

from zviz.kit.page import prose
from zviz.kit.page.editor import Rows, editable_table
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


def editable_tables(page: Page[BuildSettings]) -> None:
    settings = page.settings
    prose.aside(
        "Type names, behaviors and values such as 0.25 or 1/3. The board follows as soon as both "
        "columns add up to 1. A behavior's risk, from 0 to 1, is optional."
    )
    with st.container(key="rule-in-use" if settings.rule != "hand" else "unseen-rule-in-use"):
        if settings.rule != "hand":
            _rule_in_use(page)
    left, right = st.columns([3, 1])
    with left:
        _configurations(page)
    with right:
        _risks(page)


def _rule_in_use(page: Page[BuildSettings]) -> None:
    def adopted(settings: BuildSettings) -> BuildSettings:
        return replace(settings, scenario=settings.shown, rule="hand")

    prose.message(
        f"The board is using the map “{MAP_RULES[page.settings.rule]}”. The behaviors and risks "
        f"below are your own, and come back with “{MAP_RULES['hand']}”."
    )
    st.button("Replace them by this map's behaviors", on_click=lambda: page.change(adopted))


def _text_columns(**labels: str) -> dict[str, object]:
    column = st.column_config.TextColumn
    return {name: column(label, max_chars=MAX_LABEL_LENGTH) for name, label in labels.items()}


def _take(page: Page[BuildSettings], scenario: Scenario) -> Scenario:
    was_generated = page.settings.recipe
    page.change(lambda settings: settings.with_table(scenario))
    if was_generated and not page.settings.recipe:
        page.notice = "This is now a hand-made space, without its rule or model. Undo goes back."
    return page.settings.table


def _configurations(page: Page[BuildSettings]) -> None:
    def apply(rows: Rows, *, rescale: bool = False) -> Rows:
        # A behavior is renamed row by row, so a run of edits is remembered until another change.
        before, (latest, moved) = page.settings.table, st.session_state.get(_MOVED, (None, {}))
        moved = moved if latest == before else {}
        after = _take(page, from_typed_rows(rows, like=before, rescale=rescale, formerly=moved))
        st.session_state[_MOVED] = after, moved | moved_rows(before, after)
        if len(after.risks) < len(before.risks):
            page.notice = "A behavior lost its last row, and its risk with it. Undo restores both."
        return typed_rows(after)

    def rescale() -> None:
        with page.reporting():
            apply(draft.rows, rescale=True)
            draft.discard()

    columns = _text_columns(
        configuration="Configuration", behavior="Behavior", prior="Prior P", posterior="Posterior Q"
    )
    draft = editable_table(
        "configurations",
        typed_rows(page.settings.table),
        apply,
        check=lambda rows: from_typed_rows(rows, like=page.settings.table),
        columns=columns,
        num_rows="dynamic",
        placeholder="",
        alt="Configurations",
    )
    if isinstance(draft.problem, UnnormalizedError):
        st.button("Rescale to add up to 1", on_click=rescale)


def _risks(page: Page[BuildSettings]) -> None:
    def rows_of(scenario: Scenario) -> Rows:
        typed = {label: typeable(risk) for label, risk in scenario.risks}
        return [{"behavior": each, "risk": typed.get(each, "")} for each in scenario.fiber_labels]

    def with_risks(rows: Rows) -> Scenario:
        return with_typed_risks(page.settings.table, {row["behavior"]: row["risk"] for row in rows})

    editable_table(
        "risks",
        rows_of(page.settings.table),
        lambda rows: rows_of(_take(page, with_risks(rows))),
        check=with_risks,
        columns=_text_columns(behavior="Behavior", risk="Risk"),
        disabled=["behavior"],
        placeholder="",
        alt="Risks of the behaviors",
    )
