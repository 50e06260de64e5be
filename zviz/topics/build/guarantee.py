"""What a space hands to the calculator on the Bounds page."""

import math

import numpy as np

from zviz.core.finite.split import expected_risk
from zviz.space.generated import FiniteSpace
from zviz.text import quoted


def calculator_fields(space: FiniteSpace) -> dict[str, object]:
    """The space's two terms, with its risks read as empirical risks."""
    split, risks = space.split, space.fiber_risks
    if split.realization is None:
        raise ValueError(
            "Q uses a behavior that P rules out, so Z is undefined and no bound helps."
        )
    risk = expected_risk(split, risks)
    if risk is None:
        label = space.label(
            int(((split.q.masses > 0) & (risks is None or np.isnan(risks))).argmax())
        )
        raise ValueError(f"A bound needs a risk for behavior {quoted(label)}, which Q uses.")
    return {
        "view": "calculator",
        "risk": min(risk, 1),
        "selection": split.selection,
        "realization": split.realization if math.isfinite(split.realization) else None,
    }
