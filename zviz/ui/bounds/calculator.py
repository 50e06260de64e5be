"""The two bounds on numbers of one's own."""

import math

from zviz.core.certificate import Certificate
from zviz.core.problem import SAMPLE_SIZES
from zviz.presets import H1
from zviz.settings.bounds import BoundsSettings
from zviz.ui import live
from zviz.ui.bounds.certificate import promise, size_sweep
from zviz.ui.bounds.panel import BoundsPage, beside_picture
from zviz.ui.bounds.worked import explain

_ASSUMPTION = (
    "The behavior-level bound assumes that the members of each fiber agree on every input."
)


def lead(settings: BoundsSettings) -> str:
    terms = (settings.total, H1.split.total), (settings.selection, H1.split.selection)
    if all(math.isclose(*pair) for pair in terms):
        illustrative = math.isclose(settings.risk, BoundsSettings().risk)
        return (
            "These are the terms of the paper's example H.1, with "
            f"{'an illustrative' if illustrative else 'your own'} risk. Realization is nearly all "
            "of its KL: compare that with its effect on the certificate."
        )
    return (
        "Enter your own numbers, or bring a space from the Build page, whose risks then count as "
        "empirical risks. Z is minus the realization term."
    )


def show(page: BoundsPage) -> None:
    own = page.settings
    sizes = live.stops(SAMPLE_SIZES, own.n)
    certificates = [
        Certificate(own.risk, own.total, own.selection, n, own.delta, own.square_root)
        for n in sizes
    ]
    sweep = size_sweep(certificates, None, lambda each, _: f"{promise(each)} {_ASSUMPTION}")
    with beside_picture(page):
        live.show(page, "calculator", [sweep])
    agreement = (
        f"{_ASSUMPTION} Equal true risks are not enough. Otherwise it does not cover Q: "
        "it holds for Q★ alone, with Q★'s own empirical risk entered."
    )
    explain(certificates[sizes.index(own.n)], agreement)
