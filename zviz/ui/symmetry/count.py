"""The paper's example H.2: h units have h! orders, and the classical bound pays log h!."""

import numpy as np
import streamlit as st

from zviz.charts.symmetry import certificate_chart, factorial_chart
from zviz.core.bounds import pac_bayes_bound
from zviz.core.symmetry import log_group_size, stirling
from zviz.settings.symmetry import SymmetrySettings
from zviz.text import fixed, significant
from zviz.ui import controls, live, prose
from zviz.ui.state import Page
from zviz.ui.wording import bound_readout, improvement, percent

_UNITS = [
    *range(2, 10),
    *range(10, 30, 2),
    *range(30, 100, 5),
    *range(100, 300, 20),
    *range(300, 1001, 50),
]


def toolbar(page: Page[SymmetrySettings]) -> None:
    with st.popover("Set the example"):
        controls.number(page, "units", "Hidden units, h")
        controls.number(page, "n", "Examples, n", step=1000)
        controls.number(page, "empirical_risk", "Empirical risk", step=0.01)
        controls.number(page, "selection", "Behavior selection, nats", step=5.0)
        controls.number(page, "delta", "Chance of a miss, δ", step=0.01)


def show(page: Page[SymmetrySettings]) -> None:
    settings = page.settings
    values = live.stops(_UNITS, settings.units)
    units = np.array(values, float)
    exact = np.array([log_group_size(h, sign_flips=False) for h in values])
    approximate = np.array([stirling(h) for h in values])
    bounds = pac_bayes_bound(
        empirical_risk=settings.empirical_risk,
        kl=settings.selection + np.append(0, exact),
        n=settings.n,
        delta=settings.delta,
    )
    behavior, classical = float(bounds[0]), bounds[1:]

    def frame(now: int) -> live.Frame:
        price, bound, (leading, refined) = exact[now], classical[now], approximate[now]
        readouts = [
            live.Readout(
                "realization", "realization, log h!", fixed(price, 2), price, "realization"
            ),
            live.Readout("stirling", "Stirling: h·log h − h", fixed(leading, 2), leading),
            live.Readout("stirling-refined", "… + ½·log 2πh", fixed(refined, 2), refined),
            bound_readout("classical-bound", "classical bound", bound),
            bound_readout("behavior-bound", "behavior-level bound", behavior, "selection"),
        ]
        figures = [
            factorial_chart(units, exact, approximate, now),
            certificate_chart(units, classical, behavior, now),
        ]
        sentence = (
            f"Picking one order of {values[now]:,} units costs {fixed(price, 2)} nats, and changes "
            f"no prediction. Leave that out, and the example's certificate ({settings.n:,} "
            f"examples, empirical risk {significant(settings.empirical_risk)}, "
            f"{significant(settings.selection)} nats of selection) {improvement(bound, behavior)}."
        )
        return live.Frame(figures, sentence, readouts)

    frames, texts = list(map(frame, range(len(values)))), [f"{h:,}" for h in values]
    live.show(page, "count", [live.Sweep("units", "Hidden units, h", values, texts, frames)])
    prose.notes(
        [
            prose.Note(
                "The paper's example H.2",
                "h hidden units can be listed in h! orders. A posterior that sits on one of them "
                "pays log h! in realization, which grows a little faster than h.",
                tone="realization",
            ),
            prose.Note(
                "The certificate",
                f"Each bound is a ceiling on the true risk, with {percent(1 - settings.delta)} "
                "confidence. Selection and the empirical risk are held fixed here; in a real "
                "network they change with h.",
                tone="selection",
            ),
            prose.Note(
                "An idealization",
                "log h! needs a prior that treats the units alike, and copies of Q that do not "
                "overlap. The last view shows what is left when they do.",
            ),
        ]
    )
