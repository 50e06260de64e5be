"""A visitor's table. It lives in their session alone, and so do the networks trained on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from zviz.files.labelled import MAX_COLUMNS, MAX_ROWS, MIN_ROWS, LabelledTable, read_labelled
from zviz.files.selection import THE_REST, LabelledData, Selection
from zviz.kit import prose
from zviz.kit.controls import bound
from zviz.kit.runner import Private
from zviz.kit.state import Page
from zviz.kit.table_input import table_input
from zviz.text import first_few, quoted
from zviz.topics.network.settings import NetworkSettings
from zviz.work import Store

_KEY = "network-own-table"
_STORED_BYTES = 8 << 20


@dataclass
class OwnTable:
    table: LabelledTable
    selection: Selection | None = None  # until there is a label
    guess: str = ""  # how the label was found, until the visitor chooses one
    store: Store = field(default_factory=lambda: Store(_STORED_BYTES))
    labelled: LabelledData | None = None  # made when it is first needed

    def guess_label(self) -> None:
        if len(likely := self.table.likely_labels) == 1:
            self.choose_label(likely[0])
            self.guess = f"{quoted(self.table.columns[likely[0]].name)} was taken as the label."

    def choose_label(self, label: int) -> None:
        self.selection, self.labelled, self.guess = Selection.of(self.table, label), None, ""

    def change(self, label: int, **choices: Any) -> None:
        """`choices` were offered under this `label`, and mean nothing under a newer one."""
        if (old := self.selection) and old.label == label:
            changed = replace(old, **choices)
            if changed.first == changed.second:  # the two swap
                swapped = replace(old, first=old.second, second=old.first)
                changed = old if old.second == THE_REST else swapped
            self.selection, self.labelled = changed, None


def own_table(page: Page[NetworkSettings]) -> Private | None:
    """None while the table cannot be trained on. A message then says why."""
    wanted = page.settings.data == "own"
    own: OwnTable | None = st.session_state.get(_KEY)
    with st.container(key="own-table" if wanted else "unseen-own-table", gap="xsmall"):
        if not wanted:
            return Private()
        if own is None:
            _ask_for_table(page)
            return Private()
        _controls(own)
        prose.aside(_account_of(own))
        if own.selection is None:
            prose.message(_question(own.table))
            return None
        try:
            own.labelled = own.labelled or own.selection.labelled()
        except ValueError as error:
            prose.message(str(error), error=True)
            return None
    return Private({"table": own.labelled}, own.store)


def _ask_for_table(page: Page[NetworkSettings]) -> None:
    def keep(data: bytes | str) -> None:
        own = st.session_state[_KEY] = OwnTable(read_labelled(data))
        own.guess_label()

    prose.message(
        "Open a table with a row for each example, columns of numbers and a column of classes. "
        "A link never holds the table, so if a link brought you here, ask its sender for the file. "
        "Until then, the example below is the two moons."
    )
    limits = f"From {MIN_ROWS} to {MAX_ROWS:,} rows, and up to {MAX_COLUMNS} columns."
    table_input(page, "table", keep, limits=limits)


def _question(table: LabelledTable) -> str:
    names = [quoted(table.columns[at].name) for at in table.likely_labels]
    if not names:
        return "No column holds a few classes, so none can be the label. Add one to the table."
    return (
        "Choose the label column, which the network learns to predict. It could be "
        f"{first_few(names[:-1])} or {names[-1]}."
    )


def _controls(own: OwnTable) -> None:
    names = _distinct([column.name for column in own.table.columns])
    chosen = own.selection
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _menu("Label column", names, chosen.label if chosen else None, own.choose_label)
        if chosen and not isinstance(own.table.columns[chosen.label].classes, str):
            _row_controls(own, chosen)
        st.button("Remove the table", on_click=lambda: st.session_state.pop(_KEY, None))
    if chosen:
        st.multiselect(
            "Input columns",
            [at for at in names if at != chosen.label and not _holds_text(chosen, at)],
            chosen.inputs,
            format_func=names.__getitem__,
            wrap=True,
            **bound(
                "network-inputs",
                list(chosen.inputs),
                lambda inputs: own.change(chosen.label, inputs=tuple(inputs)),
                (chosen.label, *names.values()),
            ),
        )


def _holds_text(chosen: Selection, at: int) -> bool:
    column = chosen.table.columns[at]
    return isinstance(column.numbers, str) and bool(column.unfit)


def _row_controls(own: OwnTable, chosen: Selection) -> None:
    classes, change = chosen.classes, partial(own.change, chosen.label)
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


def _account_of(own: OwnTable) -> str:
    private = "Your table stays in this session: a link holds the recipe, but not the data."
    about = (
        [*_columns_left_out(own.selection), *_rows_left_out(own.selection)] if own.selection else []
    )
    return " ".join(filter(None, [*own.table.notes, own.guess, *about, private]))


def _columns_left_out(chosen: Selection) -> list[str]:
    left_out, warnings = [], []
    for at, column in enumerate(chosen.table.columns):
        if column.unfit and at not in (chosen.label, *chosen.inputs):
            left_out.append(f"{quoted(column.name, 20)} {column.unfit}")
        elif at in chosen.inputs and "row" in column.unfit:
            warnings.append(
                f"{quoted(column.name, 20)} {column.unfit}, and may give the class away."
            )
    return [f"Left out: {'; '.join(left_out)}."] * bool(left_out) + warnings


def _rows_left_out(chosen: Selection) -> list[str]:
    if isinstance(chosen.table.columns[chosen.label].classes, str):
        return []
    classes, others = chosen.classes, chosen.of_other_classes
    notes = []
    if others.any():
        names = [quoted(classes.names[at]) for at in sorted(set(classes.members[others]))]
        notes.append(
            f"Left out, as of another class ({first_few(names, 4)}): {chosen.numbers_of(others)}."
        )
    if chosen.drops_incomplete and chosen.incomplete.any():
        notes.append(f"Left out, as incomplete: {chosen.numbers_of(chosen.incomplete)}.")
    return notes
