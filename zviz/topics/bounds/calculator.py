"""The two bounds on numbers of one's own."""

import math
from dataclasses import replace
from functools import lru_cache

from zviz.core.bounds.certificate import Certificate
from zviz.kit.page.controls import Control, Number, Popover
from zviz.kit.views.view import Frame, View
from zviz.space.presets import H1
from zviz.topics.bounds import controls
from zviz.topics.bounds.both_bounds import SIZE, Growth
from zviz.topics.bounds.settings import MAX_NATS, BoundsSettings
from zviz.topics.bounds.worked import explained

_ASSUMPTION = (
    "The behavior-level bound assumes that the members of each fiber agree on every input."
)
_AGREEMENT = (
    f"{_ASSUMPTION} Equal true risks are not enough. Otherwise it does not cover Q: "
    "it holds for Q★ alone, with Q★'s own empirical risk entered."
)


def lead(settings: BoundsSettings) -> str:
    terms = (settings.total, H1.split.total), (settings.selection, H1.split.selection)
    if all(math.isclose(*pair) for pair in terms):
        illustrative = math.isclose(settings.risk, BoundsSettings().risk)
        return (
            "These numbers come from the four rules of the first page, with "
            f"{'an illustrative' if illustrative else 'your own'} risk. Realization is nearly all "
            "of their KL. See how much the certificate gains by leaving it out."
        )
    return (
        "Enter a risk on the sample and a KL of your own, or bring them from the Build page. Z "
        "is minus the realization term."
    )


def _controls(now: BoundsSettings) -> list[Control]:
    total, z = (None, None) if now.realization is None else (now.total, 0.0 - now.realization)
    with_total, with_z = BoundsSettings.with_total, BoundsSettings.with_z
    return [
        Number("risk", "Empirical risk", 0.01),
        Number(
            "total",
            "KL(Q‖P), nats",
            0.1,
            (0, MAX_NATS),
            6,
            shown=total,
            edit=with_total,
            placeholder="∞",
        ),
        Number("z", "Z, nats", 0.1, (-MAX_NATS, 0), 6, shown=z, edit=with_z, placeholder="−∞"),
        controls.size(),
        Popover("More", [controls.DELTA, controls.SQUARE_ROOT], "stretch"),
    ]


def _certificate(now: BoundsSettings) -> Certificate:
    return Certificate(now.risk, now.total, now.selection, now.n, now.delta, now.square_root)


@lru_cache(maxsize=64)
def _growth(certificate: Certificate, sizes: tuple[int, ...]) -> Growth:
    return Growth([replace(certificate, n=n) for n in sizes])


def frame(now: BoundsSettings) -> Frame:
    return _growth(replace(_certificate(now), n=1), SIZE.notches(now)).frame(now.n, _ASSUMPTION)


VIEW = View[BoundsSettings](
    key="calculator",
    tab="Calculator",
    lead=lead,
    sliders=[SIZE],
    controls=_controls,
    pictures=["inversion", "bounds"],
    frame=frame,
    notes=lambda now: explained(_certificate(now), _AGREEMENT),
    results=["thm2", "cor2"],
)
