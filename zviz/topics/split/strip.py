"""H.1's rules on their points, as web/board/strip.js draws them."""

from functools import cache

from zviz.kit.page.messages import Json
from zviz.space.presets import H1
from zviz.space.strip import H1_RULES, LABELS, STRIP_LENGTH

CREDIT = "The students and their risks are our own illustration."


@cache
def strip_payload() -> Json:
    behaviors = [_behavior(label) for label in H1.fiber_labels]
    return {"length": STRIP_LENGTH, "labels": LABELS, "behaviors": behaviors, "credit": CREDIT}


def _behavior(label: str) -> Json:
    members = [index for index, behavior in enumerate(H1.behaviors) if behavior == label]
    first = H1_RULES[members[0]]
    return {
        "label": label,
        "rules": [{"index": at, "name": H1.name(at), "text": str(H1_RULES[at])} for at in members],
        "threshold": first.threshold,
        "predictions": first.predictions,
        "mistakes": first.mistakes,
        "risk": first.risk,
    }
