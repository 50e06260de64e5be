"""The certificate of a learner on one growing sample."""

from collections.abc import Callable, Sequence

import numpy as np

from zviz.charts.bounds import inversion_chart, size_chart, size_curves
from zviz.core.certificate import Certificate
from zviz.core.checks import Floats
from zviz.core.learners import learn
from zviz.core.problem import SAMPLE_SIZES
from zviz.text import significant
from zviz.ui import live
from zviz.ui.bounds.panel import BoundsPage, beside_picture
from zviz.ui.bounds.worked import explain
from zviz.ui.wording import bound_readout, certified, is_vacuous, number_readout, percent


def show(page: BoundsPage) -> None:
    settings, problem = page.settings, page.settings.problem
    sizes = live.stops(SAMPLE_SIZES, settings.n)
    samples = np.array([problem.sample(n, settings.seed) for n in sizes])
    learned = learn(problem, settings.chosen_learner, samples)
    columns = (each.tolist() for each in (learned.empirical_risk, learned.total, learned.selection))
    certificates = [
        Certificate(risk, total, selection, n, settings.delta, settings.square_root)
        for risk, total, selection, n in zip(*columns, sizes, strict=True)
    ]
    with beside_picture(page):
        live.show(page, "certificate", [size_sweep(certificates, learned.true_risk, _sentence)])
    agreement = (
        "Here a fiber is all perceptrons with one truth table. They agree on every input, so Q "
        "and Q★ have the same risks, and Q★'s certificate covers Q."
    )
    explain(certificates[sizes.index(settings.n)], agreement)


def size_sweep(
    certificates: Sequence[Certificate],
    true_risks: Floats | None,
    sentence: Callable[[Certificate, float | None], str],
) -> live.Sweep:
    """The slider for n, over certificates in order of their n."""
    sizes = [each.n for each in certificates]
    # An infinite total runs off the top of the chart.
    ceiling = max(
        1.1 * (each.confidence_cost + each.total)
        if np.isfinite(each.total)
        else 1.5 * (each.confidence_cost + each.selection)
        for each in certificates
    )
    widest = 1.5 if certificates[0].square_root else 1.0
    curves = size_curves(sizes, certificates, true_risks)

    def frame(position: int, certificate: Certificate) -> live.Frame:
        truth = None if true_risks is None else float(true_risks[position])
        figures = [
            inversion_chart(certificate, truth, ceiling=ceiling, widest=widest),
            size_chart(curves, sizes, certificate.n, 1.02 * widest),
        ]
        return live.Frame(figures, sentence(certificate, truth), _readouts(certificate, truth))

    frames = [frame(*each) for each in enumerate(certificates)]
    return live.Sweep("n", "Examples in the sample, n", sizes, [f"{n:,}" for n in sizes], frames)


def _readouts(certificate: Certificate, truth: float | None) -> list[live.Readout]:
    return [
        number_readout("empirical-risk", "empirical risk", certificate.empirical_risk),
        *([] if truth is None else [number_readout("true-risk", "true risk", truth)]),
        bound_readout(
            "behavior-bound", "behavior-level bound", certificate.behavior_level, "selection"
        ),
        bound_readout("classical-bound", "classical bound", certificate.classical),
        number_readout(
            "realization",
            "realization, −Z",
            certificate.total - certificate.selection,
            "realization",
        ),
    ]


def _sentence(certificate: Certificate, truth: float | None) -> str:
    if truth is None or truth <= certificate.behavior_level:
        return promise(certificate)
    # The readouts may not show a narrow miss, as the certificate is rounded up.
    margin = significant(truth - certificate.behavior_level, 2)
    return f"{promise(certificate)} This sample is one of the misses, by {margin} before rounding."


def promise(certificate: Certificate) -> str:
    """What the two bounds say, and what Z buys."""
    classical, behavior_level = certificate.classical, certificate.behavior_level
    if is_vacuous(behavior_level):
        return "Both bounds are vacuous: no risk is above 1, so they promise nothing."
    claim = (
        f"With {percent(1 - certificate.delta)} confidence, the true risk is at most "
        f"{certified(behavior_level)}."
    )
    if certificate.total - certificate.selection < 1e-12:
        return f"{claim} Q pays nothing for realization, so Z = 0 and the two bounds coincide."
    if certified(classical) == certified(behavior_level):
        return f"{claim} At this n, paying for realization too makes no visible difference."
    rest = "is vacuous" if is_vacuous(classical) else f"can only promise {certified(classical)}"
    return (
        f"{claim} The classical bound also pays for which configuration realizes a behavior, "
        f"and {rest}."
    )
