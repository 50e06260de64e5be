"""An editable table of text that keeps its draft, and its cursor, while its edits are applied."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
import streamlit as st

from zviz.kit.page import prose
from zviz.kit.page.internals import on_new_value, successor_key

Rows = list[dict[str, str]]

_NO_EDITS: Mapping[str, Any] = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}


@dataclass
class Draft:
    version: int
    base: Rows  # what the widget was given; it reports its edits against this
    applied: Rows  # other rows than these mean that something else changed them
    rows: Rows
    problem: ValueError | None = None
    shown_for: Rows = field(default_factory=list)  # the rows of the last run
    set_aside: "Draft | None" = None  # an unfinished one, until its rows come back

    def discard(self) -> None:
        self.problem, self.applied = None, []


def editable_table(
    key: str,
    rows: Rows,
    apply: Callable[[Rows], Rows],
    *,
    check: Callable[[Rows], object],
    columns: Mapping[str, Any],
    **style: Any,
) -> Draft:
    """`apply` gets each edit, and returns the rows that it leads to. `check` only tries them.

    A ValueError from either is shown, and the draft then stays until it is mended or discarded.
    """
    kept: Draft | None = st.session_state.get(key)
    draft = Draft(0, rows, rows, rows)
    if kept:
        draft = _following(kept, rows, in_sight=f"{key}-{kept.version}" in st.session_state)
    is_ready = False
    if draft.problem:
        try:
            check(draft.rows)
        except ValueError as error:
            draft.problem = error
        else:
            is_ready = True
    draft.shown_for = rows
    st.session_state[key], widget = draft, successor_key(key, draft.version)

    def take(edited_rows: Rows) -> None:
        draft.rows, draft.set_aside = edited_rows, None
        try:
            draft.applied, draft.problem = apply(draft.rows), None
        except ValueError as error:
            draft.problem = error

    table = pd.DataFrame(draft.base, dtype=object)
    changed = on_new_value(widget, _NO_EDITS, lambda edits: take(edited(draft.base, edits)))
    st.data_editor(
        table, key=widget, on_change=changed, column_config=columns, hide_index=True, **style
    )
    if draft.problem:
        cause = "" if is_ready else f"{draft.problem} "
        prose.message(f"{cause}The board does not show these edits yet.", error=True)
        st.button("Discard these edits", f"{key}-discard", on_click=draft.discard)
        if is_ready:
            st.button("Use these edits", f"{key}-use", on_click=lambda: take(draft.rows))
    elif draft.set_aside:
        prose.message("Your unfinished edits were for other rows. Undo brings back both.")
    return draft


def _following(kept: Draft, rows: Rows, *, in_sight: bool) -> Draft:
    """The draft for these rows, which something else may have changed since the last run."""

    def holding(draft: Draft, typed: Rows) -> Draft:
        return replace(draft, version=kept.version + 1, base=typed, rows=typed)

    fresh = Draft(kept.version + 1, rows, rows, rows, set_aside=kept.set_aside)
    if not kept.problem:
        if kept.set_aside and kept.set_aside.shown_for == rows:
            return holding(kept.set_aside, kept.set_aside.rows)
        return kept if in_sight and kept.applied == rows else fresh
    if _first_cells(kept.applied) == _first_cells(rows):
        return kept if in_sight else holding(kept, kept.rows) if kept.rows else fresh
    if carried := _carried_over(kept, rows):
        return replace(holding(kept, carried), applied=rows)
    return replace(fresh, set_aside=kept if kept.rows else None)


def _carried_over(draft: Draft, rows: Rows) -> Rows:
    """The draft after one row was added or removed elsewhere. Nothing after a greater change."""
    old, new = (dict(zip(_first_cells(each), each, strict=True)) for each in (draft.applied, rows))
    first, second, *_ = rows[0]
    shared = old.keys() & new.keys()
    if len(old.keys() ^ new.keys()) != 1 or any(old[k][second] != new[k][second] for k in shared):
        return []
    in_place = len(draft.rows) == len(old)
    origins = list(old) if in_place else _first_cells(draft.rows)
    pairs = list(zip(origins, draft.rows, strict=True))
    typed_in = {
        column
        for origin, row in pairs
        for column in row
        if origin in old and row[column] != old[origin][column]
    }
    carried = [
        {**row, **{k: cell for k, cell in new.get(origin, {}).items() if k not in typed_in}}
        for origin, row in pairs
        if origin in new or origin not in old
    ]
    return [*carried, *(row for row in rows if row[first] not in old)]


def _first_cells(rows: Rows) -> list[str]:
    return [next(iter(row.values())) for row in rows]


def edited(base: Rows, edits: Mapping[str, Any]) -> Rows:
    changed, deleted = edits["edited_rows"], set(edits["deleted_rows"])
    kept = [{**row, **changed.get(at, {})} for at, row in enumerate(base) if at not in deleted]
    return [
        {column: str(row.get(column) or "").strip() for column in base[0]}
        for row in [*kept, *edits["added_rows"]]
    ]
