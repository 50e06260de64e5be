"""A visitor's table. It lives in their session alone, and so do the networks trained on it."""

from dataclasses import dataclass, field

import streamlit as st

from zviz.files.labelled import (
    MAX_COLUMNS,
    MAX_ROWS,
    MIN_ROWS,
    LabelledData,
    LabelledTable,
    read_labelled,
)
from zviz.kit import prose
from zviz.kit.controls import bound
from zviz.kit.runner import Private
from zviz.kit.state import Page
from zviz.kit.table_input import table_input
from zviz.text import quoted
from zviz.topics.network.settings import NetworkSettings
from zviz.work import Store

_KEY = "network-own-table"
_NAMED_IN_A_NOTE = 4
_STORED_BYTES = 8 << 20


@dataclass
class OwnTable:
    table: LabelledTable
    label: int = 0
    inputs: list[int] = field(default_factory=list)
    store: Store = field(default_factory=lambda: Store(_STORED_BYTES))
    labelled: LabelledData | None = None  # made when it is first needed

    def choose_label(self, label: int) -> None:
        self.label = label
        self.choose_inputs(self.table.likely_inputs(label))

    def choose_inputs(self, inputs: list[int]) -> None:
        self.inputs, self.labelled = sorted(inputs), None


def own_table(page: Page[NetworkSettings]) -> Private | None:
    """None while the table cannot be trained on. A message then says why."""
    wanted = page.settings.data == "own"
    own: OwnTable | None = st.session_state.get(_KEY)
    with st.container(key="own-table" if wanted else "unseen-own-table"):
        if not wanted:
            return Private()
        if own is None:
            _ask_for_table(page)
            return Private()
        _column_controls(own)
        try:
            own.labelled = own.labelled or own.table.labelled(own.label, own.inputs)
        except ValueError as error:
            prose.message(str(error), error=True)
            return None
    return Private({"table": own.labelled}, own.store)


def _ask_for_table(page: Page[NetworkSettings]) -> None:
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


def _column_controls(own: OwnTable) -> None:
    names = _distinct_names(own.table)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wiring = bound("network-label", own.label, own.choose_label, tuple(names))
        st.selectbox(
            "Label column", range(len(names)), own.label, names.__getitem__, width=220, **wiring
        )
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
