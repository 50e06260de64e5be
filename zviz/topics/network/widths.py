"""Six widths side by side."""

from collections.abc import Sequence
from operator import attrgetter

from zviz.core.network.certificate import (
    DRAWS_DELTA,
    SAMPLE_DELTA,
    NetworkCertificate,
    certify_widths,
)
from zviz.kit.page.prose import Block, Figures, Section
from zviz.kit.views.colors import GREEN, INK, PAPER, REALIZATION, SELECTION
from zviz.kit.views.marks import Axis, Bars, Chart, Dots, Line, named_axis
from zviz.kit.views.view import Frame, View
from zviz.kit.views.wording import (
    certified,
)
from zviz.text import at_least, fixed
from zviz.topics.network import wording
from zviz.topics.network.settings import NetworkSettings
from zviz.topics.network.trainer import LEAD, recipe_controls, trained

SWEPT_WIDTHS = (2, 4, 8, 16, 32, 64)


def _certificates(now: NetworkSettings) -> list[NetworkCertificate]:
    return certify_widths([each.run for each in trained(now, SWEPT_WIDTHS)])


def charts_of(certificates: Sequence[NetworkCertificate]) -> list[Chart]:
    def column(name: str) -> list[float]:
        return list(map(attrgetter(name), certificates))

    places, x = (
        range(len(certificates)),
        named_axis("hidden units", list(map(str, column("width")))),
    )
    remainders = column("remainder")
    kls = [
        Bars(places, remainders, SELECTION, "selection, at most"),
        Bars(
            places,
            column("symmetry"),
            REALIZATION,
            "realization, at least",
            base=remainders,
            stripes=PAPER,
        ),
        Line(places, column("log_group_size"), INK, "realization, if no units were alike", "dot"),
    ]
    risks = [
        Line(places, column("classical_bound"), INK, "classical", "dash"),
        Line(places, column("behavior_bound"), SELECTION, "without realization"),
        Line(places, column("checkpoint.test_risk"), GREEN, "risk on new data", "dot"),
    ]
    dots = [Dots(each.x, each.y, each.color, sizes=7) for each in risks]
    # log|G| may run off the top: it soon dwarfs the KL.
    nats = Axis("nats", (0, 1.3 * max(1, *column("total"))))
    return [
        Chart("The KL at each width", x, nats, kls),
        Chart(
            "The certificates at each width",
            x,
            Axis("risk", (0, 1.08 * max(column("classical_bound")))),
            [*risks, *dots],
        ),
    ]


def frame(now: NetworkSettings) -> Frame:
    certificates = _certificates(now)
    best = min(certificates, key=lambda each: each.behavior_bound)
    readouts = wording.readouts(best, f"KL at the best width, {best.width} units")
    return Frame(charts_of(certificates), wording.sweep_sentence(certificates, best), readouts)


def _row(certificate: NetworkCertificate) -> dict[str, str]:
    return {
        "hidden units": str(certificate.width),
        "KL, nats": fixed(certificate.total, 1),
        "realization, if no units were alike": fixed(certificate.log_group_size, 1),
        "realization, at least": at_least(certificate.symmetry),
        "share of the KL": wording.share_of(certificate),
        "classical": certified(certificate.classical_bound),
        "without realization": certified(certificate.behavior_bound),
        "risk on new data": fixed(certificate.checkpoint.test_risk),
    }


def _notes(now: NetworkSettings) -> list[Block]:
    return [
        Section("Every width, in numbers"),
        Figures(list(map(_row, _certificates(now)))),
        f"The chances of a misleading sample ({SAMPLE_DELTA}) and of misleading draws from Q "
        f"({DRAWS_DELTA}) are each divided among the {len(SWEPT_WIDTHS)} widths, so picking the "
        "best one stays valid. That can make a certificate a little higher than it is alone.",
        trained(now, SWEPT_WIDTHS[:1])[0].origin,
    ]


VIEW = View[NetworkSettings](
    key="widths",
    tab="Width sweep",
    lead=LEAD,
    controls=recipe_controls,
    pictures=["kl", "certificates"],
    frame=frame,
    notes=_notes,
    results=["thm3", "h2"],
)
