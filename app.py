"""The first page: the paper's example H.1 on the live board."""

from zviz.settings.board import BoardSettings
from zviz.ui import prose
from zviz.ui.board import live_board
from zviz.ui.shell import credit, open_page
from zviz.ui.split_charts import charts_on_request
from zviz.ui.worked_steps import rounding_remark, worked_steps

page = open_page(
    "split",
    BoardSettings,
    title="Where does the KL divergence go?",
    lead="A model has four configurations, θ1 to θ4, but only two behaviors. Learning turns the "
    "prior P into the posterior Q, and the KL divergence is the price. Drag a slider or a handle.",
)
scenario, unit = page.settings.scenario, page.settings.unit

live_board(page, home=BoardSettings(), risk_label="illustrative risk of Q")

prose.section("The paper's example H.1, worked with your numbers")
prose.notes(worked_steps(scenario, unit))
prose.aside(rounding_remark())
charts_on_request(page, scenario, unit)
credit()
