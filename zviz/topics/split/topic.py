"""The paper's example H.1 on the live board."""

from zviz.kit.board.payload import board_payload
from zviz.kit.page import prose
from zviz.kit.page.address import presenting
from zviz.kit.page.bridge import changed, mount
from zviz.kit.page.messages import BoardPayload, Pictured
from zviz.kit.page.parts import rerun_alone
from zviz.kit.page.topic import Page, Topic
from zviz.kit.views.picture import on_request
from zviz.kit.views.split_charts import split_frame
from zviz.kit.views.wording import h1_remark
from zviz.space.presets import H1
from zviz.topics.split.numbered_steps import arrival
from zviz.topics.split.settings import SplitSettings
from zviz.topics.split.strip import strip_payload
from zviz.topics.split.worked_steps import rounding_remark, worked_steps

_SOURCE = (
    "This page opens on example H.1 of the paper that is named at its foot. These are that "
    "example's four steps, with the numbers on your board. Each ends in the paper's notation."
)


def _payload(settings: SplitSettings, home: SplitSettings) -> BoardPayload:
    return board_payload(
        settings,
        home=home,
        epoch="split",
        also=("veiled", "picture"),
        risk_label="risk of Q in our illustration",
        picture=settings.picture,
        strip=strip_payload(),
    )


def _board_and_working(page: Page[SplitSettings]) -> None:
    settings, payload = page.settings, _payload(page.settings, page.home)
    mount("board", "main", payload, lambda new: page.change(lambda now: changed(now, new)))
    if not (presenting() or settings.veiled):
        title = prose.Section("The split, worked line by line")
        steps = worked_steps(settings.scenario, settings.unit)
        prose.write([title, _SOURCE, *steps, f"{rounding_remark()} {h1_remark()}"])
        label = "Charts: each fiber's contribution, and the path from Q to Q★"
        on_request("split-charts", label, lambda: split_frame(settings.scenario, settings.unit))


def _lead(settings: SplitSettings) -> str:
    shape = settings.scenario.names, settings.scenario.behaviors
    model = (
        "We predict who passes an exam from the hours x that they studied, with one of four rules, "
        "θ1 to θ4."
        if shape == (H1.names, H1.behaviors)
        else "A model can use any of these rules."
    )
    return (
        f"{model} Rules that always agree share a column. Learning moves our belief in the rules "
        "from the prior P to the posterior Q, and the KL divergence measures how far. Drag a "
        "slider."
    )


TOPIC = Topic(
    key="split",
    title="Where does the KL divergence go?",
    settings=SplitSettings,
    lead=_lead,
    draw=lambda page: rerun_alone(page, lambda: _board_and_working(page)),
    pictured=lambda now, home: Pictured(kind="board", payload=_payload(now, home), caption=""),
    arrival=arrival,
    invites="course",
)
