"""A visitor's table. It lives in their session alone, and so do the networks trained on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from zviz.files.labelled import MAX_COLUMNS, MAX_ROWS, MIN_ROWS, read_labelled
from zviz.files.selection import THE_REST, LabelledData, Selection, selection_reading
from zviz.kit.page import prose
from zviz.kit.page.controls import bound
from zviz.kit.page.state import Page
from zviz.kit.store.tables import OpenedTable, table_preview
from zviz.kit.store.uploads import table_input
from zviz.kit.views.runner import Private
from zviz.topics.network.settings import NetworkSettings
from zviz.work import Store

_KEY = "network-own-table"
_STORED_BYTES = 8 << 20
_PRIVATE = "Your table stays in this session: a link holds the recipe, but not the data."


@dataclass
class OwnTable:
    opened: OpenedTable[Selection]
    selection: Selection | None = None  # the reading's, with the visitor's choice of rows
    store: Store = field(default_factory=lambda: Store(_STORED_BYTES))
    labelled: LabelledData | None = None  # made when it is first needed

    def follow_reading(self) -> None:
        """The choice of rows stays for as long as the classes do."""
        old, new = self.selection, self.opened.reading.result
        if old and new and old.classes is new.classes:
            new = replace(old, inputs=new.inputs)
        self.selection, self.labelled = new, None

    def change(self, offered: Selection, **choices: Any) -> None:
        """`choices` mean nothing for other classes than those that they were `offered` for."""
        if (old := self.selection) and old.classes is offered.classes:
            changed = replace(old, **choices)
            if changed.first == changed.second:  # the two swap
                swapped = replace(old, first=old.second, second=old.first)
                changed = old if old.second == THE_REST else swapped
            self.selection, self.labelled = changed, None


def own_table(page: Page[NetworkSettings]) -> Private | None:
    """None while the table cannot be trained on. A question or a message then says why."""
    wanted = page.settings.data == "own"
    own: OwnTable | None = st.session_state.get(_KEY)
    with st.container(key="own-table" if wanted else "unseen-own-table", gap="xsmall"):
        if not wanted:
            return Private()
        if own is None:
            _ask_for_table(page)
            return Private()
        chosen = own.selection
        table_preview(
            page,
            own.opened,
            on_reading=own.follow_reading,
            on_remove=lambda: st.session_state.pop(_KEY),
            also_omitted=chosen.omitted if chosen else (),
            remark=_PRIVATE,
        )
        if chosen is None:
            return None
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _row_controls(own, chosen)
        try:
            own.labelled = own.labelled or chosen.labelled()
        except ValueError as error:
            prose.message(str(error), error=True)
            return None
    return Private({"table": own.labelled}, own.store)


def _ask_for_table(page: Page[NetworkSettings]) -> None:
    def keep(data: bytes | str) -> None:
        read = partial(selection_reading, read_labelled(data))
        own = st.session_state[_KEY] = OwnTable(OpenedTable(read, read({})))
        own.follow_reading()

    prose.message(
        "Open a table with a row for each example, columns of numbers and a column of classes. "
        "A link never holds the table, so if a link brought you here, ask its sender for the file. "
        "Until then, the example below is the two moons."
    )
    limits = f"From {MIN_ROWS} to {MAX_ROWS:,} rows, and up to {MAX_COLUMNS} columns."
    table_input(page, "table", keep, limits=limits)


def _row_controls(own: OwnTable, chosen: Selection) -> None:
    classes, change = chosen.classes, partial(own.change, chosen)
    if len(classes.names) > 2:
        sized = zip(classes.names, classes.sizes, strict=True)
        names = _distinct([f"{name} ({size:,})" for name, size in sized])
        others = {THE_REST: "all the rest"} | {k: v for k, v in names.items() if k != chosen.first}
        _menu("Class", names, chosen.first, lambda first: change(first=first))
        _menu("Against", others, chosen.second, lambda second: change(second=second))
    if count := int(chosen.incomplete.sum()):
        drops = chosen.drops_incomplete
        st.checkbox(
            f"Leave out {count:,} incomplete row{'s' * (count > 1)}",
            drops,
            **bound("network-drops", drops, lambda on: change(drops_incomplete=on), count),
        )


def _menu(
    label: str, names: Mapping[int, str], shown: int | None, choose: Callable[[int], None]
) -> None:
    def chosen(option: int | None) -> None:
        if option is not None:
            choose(option)

    options = list(names)
    st.selectbox(
        label,
        options,
        None if shown is None else options.index(shown),
        lambda option: names.get(option, ""),
        placeholder="Choose one",
        width=170,
        **bound(f"network-table-{label}", shown, chosen, (*names.items(), shown is None)),
    )


def _distinct(names: list[str]) -> dict[int, str]:
    """Streamlit tells options apart by their text."""
    is_clear = len(set(names)) == len(names)
    return {at: name if is_clear else f"{at + 1}. {name}" for at, name in enumerate(names)}
