"""A visitor's table. It lives in their session alone, and so do the networks trained on it."""

from dataclasses import dataclass, field

import streamlit as st

from zviz.formats.labelled import (
    MAX_COLUMNS,
    MAX_ROWS,
    MIN_ROWS,
    LabelledData,
    LabelledTable,
    read_labelled,
)
from zviz.settings.network import SWEPT_WIDTHS, NetworkSettings
from zviz.text import quoted
from zviz.ui import prose
from zviz.ui.controls import bound, menu
from zviz.ui.network.sharing import Shelf
from zviz.ui.network.trainer import Trained
from zviz.ui.state import Page
from zviz.ui.table_input import table_input

_KEY = "network-own-table"
_NAMED_IN_A_NOTE = 4


@dataclass
class OwnTable:
    table: LabelledTable
    label: int = 0
    inputs: list[int] = field(default_factory=list)
    shelf: Shelf[Trained] = field(default_factory=lambda: Shelf(len(SWEPT_WIDTHS) + 1))

    def choose_label(self, label: int) -> None:
        self.label, self.inputs = label, self.table.likely_inputs(label)

    def choose_inputs(self, inputs: list[int]) -> None:
        self.inputs = sorted(inputs)

    def labelled(self) -> LabelledData:
        return self.table.labelled(self.label, self.inputs)


def own_table() -> OwnTable | None:
    return st.session_state.get(_KEY)


def ask_for_table(page: Page[NetworkSettings]) -> None:
    def keep(data: bytes | str) -> None:
        own = st.session_state[_KEY] = OwnTable(read_labelled(data))
        own.choose_label(own.table.likely_label)

    prose.message(
        "Open a table with a row for each example, columns of numbers and a two-class label. "
        "A link never holds the table, so if a link brought you here, ask its sender for the file. "
        "Until then, the example below is the two moons."
    )
    limits = f"From {MIN_ROWS} to {MAX_ROWS:,} rows, and up to {MAX_COLUMNS} columns."
    table_input(page, "table", keep, limits=limits)


def column_controls(own: OwnTable) -> None:
    names = _distinct_names(own.table)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        columns = dict(enumerate(names))
        menu("network-label", "Label column", columns, own.label, own.choose_label, width=220)
        with st.popover("Inputs"):
            st.multiselect(
                "Input columns",
                [index for index in range(len(names)) if index != own.label],
                own.inputs,
                format_func=names.__getitem__,
                **bound("network-inputs", own.inputs, own.choose_inputs, (own.label, *names)),
            )
        st.button("Remove the table", on_click=lambda: st.session_state.pop(_KEY, None))
        prose.aside(_account_of(own))


def _distinct_names(table: LabelledTable) -> list[str]:
    """Streamlit tells options apart by their text."""
    names = [column.name for column in table.columns]
    if len(set(names)) == len(names):
        return names
    return [f"{number}. {name}" for number, name in enumerate(names, 1)]


def _account_of(own: OwnTable) -> str:
    left_out = [
        f"{quoted(column.name, 20)} {column.unfit}"
        for index, column in enumerate(own.table.columns)
        if column.unfit and index != own.label and index not in own.inputs
    ]
    if len(left_out) > _NAMED_IN_A_NOTE:
        left_out[_NAMED_IN_A_NOTE:] = [f"and {len(left_out) - _NAMED_IN_A_NOTE} more"]
    unused = [f"Left out: {', '.join(left_out)}."] if left_out else []
    private = "Your table stays in this session: a link holds the recipe, but not the data."
    return " ".join([*own.table.notes, *unused, private])
