"""What a space hands to the calculator on the Bounds page."""

import math

from zviz.core.finite.split import expected_risk
from zviz.space.scenario import Scenario
from zviz.text import quoted


def calculator_fields(scenario: Scenario) -> dict[str, object]:
    """The scenario's two terms, with its risks read as empirical risks."""
    split, risks = scenario.split, dict(scenario.risks)
    if split.realization is None:
        raise ValueError(
            "Q uses a behavior that P rules out, so Z is undefined and no bound helps."
        )
    risk = expected_risk(split, risks)
    if risk is None:
        masses = zip(scenario.fiber_labels, split.q.masses, strict=True)
        label = next(label for label, mass in masses if mass > 0 and label not in risks)
        raise ValueError(f"A bound needs a risk for behavior {quoted(label)}, which Q uses.")
    return {
        "view": "calculator",
        "risk": min(risk, 1),
        "selection": split.selection,
        "realization": split.realization if math.isfinite(split.realization) else None,
    }
