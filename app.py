"""The first page: the paper's example H.1 on the live board, and the guided lesson."""

import streamlit as st

from zviz.settings.split import LAST_STEP, SplitSettings
from zviz.teaching.lesson import NEXT_PAGES
from zviz.ui import prose
from zviz.ui.bounds.worked import h1_remark
from zviz.ui.lesson import lesson_board
from zviz.ui.shell import credit, open_page, page_link, rerun_alone
from zviz.ui.split_charts import charts_on_request
from zviz.ui.state import presenting
from zviz.ui.worked_steps import rounding_remark, worked_steps

page = open_page("split", SplitSettings)


def board_and_working() -> None:
    settings = page.settings
    lesson_board(page)
    if settings.step == LAST_STEP:
        with st.container(horizontal=True, gap="xsmall"):
            for name, label in NEXT_PAGES.items():
                page_link(name, f"{label} →")
    if not (presenting() or settings.step or settings.veiled):
        prose.section(
            "The paper's example H.1, worked with your numbers",
            worked_steps(settings.scenario, settings.unit),
            f"{rounding_remark()} {h1_remark()}",
        )
        charts_on_request(page, settings.scenario, settings.unit)


rerun_alone(page, board_and_working)
credit()
