"""The first page: the paper's example H.1 on the live board."""

from zviz.kit.page import prose
from zviz.kit.page.shell import credit, open_page, rerun_alone
from zviz.kit.page.state import presenting
from zviz.kit.views.picture import on_request
from zviz.kit.views.split_charts import split_frame
from zviz.kit.views.wording import h1_remark
from zviz.topics.split.board import split_board
from zviz.topics.split.settings import SplitSettings
from zviz.topics.split.worked_steps import rounding_remark, worked_steps

page = open_page(
    "split",
    SplitSettings,
    title="Where does the KL divergence go?",
    lead="Call each rule that a model could use a configuration, θ. Rules that always agree share "
    "a behavior, and form a fiber. Learning moves our belief in them from the prior P, before "
    "the data, to the posterior Q, after it. The KL divergence prices that move. Drag a slider.",
)


def board_and_working() -> None:
    settings = page.settings
    split_board(page)
    if not (presenting() or page.place or settings.veiled):
        title = prose.Section("The paper's example H.1, worked with your numbers")
        steps = worked_steps(settings.scenario, settings.unit)
        prose.write([title, *steps, f"{rounding_remark()} {h1_remark()}"])
        label = "Charts: each fiber's contribution, and the path from Q to Q★"
        on_request("split-charts", label, lambda: split_frame(settings.scenario, settings.unit))


rerun_alone(page, board_and_working)
credit()
