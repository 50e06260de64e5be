"""The paper's example H.1 on the live board."""

from zviz.kit.board.payload import board_payload
from zviz.kit.page import prose
from zviz.kit.page.address import presenting
from zviz.kit.page.bridge import changed, mount
from zviz.kit.page.messages import BoardPayload, Pictured
from zviz.kit.page.parts import rerun_alone
from zviz.kit.page.state import Page
from zviz.kit.page.topic import Topic
from zviz.kit.views.picture import on_request
from zviz.kit.views.split_charts import split_frame
from zviz.kit.views.wording import h1_remark
from zviz.topics.split.numbered_steps import arrival
from zviz.topics.split.settings import SplitSettings
from zviz.topics.split.strip import strip_payload
from zviz.topics.split.worked_steps import rounding_remark, worked_steps


def _payload(settings: SplitSettings, home: SplitSettings) -> BoardPayload:
    return board_payload(
        settings,
        home=home,
        epoch="split",
        also=("veiled",),
        risk_label="illustrative risk of Q",
        picture=settings.picture,
        strip=strip_payload(),
    )


def _board_and_working(page: Page[SplitSettings]) -> None:
    settings, payload = page.settings, _payload(page.settings, page.home)
    mount("board", "main", payload, lambda new: page.change(lambda now: changed(now, new)))
    if not (presenting() or settings.veiled):
        title = prose.Section("The paper's example H.1, worked with your numbers")
        steps = worked_steps(settings.scenario, settings.unit)
        prose.write([title, *steps, f"{rounding_remark()} {h1_remark()}"])
        label = "Charts: each fiber's contribution, and the path from Q to Q★"
        on_request("split-charts", label, lambda: split_frame(settings.scenario, settings.unit))


TOPIC = Topic(
    key="split",
    title="Where does the KL divergence go?",
    settings=SplitSettings,
    lead="Call each rule that a model could use a configuration, θ. Rules that always agree share "
    "a behavior, and form a fiber. Learning moves our belief in them from the prior P, before "
    "the data, to the posterior Q, after it. The KL divergence prices that move. Drag a slider.",
    draw=lambda page: rerun_alone(page, lambda: _board_and_working(page)),
    pictured=lambda now, home: Pictured(kind="board", payload=_payload(now, home), caption=""),
    arrival=arrival,
    invites="course",
)
