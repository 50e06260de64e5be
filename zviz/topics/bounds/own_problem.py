"""What a visitor brings: a rule, or a table that lives in their session alone with its results."""

from dataclasses import dataclass, field

import streamlit as st

from zviz.files.predictions import MAX_MODELS, MAX_ROWS, TEMPLATE, Predictions, read_predictions
from zviz.kit.page import prose
from zviz.kit.page.downloads import File, downloads
from zviz.kit.page.state import Page
from zviz.kit.store.tables import OpenedTable, table_preview
from zviz.kit.store.uploads import table_input
from zviz.kit.views.runner import Private
from zviz.space.rule_problem import obstacle
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.bounds.subject import rule_of
from zviz.work import Store

_KEY = "bounds-own-table"
_STORED_BYTES = 8 << 20
_POPULATION = "The rows are the whole population: no certificate speaks of examples beyond them."
_STAND_IN = "Until then, the example below is the perceptrons."


@dataclass
class OwnPredictions:
    opened: OpenedTable[Predictions]
    store: Store = field(default_factory=lambda: Store(_STORED_BYTES))


def own_problem(page: Page[BoundsSettings]) -> Private | None:
    """Draws what stands between the visitor and their problem. None while a table is unclear."""
    settings = page.settings
    rule = rule_of(settings) if settings.poses_a_problem else None
    cause = obstacle(rule) if rule else None
    wants_table = settings.source == "table" and settings.poses_a_problem
    with st.container(key="own-problem" if cause or wants_table else "unseen-own-problem"):
        if cause:
            prose.message(f"{cause} Change the rule on the Build page. {_STAND_IN}", error=True)
        if not wants_table:
            return Private()
        own: OwnPredictions | None = st.session_state.get(_KEY)
        if own is None:
            _ask_for_table(page)
            return Private()
        table_preview(
            page, own.opened, on_remove=lambda: st.session_state.pop(_KEY), remark=_POPULATION
        )
    found = own.opened.reading.result
    return Private({"table": found}, own.store) if found else None


def _ask_for_table(page: Page[BoundsSettings]) -> None:
    def keep(data: bytes | str) -> None:
        read = read_predictions(data).reading
        st.session_state[_KEY] = OwnPredictions(OpenedTable(read, read({})))

    prose.message(
        "Open a table with a row for each example, a column named label, and a column of "
        "predictions for each model, all in the same two classes. A link never holds the table, "
        f"so if a link brought you here, ask its sender for the file. {_STAND_IN}"
    )
    limits = f"Up to {MAX_ROWS:,} rows and {MAX_MODELS} models."
    table_input(page, "table", keep, limits=limits)
    downloads("template", [File("Download a template", "predictions.csv", lambda: TEMPLATE)])
