"""The Build page: the live board on a space of one's own."""

import streamlit as st

from zviz.settings.build import BuildSettings
from zviz.ui.board import live_board
from zviz.ui.build.tables import editable_tables
from zviz.ui.build.toolbar import lead, toolbar
from zviz.ui.shell import credit, open_page
from zviz.ui.split_charts import charts_on_request

page = open_page("build", BuildSettings, title="Build a space of your own", lead=lead)
settings = page.settings

toolbar(page)
home = settings.started_from(settings.preset) if settings.preset else None
live_board(page, home=home, edit_prior=True)

with st.expander("Table", expanded=True):
    editable_tables(page)
charts_on_request(page, settings.shown, settings.unit)
credit()
