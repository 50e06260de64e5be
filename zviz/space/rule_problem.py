"""A typed rule as a learning problem."""

import numpy as np

from zviz.core.rules.behaviors import values_of
from zviz.core.rules.grid import count_of
from zviz.space.rule import Rule

MAX_INPUTS = 2_000
MAX_BEHAVIORS = 20_000


def obstacle(rule: Rule) -> str | None:
    """Why the rule cannot be a learning problem, in one sentence, or None if it can."""
    plan = rule.plan
    if not plan.inputs:
        return "A certificate needs inputs to draw examples from, and this rule has none."
    if plan.target is None:
        return "A certificate needs a target to label the examples, and this rule has none."
    if (inputs := count_of(plan.inputs)) > MAX_INPUTS:
        return f"Bounds takes up to {MAX_INPUTS:,} inputs, and this rule has {inputs:,}."
    try:
        behaviors = rule.model.behaviors
    except ValueError as error:
        return str(error)
    if not behaviors.are_yes_or_no:
        return "A certificate needs yes/no predictions, and this rule predicts other values."
    if not np.isin(values_of(plan.target, behaviors.inputs), (0, 1)).all():
        return "A certificate needs a yes/no target, and this one takes other values."
    if (count := len(behaviors.predictions)) > MAX_BEHAVIORS:
        return f"Bounds takes up to {MAX_BEHAVIORS:,} behaviors, and this rule has {count:,}."
    return None
