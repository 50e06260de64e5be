"""Where log h! ends: the copies of a wide posterior overlap, and the term falls to 0."""

from decimal import ROUND_FLOOR
from functools import lru_cache

import numpy as np

from zviz.charts.style import Figure
from zviz.charts.symmetry import copies_chart, overlap_chart, units_chart
from zviz.core.normal import Normal
from zviz.core.orbit import bell_curves, evenly_spaced_units
from zviz.core.plane import ellipses
from zviz.core.symmetry import SymmetryTerm, certified_lower_bound, log_group_size, symmetry_term
from zviz.settings.symmetry import SymmetrySettings
from zviz.text import fixed, significant
from zviz.ui import controls, live, prose
from zviz.ui.state import Page
from zviz.ui.wording import number_readout

_WIDTHS = [float(f"{width:.2g}") for width in np.geomspace(0.01, 10, 46)]
_MOST_SWEPT = 5  # an estimate for more units is too slow to repeat at every width
_NOTES = (
    prose.Note(
        "The example",
        "Each unit has one weight. Under the posterior Q it is Gaussian, with the chosen width "
        "as its standard deviation, and the means are evenly spaced from −1 to 1. The prior "
        "treats the units alike.",
    ),
    prose.Note(
        "Why the term falls",
        "Q★ is the average of Q's reordered copies. Once they overlap, a draw no longer tells "
        "which copy it came from, so Q is closer to Q★ and there is less to save.",
        tone="realization",
    ),
    prose.Note(
        "What a certificate may subtract",
        "Only the certified value, which is a proven lower bound at any number of units. The "
        f"estimate comes from random draws, and is shown for up to {_MOST_SWEPT} units.",
    ),
)


def toolbar(page: Page[SymmetrySettings]) -> None:
    first, *others = page.settings.declared("blurred_units")["options"]
    names = {first: f"h = {first} units"} | {units: str(units) for units in others}
    controls.tabs(page, "blurred_units", "Hidden units", names)


def show(page: Page[SymmetrySettings]) -> None:
    units, widths = page.settings.blurred_units, live.stops(_WIDTHS, page.settings.width)
    terms = [_term(units, width) for width in widths]
    lower = np.array([term.lower for term in terms])
    estimates = np.array([term.estimate for term in terms]) if units <= _MOST_SWEPT else None

    def frame(now: int) -> live.Frame:
        term = terms[now]
        chart = overlap_chart(np.array(widths), term.log_group_size, lower, estimates, now)
        return live.Frame([_picture(units, widths[now]), chart], _sentence(term), _readouts(term))

    frames, texts = list(map(frame, range(len(widths)))), list(map(significant, widths))
    live.show(page, "overlap", [live.Sweep("width", "Width of Q", widths, texts, frames)])
    prose.notes(_NOTES)


@lru_cache(maxsize=512)
def _term(units: int, width: float) -> SymmetryTerm:
    means = evenly_spaced_units(units)
    if units <= _MOST_SWEPT:
        return symmetry_term(means=means, stds=width, sign_flips=False)
    lower = certified_lower_bound(means=means, stds=width, sign_flips=False)
    return SymmetryTerm(log_group_size(units, sign_flips=False), lower, None, None)


def _picture(units: int, width: float) -> Figure:
    means = evenly_spaced_units(units).ravel()
    if units > 2:
        return units_chart(bell_curves(means, width))
    copies = (ellipses(Normal(center, width * np.eye(2))) for center in (means, means[::-1]))
    return copies_chart(means, *copies)


def _readouts(term: SymmetryTerm) -> list[live.Readout]:
    most, lower, estimate = term.log_group_size, term.lower, term.estimate
    readouts = [
        number_readout("most", "if the copies were apart, log h!", most),
        live.Readout(
            "lower", "realization, at least", fixed(lower, 3, ROUND_FLOOR), lower, "realization"
        ),
    ]
    if estimate is not None:
        text = f"{fixed(estimate)} ± {fixed(term.standard_error)}"
        label = "realization, estimate ± standard error"
        readouts.insert(1, live.Readout("realization", label, text, estimate))
    return readouts


def _sentence(term: SymmetryTerm) -> str:
    most = fixed(term.log_group_size)
    if term.lower > 0.995 * term.log_group_size:
        return f"The copies of Q lie apart, so picking one costs about log h! = {most} nats."
    certified = fixed(term.lower, 3, ROUND_FLOOR)
    if term.estimate is None:
        return (
            f"Neighboring units overlap, and so do the copies of Q. Of log h! = {most} nats, a "
            f"certificate may subtract only {certified}."
        )
    # Rounded alike, the estimate cannot pass its ceiling.
    estimate = fixed(term.estimate)
    cost = (
        f"barely overlap, so picking one costs about log h! = {most} nats"
        if estimate == most
        else f"overlap, so picking one costs about {estimate} nats, of at most log h! = {most}"
    )
    return f"The copies of Q {cost}. A certificate may subtract only the proven {certified}."
