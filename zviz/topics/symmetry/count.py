"""The paper's example H.2: h units have h! orders, and the classical bound pays log h!."""

import numpy as np

from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.symmetry.term import log_group_size, stirling
from zviz.kit.page.controls import Number, Popover
from zviz.kit.page.prose import Note
from zviz.kit.views.colors import INK, MUTED, REALIZATION, SELECTION, soft
from zviz.kit.views.marks import Axis, Chart, Line, between, dot, log_axis
from zviz.kit.views.view import Frame, Readout, Slider, View
from zviz.kit.views.wording import bound_readout, improvement, percent
from zviz.text import fixed, significant
from zviz.topics.symmetry.settings import SymmetrySettings

_UNITS = [
    *range(2, 10),
    *range(10, 30, 2),
    *range(30, 100, 5),
    *range(100, 300, 20),
    *range(300, 1001, 50),
]
_SLIDER = Slider("units", "Hidden units, h", _UNITS)
_AXIS = log_axis("hidden units, h", 2, 1000, 2)
_EXAMPLE = [
    Number("units", "Hidden units, h"),
    Number("n", "Examples, n", 1000),
    Number("empirical_risk", "Empirical risk", 0.01),
    Number("selection", "Behavior selection, nats", 5),
    Number("delta", "Chance that a bound misses, δ", 0.01),
]


def frame(now: SymmetrySettings) -> Frame:
    units = np.array(_SLIDER.notches(now))
    exact, leading, refined = np.transpose(
        [(log_group_size(h, sign_flips=False), *stirling(h)) for h in units.tolist()]
    )
    costs = now.selection + np.append(0, exact)
    bounds = pac_bayes_bound(empirical_risk=now.empirical_risk, kl=costs, n=now.n, delta=now.delta)
    behavior, classical, at = float(bounds[0]), bounds[1:], np.searchsorted(units, now.units)
    price, bound = exact[at], classical[at]
    prices = [
        Line(units, exact, REALIZATION, "log h!", width=5),
        Line(units[leading > 0], leading[leading > 0], MUTED, "h·log h − h", width=2),
        Line(units, refined, INK, "a closer estimate", "dot", 2),
    ]
    certificates = [
        between(units, behavior, classical, soft(REALIZATION)),
        Line(units[[0, -1]], [behavior] * 2, SELECTION, "behavior-level"),
        Line(units, classical, INK, "classical, with log h!", "dash"),
    ]
    nats, risk = log_axis("nats", 0.5, 10_000), Axis("true risk is at most", (0, 1.08 * bounds[-1]))
    priced = [dot(now.units, price, REALIZATION)]
    certified_now = [dot(now.units, behavior, SELECTION), dot(now.units, bound)]
    charts = [
        Chart("What picking one order adds to the KL", _AXIS, nats, prices, priced),
        Chart("What it does to the certificate", _AXIS, risk, certificates, certified_now),
    ]
    readouts = [
        Readout("realization", "realization, log h!", fixed(price, 2), price, "realization"),
        bound_readout("classical-bound", "classical bound", bound),
        bound_readout("behavior-bound", "behavior-level bound", behavior, "selection"),
        Readout("stirling", "log h! is roughly h·log h − h", fixed(leading[at], 2), leading[at]),
        Readout(
            "stirling-refined",
            "or more closely, with Stirling's ½·log 2πh added",
            fixed(refined[at], 2),
            refined[at],
        ),
    ]
    sentence = (
        f"Picking one order of {now.units:,} units adds {fixed(price, 2)} nats to the KL, and "
        "changes no prediction. If we leave that out, the certificate "
        f"{improvement(bound, behavior)}. This example has a sample of {now.n:,}, a risk of "
        f"{significant(now.empirical_risk)} on it, and {significant(now.selection)} nats of "
        "selection."
    )
    return Frame(charts, sentence, readouts)


def _quotable(now: SymmetrySettings) -> dict[str, float]:
    return {"stirling-rest": log_group_size(now.units, sign_flips=False) - stirling(now.units)[0]}


def _notes(settings: SymmetrySettings) -> list[Note]:
    return [
        Note(
            "The paper's example H.2",
            "A network's h hidden units can be listed in h! orders. A posterior that sits on one "
            "of them has a realization of log h!, which grows a little faster than h.",
            tone="realization",
        ),
        Note(
            "The certificate",
            f"Each bound is a limit on the true risk, with {percent(1 - settings.delta)} "
            "confidence. We hold selection and the risk on the sample fixed here. In a real "
            "network they change with h.",
            tone="selection",
        ),
        Note(
            "An idealization",
            "The value log h! needs a prior that treats the units alike, and copies of Q that do "
            "not overlap. The tab “Let them overlap” shows what is left when they do.",
        ),
    ]


VIEW = View[SymmetrySettings](
    key="count",
    tab="Count the copies",
    lead="A network with h units can list them in h! = 1·2·…·h orders, and all have one "
    "behavior. Picking one adds log h! to the KL. The behavior-level bound leaves that out.",
    sliders=[_SLIDER],
    controls=[Popover("More", _EXAMPLE)],
    pictures=["price", "certificate"],
    frame=frame,
    notes=_notes,
    quotable=_quotable,
    results=["h2"],
)
