"""What a visitor brings: a rule, or a table that lives in their session alone with its results."""

from dataclasses import dataclass, field

import streamlit as st

from zviz.files.predictions import (
    MAX_MODELS,
    MAX_ROWS,
    TEMPLATE,
    Predictions,
    PredictionTable,
    read_predictions,
)
from zviz.kit import prose
from zviz.kit.controls import bound
from zviz.kit.downloads import File, downloads
from zviz.kit.runner import Private
from zviz.kit.state import Page
from zviz.kit.table_input import table_input
from zviz.space.rule_problem import obstacle
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.bounds.subject import rule_of
from zviz.work import Store

_KEY = "bounds-own-table"
_STORED_BYTES = 8 << 20
_POPULATION = "The rows are the whole population: no certificate speaks of examples beyond them."
_STAND_IN = "Until then, the example below is the perceptrons."


@dataclass
class OpenedTable:
    table: PredictionTable
    label: int = 0
    guess: str = ""  # how the label was found, until the visitor chooses one
    found: Predictions | str = ""  # or why this label gives none
    store: Store = field(default_factory=lambda: Store(_STORED_BYTES))

    def guess_label(self) -> None:
        named = self.table.named_label
        self.choose_label(named or 0)
        self.guess = (
            "No heading says which column is the label, so the first was taken."
            if named is None
            else "The label was found by its heading."
        )

    def choose_label(self, label: int) -> None:
        self.label, self.guess = label, ""
        try:
            self.found = self.table.predictions(label)
        except ValueError as error:
            self.found = str(error)


def own_problem(page: Page[BoundsSettings]) -> Private:
    """Draws what stands between the visitor and their problem, and their table's controls."""
    settings = page.settings
    rule = rule_of(settings) if settings.poses_a_problem else None
    cause = obstacle(rule) if rule else None
    wants_table = settings.source == "table" and settings.poses_a_problem
    with st.container(key="own-problem" if cause or wants_table else "unseen-own-problem"):
        if cause:
            prose.message(f"{cause} Change the rule on the Build page. {_STAND_IN}", error=True)
        if not wants_table:
            return Private()
        own: OpenedTable | None = st.session_state.get(_KEY)
        if own is None:
            _ask_for_table(page)
            return Private()
        _table_controls(own)
        if isinstance(own.found, str):
            prose.message(f"{own.found} {_STAND_IN}", error=True)
            return Private()
    return Private({"table": own.found}, own.store)


def _ask_for_table(page: Page[BoundsSettings]) -> None:
    def keep(data: bytes | str) -> None:
        own = st.session_state[_KEY] = OpenedTable(read_predictions(data))
        own.guess_label()

    prose.message(
        "Open a table with a row for each example, a column named label, and a column of "
        "predictions for each model, all in the same two classes. A link never holds the table, "
        f"so if a link brought you here, ask its sender for the file. {_STAND_IN}"
    )
    limits = f"Up to {MAX_ROWS:,} rows and {MAX_MODELS} models."
    table_input(page, "table", keep, limits=limits)
    downloads("template", [File("Download a template", "predictions.csv", lambda: TEMPLATE)])


def _table_controls(own: OpenedTable) -> None:
    names = [column.name for column in own.table.columns]
    account = [own.guess, *own.table.notes]
    if isinstance(own.found, Predictions):
        account = [_POPULATION, *account, *own.found.notes, "All other columns are models."]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.selectbox(
            "Label column",
            range(len(names)),
            own.label,
            lambda index: f"Label: {names[index]}",
            label_visibility="collapsed",
            width=200,
            **bound("bounds-label", own.label, own.choose_label, tuple(names)),
        )
        st.button("Remove the table", on_click=lambda: st.session_state.pop(_KEY, None))
        with st.container(width=780):
            prose.aside(" ".join(filter(None, account)))
