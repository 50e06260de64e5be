"""The editable tables of configurations and of risks."""

from dataclasses import replace

import streamlit as st

from zviz.editing import UnnormalizedError, from_typed_rows
from zviz.scenario import MAX_LABEL_LENGTH
from zviz.settings.build import BuildSettings
from zviz.text import exact, parse_number
from zviz.ui import prose
from zviz.ui.editor import Rows, editable_table
from zviz.ui.state import Page


def editable_tables(page: Page[BuildSettings]) -> None:
    prose.aside(
        "Type names, behaviors and values such as 0.25 or 1/3. The board follows as soon as both "
        "columns add up to 1. A behavior's risk, from 0 to 1, is optional."
    )
    left, right = st.columns([3, 1])
    with left:
        _configurations(page)
    with right:
        _risks(page)


def _text_columns(**labels: str) -> dict[str, object]:
    column = st.column_config.TextColumn
    return {name: column(label, max_chars=MAX_LABEL_LENGTH) for name, label in labels.items()}


def _configurations(page: Page[BuildSettings]) -> None:
    def applied(rows: Rows, *, rescale: bool) -> BuildSettings:
        settings = page.settings
        return settings.showing(from_typed_rows(rows, like=settings.shown, rescale=rescale))

    def apply(rows: Rows) -> None:
        settings = applied(rows, rescale=False)
        page.change(lambda _: settings)

    def rescale() -> None:
        page.change(lambda _: applied(draft.rows, rescale=True))
        draft.expected = []

    shown = page.settings.shown
    cells = zip(shown.names, shown.behaviors, shown.prior, shown.posterior, strict=True)
    draft = editable_table(
        "configurations",
        [
            {"configuration": name, "behavior": behavior, "prior": exact(p), "posterior": exact(q)}
            for name, behavior, p, q in cells
        ],
        apply,
        columns=_text_columns(
            configuration="Configuration",
            behavior="Behavior",
            prior="Prior P",
            posterior="Posterior Q",
        ),
        num_rows="dynamic",
        placeholder="",
        alt="Configurations",
    )
    if isinstance(draft.problem, UnnormalizedError):
        st.button("Rescale to add up to 1", on_click=rescale)


def _risks(page: Page[BuildSettings]) -> None:
    def apply(rows: Rows) -> None:
        pairs = zip(page.settings.shown.fiber_labels, rows, strict=True)
        risks = tuple((label, parse_number(row["risk"])) for label, row in pairs if row["risk"])
        scenario = replace(page.settings.shown, risks=risks)
        page.change(lambda settings: settings.showing(scenario))

    shown = page.settings.shown
    typed = {label: exact(risk) for label, risk in shown.risks}
    editable_table(
        "risks",
        [{"behavior": label, "risk": typed.get(label, "")} for label in shown.fiber_labels],
        apply,
        columns=_text_columns(behavior="Behavior", risk="Risk"),
        disabled=["behavior"],
        placeholder="",
        alt="Risks of the behaviors",
    )
