"""The Build page: the board on a space that is hand-made, generated or imported."""

import streamlit as st

from zviz.settings.build import PANELS, BuildSettings
from zviz.ui import controls, live
from zviz.ui.build.bench import bench
from zviz.ui.build.compare import compare_panel
from zviz.ui.build.fibers import fibers_panel
from zviz.ui.build.files import export_panel, import_panel, scenario_file
from zviz.ui.build.tables import editable_tables
from zviz.ui.build.toolbar import lead, toolbar
from zviz.ui.downloads import downloads
from zviz.ui.shell import credit, open_page
from zviz.ui.split_charts import split_frame

page = open_page(
    "build",
    BuildSettings,
    title="Build a space of your own",
    lead=lead,
    instead_of_link=lambda settings: downloads("share", [scenario_file(settings)]),
)
settings = page.settings
space = settings.finite_space

toolbar(page)
bench(page, space)

panels = {
    key: name
    for key, name in PANELS.items()
    if (key != "table" or settings.has_sliders) and (key != "compare" or settings.recipe)
}
panel = settings.panel if settings.panel in panels else "fibers"
controls.tabs(page, "panel", "More about this space", panels, shown=panel)
with st.container(border=True):
    if panel == "table":
        editable_tables(page)
    elif panel == "compare" and settings.recipe:
        compare_panel(page, settings.recipe, space)
    elif panel == "charts":
        live.show(page, "split", split_frame(space, settings.unit))
    elif panel == "import":
        import_panel(page)
    elif panel == "export":
        export_panel(settings, space)
    else:
        fibers_panel(page, space)
credit()
