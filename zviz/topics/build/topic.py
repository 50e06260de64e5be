"""The board on a space that is hand-made, generated or imported."""

import streamlit as st

from zviz.kit.page.controls import Tabs
from zviz.kit.page.parts import rerun_alone
from zviz.kit.page.topic import Page, Topic
from zviz.kit.views.picture import show_frame
from zviz.topics.build.compare import compare_panel
from zviz.topics.build.fibers import fibers_panel
from zviz.topics.build.files import as_a_page, export_panel, scenario_file
from zviz.topics.build.importing import arrival, import_panel
from zviz.topics.build.picture import draw_picture, pictured, scene_frames
from zviz.topics.build.settings import PANELS, BuildSettings
from zviz.topics.build.split_charts import split_frame
from zviz.topics.build.tables import editable_tables
from zviz.topics.build.toolbar import lead, shown_in_toolbar, toolbar

_TITLE = "Build a space of your own"


def _draw(page: Page[BuildSettings]) -> None:
    toolbar(page)
    rerun_alone(page, lambda: _board_and_panel(page), shown_in_toolbar)


def _board_and_panel(page: Page[BuildSettings]) -> None:
    settings, space = page.settings, page.settings.finite_space
    draw_picture(page, space)
    panels = {
        key: name
        for key, name in PANELS.items()
        if (key != "table" or settings.has_sliders) and (key != "compare" or settings.recipe)
    }
    panel = settings.panel if settings.panel in panels else "fibers"
    Tabs("panel", "More about this space", panels, shown=panel).draw(page)
    with st.container(border=True):
        if panel == "table":
            editable_tables(page)
        elif panel == "compare" and settings.recipe:
            compare_panel(page, settings.recipe, space)
        elif panel == "charts":
            show_frame("split", split_frame(space, settings.unit))
        elif panel == "import":
            import_panel(page)
        elif panel == "export":
            export_panel(settings, space)
        else:
            fibers_panel(page, space)


TOPIC = Topic(
    key="build",
    results=["def1", "prop2", "cor1", "g"],
    title=_TITLE,
    settings=BuildSettings,
    lead=lead,
    draw=_draw,
    pictured=pictured,
    scene_frames=scene_frames,
    arrival=arrival,
    as_file=scenario_file,
    on_a_site=lambda: as_a_page(BuildSettings(), _TITLE),
)
