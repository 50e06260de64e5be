"""Bringing work in: a table, or a saved file."""

import gc
import zlib
from collections.abc import Sized
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import streamlit as st

from zviz.files import exports
from zviz.files.grid import MAX_BYTES, MAX_ROWS
from zviz.files.reading import Reading, Said
from zviz.files.scenario_table import scenario_reading
from zviz.kit.page import prose
from zviz.kit.page.downloads import File, downloads
from zviz.kit.page.state import Page
from zviz.kit.store.tables import OpenedTable, table_preview
from zviz.kit.store.uploads import in_turn, table_input
from zviz.kit.views.wording import counted
from zviz.space.presets import H1_WITH_RISKS
from zviz.space.scenario import Scenario
from zviz.topics.build.saved import from_file, is_saved_file
from zviz.topics.build.settings import BuildSettings

SHARED_ROWS = 3 * MAX_ROWS

_KEY = "build-opened-table"
_WORTH_COUNTING = 2_000
_BYTES_IN_A_ROW = 2 * MAX_BYTES // MAX_ROWS
_imported: WeakValueDictionary[int, Sized] = WeakValueDictionary()


class _Packed:
    """A table as it came, to be read again under other answers. Its rows would take far more."""

    def __init__(self, data: bytes | str) -> None:
        self._is_text = isinstance(data, str)
        self._bytes = zlib.compress(data.encode() if isinstance(data, str) else data, 1)

    def __len__(self) -> int:
        """In rows of a scenario that would take as much memory."""
        return len(self._bytes) // _BYTES_IN_A_ROW

    def read(self, said: Said) -> Reading[Scenario]:
        raw = zlib.decompress(self._bytes)
        return in_turn(raw.decode() if self._is_text else raw, partial(scenario_reading, said=said))


def _make_room(kept: Sized) -> None:
    """Each visitor's import stays in memory, so all of them together get one budget."""
    if len(kept) < _WORTH_COUNTING:
        return
    gc.collect()  # sessions that have ended may still hold theirs
    if sum(map(len, [kept, *_imported.values()])) > SHARED_ROWS:
        raise ValueError(
            "The server holds too many large tables at the moment. Try again in a few minutes, or "
            "run `zviz decompose` on your own computer."
        )
    _imported[id(kept)] = kept


def _adopt(page: Page[BuildSettings], settings: BuildSettings, notes: list[str]) -> None:
    _make_room(settings.scenario)
    page.change(lambda _: settings)
    st.session_state["build-imports"] = st.session_state.get("build-imports", 0) + 1
    if not page.fits_a_link:
        notes.append("This is too large for a link: to keep or share it, export it as JSON.")
    page.notice = " ".join(
        [f"Read {counted(len(settings.finite_space), 'configuration')}.", *notes]
    )


def _follow_reading(page: Page[BuildSettings], opened: OpenedTable[Scenario]) -> None:
    scenario, opened.reading = opened.reading.result, replace(opened.reading, result=None)
    if scenario:
        _adopt(page, page.settings.holding(scenario), [])
    else:
        page.notice = "The board does not show your table yet. Import, below it, says why."


def import_panel(page: Page[BuildSettings]) -> None:
    def on_data(data: bytes | str) -> None:
        st.session_state.pop(_KEY, None)
        if is_saved_file(data):
            _adopt(page, *from_file(data))
            return
        found, packed = scenario_reading(data, {}), _Packed(data)
        _make_room(packed)
        st.session_state[_KEY] = OpenedTable(packed.read, found)
        _follow_reading(page, st.session_state[_KEY])

    opened: OpenedTable[Scenario] | None = st.session_state.get(_KEY)
    with st.container(key="opened-table" if opened else "unseen-opened-table"):
        if opened:
            table_preview(page, opened, on_reading=partial(_follow_reading, page, opened))
    prose.aside(
        "A table needs the columns behavior, prior and posterior, and may have configuration "
        "and risk. Counts, percentages and fractions are fine."
    )
    template = partial(exports.configurations_csv, H1_WITH_RISKS)
    downloads("template", [File("Template", "zviz-template.csv", template)])
    table_input(page, "import", on_data, label="Upload a CSV, TSV or xlsx file, or a saved JSON")
