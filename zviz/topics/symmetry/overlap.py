"""Where log h! ends: the copies of a wide posterior overlap, and the term falls to 0."""

from decimal import ROUND_FLOOR
from functools import lru_cache

import numpy as np

from zviz.core.plane.normal import Normal
from zviz.core.symmetry.orbit import evenly_spaced_units
from zviz.core.symmetry.term import (
    SymmetryTerm,
    certified_lower_bound,
    log_group_size,
    symmetry_term,
)
from zviz.kit.page.controls import Tabs
from zviz.kit.page.prose import Note
from zviz.kit.views.colors import GREEN, INK, MUTED, REALIZATION, soft
from zviz.kit.views.marks import Axis, Chart, Line, between, dot, log_axis
from zviz.kit.views.plane import EDGE, POSTERIOR, density, ellipses, plane
from zviz.kit.views.view import Frame, Readout, Slider, View
from zviz.kit.views.wording import number_readout
from zviz.text import fixed
from zviz.topics.symmetry.settings import SymmetrySettings

_WIDTH = Slider(
    "width", "Width of Q", [float(f"{w:.2g}") for w in np.geomspace(0.01, 10, 46)], plays=True
)
_COUNTS = {
    units: f"h = {units}" if units == 2 else str(units)
    for units in SymmetrySettings.declared("blurred_units")["options"]
}
_MOST_SWEPT = 5  # an estimate for more units is too slow to repeat at every width
_NOTES = (
    Note(
        "The example",
        "Each unit has one weight. Under the posterior Q it is Gaussian, with the chosen width "
        "as its standard deviation, and the means are evenly spaced from −1 to 1. The prior "
        "treats the units alike.",
    ),
    Note(
        "Why the term falls",
        "Q★ is the average of Q's reordered copies. Once they overlap, a draw no longer tells "
        "which copy it came from, so Q is closer to Q★ and there is less to save.",
        tone="realization",
    ),
    Note(
        "What a certificate may subtract",
        "Only the proven part, which is a lower bound at any number of units. The "
        f"estimate comes from random draws, and is shown for up to {_MOST_SWEPT} units.",
    ),
)


@lru_cache(maxsize=512)
def _term(units: int, width: float) -> SymmetryTerm:
    means = evenly_spaced_units(units)
    if units <= _MOST_SWEPT:
        return symmetry_term(means=means, stds=width, sign_flips=False)
    lower = certified_lower_bound(means=means, stds=width, sign_flips=False)
    return SymmetryTerm(log_group_size(units, sign_flips=False), lower, None, None)


def _picture(units: int, width: float) -> Chart:
    means = evenly_spaced_units(units).ravel()
    if units > 2:
        scores = np.append(np.linspace(-4, 4, 49), np.nan)
        bells = [
            Line(
                np.add.outer(some, width * scores).ravel(),
                np.tile(np.exp(-(scores**2) / 2), len(some)),
                color,
                width=2,
            )
            for some, color in ((means[::2], POSTERIOR), (means[1::2], GREEN))
        ]
        x, y = Axis("weight", (-2, 2)), Axis("density ÷ its peak", (0, 1.05))
        return Chart("Each unit's weight under Q", x, y, moving=bells)
    own, swapped = (ellipses(Normal(each, width * np.eye(2))) for each in (means, means[::-1]))
    clouds = [
        *density(own, POSTERIOR, "Q"),
        *density(swapped, GREEN, "Q, swapped"),
        dot(means[0], means[1], POSTERIOR),
        dot(means[1], means[0], GREEN),
    ]
    mirror = Line([-EDGE, EDGE], [-EDGE, EDGE], MUTED, dash="dot", width=1)
    names = "first unit's weight", "second unit's weight"
    return plane("The posterior and its copy", [mirror], clouds, names=names)


def frame(now: SymmetrySettings) -> Frame:
    widths, term = _WIDTH.notches(now), _term(now.blurred_units, now.width)
    terms, most = [_term(now.blurred_units, width) for width in widths], term.log_group_size
    lower = [each.lower for each in terms]
    curves = [
        between(widths, 0, lower, soft(REALIZATION)),
        Line([widths[0], widths[-1]], [most] * 2, MUTED, "log h!", "dot", 2),
        Line(widths, lower, REALIZATION, "proven part", "dash"),
    ]
    dots = [dot(now.width, term.lower, REALIZATION)]
    if term.estimate is not None:
        curves.append(Line(widths, np.array([t.estimate for t in terms]), INK, "estimate", width=2))
        dots.append(dot(now.width, term.estimate))
    x, y = log_axis("width of Q", widths[0], widths[-1]), Axis("nats", (-0.04 * most, 1.08 * most))
    charts = [
        _picture(now.blurred_units, now.width),
        Chart("The realization term", x, y, curves, dots),
    ]
    return Frame(charts, _sentence(term), _readouts(term))


def _readouts(term: SymmetryTerm) -> list[Readout]:
    most, lower, estimate = term.log_group_size, term.lower, term.estimate
    readouts = [
        number_readout("most", "if the copies were apart, log h!", most),
        Readout(
            "lower", "realization, at least", fixed(lower, 3, ROUND_FLOOR), lower, "realization"
        ),
    ]
    if estimate is not None:
        text = f"{fixed(estimate)} ± {fixed(term.standard_error)}"
        label = "realization, estimate ± standard error"
        readouts.insert(1, Readout("realization", label, text, estimate))
    return readouts


def _sentence(term: SymmetryTerm) -> str:
    most = fixed(term.log_group_size)
    if term.lower > 0.995 * term.log_group_size:
        return (
            f"The copies of Q lie apart, so picking one adds about log h! = {most} nats to the KL."
        )
    certified = fixed(term.lower, 3, ROUND_FLOOR)
    if term.estimate is None:
        return (
            "Neighboring units overlap, and so do the copies of Q. Realization is at most log h! "
            f"= {most} nats. A certificate may leave out only the {certified} that we can prove."
        )
    # Rounded alike, the estimate cannot pass its ceiling.
    estimate = fixed(term.estimate)
    cost = (
        f"barely overlap, so realization is about log h! = {most} nats"
        if estimate == most
        else (
            f"overlap, so realization is about {estimate} nats, which is less than log h! = {most}"
        )
    )
    return (
        f"The copies of Q {cost}. A certificate may leave out only the {certified} that we can "
        "prove."
    )


VIEW = View[SymmetrySettings](
    key="overlap",
    tab="Let them overlap",
    lead="A real posterior Q is a cloud of weights, and reordering the h units makes copies of "
    "that cloud. Widen Q until the copies overlap, and realization falls below log h!.",
    sliders=[_WIDTH],
    controls=[Tabs("blurred_units", "Hidden units", _COUNTS)],
    pictures=["copies", "realization"],
    frame=frame,
    notes=_NOTES,
    results=["h2"],
)
