"""The paper's example H.1 on the live board."""

from zviz.files.standalone import BoardPage
from zviz.kit.board.payload import board_payload
from zviz.kit.page import prose
from zviz.kit.page.address import presenting
from zviz.kit.page.bridge import changed, mount
from zviz.kit.page.messages import BoardPayload, Pictured
from zviz.kit.page.parts import rerun_alone
from zviz.kit.page.topic import Page, Topic
from zviz.kit.views.wording import h1_remark
from zviz.space.presets import H1
from zviz.topics.split.numbered_steps import arrival
from zviz.topics.split.settings import VIEWS, SplitSettings
from zviz.topics.split.strip import strip_payload
from zviz.topics.split.worked_steps import rounding_remark, worked_steps

_TITLE = "Where does the KL divergence go?"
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


def _on_its_page(settings: SplitSettings, home: SplitSettings) -> BoardPayload:
    payload = _payload(settings, home)
    payload["options"].update({"views": VIEWS, "areas": True, "calm": True})
    return payload


def _on_a_site() -> BoardPage:
    payload = _on_its_page(settings := SplitSettings(), settings)
    payload["options"]["presenting"] = False
    return BoardPage(_TITLE, _lead(settings), payload)


def _board_and_working(page: Page[SplitSettings]) -> None:
    settings, payload = page.settings, _on_its_page(page.settings, page.home)
    mount("board", "main", payload, lambda new: page.change(lambda now: changed(now, new)))
    if not (presenting() or settings.veiled):
        title = prose.Section("The split, worked line by line")
        steps = worked_steps(settings.scenario, settings.unit)
        prose.write([title, _SOURCE, *steps, f"{rounding_remark()} {h1_remark()}"])


def _lead(settings: SplitSettings) -> str:
    is_h1 = (settings.scenario.names, settings.scenario.behaviors) == (H1.names, H1.behaviors)
    subject = "the paper's example H.1, with four rules" if is_h1 else "a few rules"
    return (
        f"zviz shows the Z-information of PAC-Bayes on {subject}. Learning moves our belief in "
        "them from the prior P to the posterior Q. The KL measures how far, and less is better."
    )


TOPIC = Topic(
    key="split",
    title=_TITLE,
    settings=SplitSettings,
    lead=_lead,
    draw=lambda page: rerun_alone(page, lambda: _board_and_working(page)),
    pictured=lambda now, home: Pictured(kind="board", payload=_payload(now, home), caption=""),
    arrival=arrival,
    on_a_site=_on_a_site,
    invites=True,
    results=["h1", "prop2", "def2", "thm1"],
)
