"""An editable table of text that keeps its draft, and its cursor, while its edits are applied."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
import streamlit as st

from zviz.kit import prose
from zviz.kit.internals import on_new_value, successor_key

Rows = list[dict[str, str]]

_NO_EDITS: Mapping[str, Any] = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}


@dataclass
class Draft:
    version: int
    base: Rows  # what the widget was given; it reports its edits against this
    applied: Rows  # other rows than these mean that something else changed them
    rows: Rows
    problem: ValueError | None = None
    overtaken: bool = False

    def discard(self) -> None:
        self.problem, self.applied = None, []


def editable_table(
    key: str, rows: Rows, apply: Callable[[Rows], Rows], *, columns: Mapping[str, Any], **style: Any
) -> Draft:
    """`apply` gets each edit, and returns the rows that it leads to.

    A ValueError from it is shown, and the draft then stays until it is mended or discarded.
    """
    kept: Draft | None = st.session_state.get(key)
    # A draft for other rows than these would overwrite what it has never shown.
    unfinished = kept and kept.problem and _first_cells(kept.applied) == _first_cells(rows)
    if kept is None:
        draft = Draft(0, rows, rows, rows)
    elif f"{key}-{kept.version}" in st.session_state and (unfinished or kept.applied == rows):
        draft = kept
    elif unfinished and kept.rows:
        # The widget went out of sight with an unfinished edit, so a new one starts from that.
        draft = replace(kept, version=kept.version + 1, base=kept.rows)
    else:
        draft = Draft(kept.version + 1, rows, rows, rows, overtaken=kept.problem is not None)
    st.session_state[key], widget = draft, successor_key(key, draft.version)

    def on_edit(edits: Mapping[str, Any]) -> None:
        draft.rows, draft.overtaken = edited(draft.base, edits), False
        try:
            draft.applied, draft.problem = apply(draft.rows), None
        except ValueError as error:
            draft.problem = error

    table = pd.DataFrame(draft.base, dtype=object)
    changed = on_new_value(widget, _NO_EDITS, on_edit)
    st.data_editor(
        table, key=widget, on_change=changed, column_config=columns, hide_index=True, **style
    )
    if draft.problem:
        prose.message(f"{draft.problem} The board does not show these edits yet.", error=True)
        st.button("Discard these edits", f"{key}-discard", on_click=draft.discard)
    elif draft.overtaken:
        prose.message("The rows have changed, so this table's unfinished edits were dropped.")
    return draft


def _first_cells(rows: Rows) -> list[str]:
    return [next(iter(row.values())) for row in rows]


def edited(base: Rows, edits: Mapping[str, Any]) -> Rows:
    changed, deleted = edits["edited_rows"], set(edits["deleted_rows"])
    kept = [{**row, **changed.get(at, {})} for at, row in enumerate(base) if at not in deleted]
    return [
        {column: str(row.get(column) or "").strip() for column in base[0]}
        for row in [*kept, *edits["added_rows"]]
    ]
