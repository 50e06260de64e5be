"""Bringing work in, and taking it away."""

import gc
from functools import partial
from weakref import WeakValueDictionary

import streamlit as st

from zviz.files import exports
from zviz.files.grid import MAX_ROWS
from zviz.files.latex import latex_table, latex_warning
from zviz.files.standalone import standalone_page
from zviz.kit import prose
from zviz.kit.assets import asset, bundle
from zviz.kit.board import snapshot
from zviz.kit.board_settings import BoardSettings
from zviz.kit.downloads import File, downloads
from zviz.kit.state import Page
from zviz.kit.table_input import table_input
from zviz.space.generated import FiniteSpace
from zviz.space.presets import H1_WITH_RISKS
from zviz.space.scenario import BOARD_CONFIGURATIONS, Scenario
from zviz.topics.build.saved import open_file, reopening_warning, to_file
from zviz.topics.build.settings import BuildSettings

SHARED_ROWS = 3 * MAX_ROWS
_WORTH_COUNTING = 2_000
_imported: WeakValueDictionary[int, Scenario] = WeakValueDictionary()


def scenario_file(settings: BuildSettings) -> File:
    return File("Scenario as JSON", "zviz-scenario.json", lambda: to_file(settings))


def web_page(settings: BuildSettings) -> bytes:
    board = BoardSettings(settings.shown, settings.unit, settings.locked, settings.editing)
    return standalone_page(
        snapshot(board), script=bundle("standalone.js"), styles=asset("style.css")
    )


def _make_room(scenario: Scenario) -> None:
    """Each visitor's import stays in memory, so all of them together get one budget."""
    if len(scenario) < _WORTH_COUNTING:
        return
    gc.collect()  # sessions that have ended may still hold theirs
    if sum(map(len, [scenario, *_imported.values()])) > SHARED_ROWS:
        raise ValueError(
            "The server holds too many large tables at the moment. Try again in a few minutes, or "
            "run `zviz decompose` on your own computer."
        )
    _imported[id(scenario)] = scenario


def import_panel(page: Page[BuildSettings]) -> None:
    def on_data(data: bytes | str) -> None:
        settings, notes = open_file(data, page.settings)
        _make_room(settings.scenario)
        page.change(lambda _: settings)
        st.session_state["build-imports"] = st.session_state.get("build-imports", 0) + 1
        if not page.fits_a_link:
            notes.append("This is too large for a link: to keep or share it, export it as JSON.")
        page.notice = " ".join([f"Read {len(settings.finite_space):,} configurations.", *notes])

    prose.aside(
        "A table needs the columns behavior, prior and posterior, and may have configuration "
        "and risk. Counts, percentages and fractions are fine."
    )
    template = partial(exports.configurations_csv, H1_WITH_RISKS)
    downloads("template", [File("Template", "zviz-template.csv", template)])
    table_input(page, "import", on_data, label="Upload a CSV, TSV or xlsx file, or a saved JSON")


def export_panel(settings: BuildSettings, space: FiniteSpace) -> None:
    files = [
        File("Download as web page", "zviz-board.html", lambda: web_page(settings)),
        scenario_file(settings),
        File(
            "Configurations as CSV",
            exports.CONFIGURATIONS_FILE,
            lambda: exports.configurations_csv(settings.shown),
        ),
        File("Fibers as CSV", "zviz-fibers.csv", lambda: exports.fibers_csv(space)),
        File("LaTeX table", "zviz-table.tex", lambda: latex_table(space, settings.unit)),
    ]
    downloads("export", files if settings.has_sliders else files[1:])
    for warning in filter(None, (reopening_warning(settings, space), latex_warning(space))):
        prose.message(warning)
    about_page = "The web page is one file that runs from a disk or any static host."
    if not settings.has_sliders:
        about_page = (
            f"A web page holds up to {BOARD_CONFIGURATIONS} configurations, so take this space as "
            "a picture or as JSON."
        )
    prose.aside(
        f"Of these, Import reads the JSON and the configurations. {about_page} For slides, the "
        "board and each chart have SVG and PNG buttons."
    )
    st.code(exports.python_snippet(space), "python", wrap_lines=True)
