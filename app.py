"""The first page: the paper's example H.1 on the live board, and the guided lesson."""

from zviz.settings.split import SplitSettings
from zviz.ui import prose
from zviz.ui.bounds.worked import h1_remark
from zviz.ui.lesson import lesson_board
from zviz.ui.shell import credit, open_page, rerun_alone
from zviz.ui.split_charts import charts_on_request
from zviz.ui.state import presenting
from zviz.ui.worked_steps import rounding_remark, worked_steps

page = open_page("split", SplitSettings)


def board_and_working() -> None:
    settings = page.settings
    lesson_board(page)
    if not (presenting() or settings.step or settings.veiled):
        prose.section(
            "The paper's example H.1, worked with your numbers",
            worked_steps(settings.scenario, settings.unit),
            f"{rounding_remark()} {h1_remark()}",
        )
        charts_on_request(page, settings.scenario, settings.unit)


rerun_alone(page, board_and_working)
credit()
