"""The first page: the paper's example H.1 on the live board, and the guided lesson."""

from zviz.settings.split import SplitSettings
from zviz.ui import prose
from zviz.ui.board import live_board
from zviz.ui.bounds.worked import h1_remark
from zviz.ui.lesson import lesson_controls, lesson_heading
from zviz.ui.shell import credit, open_page, rerun_alone
from zviz.ui.split_charts import charts_on_request
from zviz.ui.state import presenting
from zviz.ui.worked_steps import rounding_remark, worked_steps

OPENING = (
    "Where does the KL divergence go?",
    "A model has four configurations, θ1 to θ4, but only two behaviors. Learning turns the prior P "
    "into the posterior Q, and the KL divergence is the price. Drag a slider or a handle.",
)

page = open_page(
    "split",
    SplitSettings,
    title=lambda settings: (lesson_heading(settings) or OPENING)[0],
    lead=lambda settings: (lesson_heading(settings) or OPENING)[1],
    shortcut=("step", SplitSettings().at_step),
)


def board_and_working() -> None:
    settings = page.settings
    start = settings.at_step(settings.step)
    live_board(
        page,
        home=start.answered(None) if settings.revealed else start,
        risk_label="illustrative risk of Q",
        also=("veiled",),
        epoch=lambda now: f"{now.step}-{now.revealed}",
        glide=settings.revealed,
    )
    if not (presenting() or settings.step or settings.veiled):
        prose.section(
            "The paper's example H.1, worked with your numbers",
            worked_steps(settings.scenario, settings.unit),
            f"{rounding_remark()} {h1_remark()}",
        )
        charts_on_request(page, settings.scenario, settings.unit)


lesson_controls(page)
rerun_alone(page, board_and_working)
credit()
