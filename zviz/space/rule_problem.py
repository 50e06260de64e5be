"""A typed rule as a learning problem."""

from zviz import work
from zviz.core.bounds.models import Models
from zviz.core.bounds.problem import Problem
from zviz.core.rules.behaviors import first_tie, values_of
from zviz.core.rules.lattice import count_of
from zviz.space.rule import Rule

MAX_INPUTS = 2_000
MAX_BEHAVIORS = 20_000

_RULE_BYTES = 50_000  # for the rule itself, which the store keeps as the key


def obstacle(rule: Rule) -> str | None:
    """Why the rule cannot be a learning problem, in one sentence, or None if it can."""
    found = problem_or_obstacle(rule)
    return found if isinstance(found, str) else None


def problem_or_obstacle(rule: Rule) -> Problem | str:
    """The rule's configurations, under its prior, learn its target without noise."""

    def size(found: Problem | str) -> int:
        return _RULE_BYTES + (0 if isinstance(found, str) else found.models.size_in_bytes())

    return work.SHARED.get(("problem", rule), lambda: _examined(rule), size)


def _examined(rule: Rule) -> Problem | str:
    plan = rule.plan
    if not plan.inputs:
        return "A certificate needs inputs to draw examples from, and this rule has none."
    if plan.target is None:
        return "A certificate needs a target to label the examples, and this rule has none."
    if (inputs := count_of(plan.inputs)) > MAX_INPUTS:
        return f"Bounds takes up to {MAX_INPUTS:,} inputs, and this rule has {inputs:,}."
    try:
        model = rule.model
    except ValueError as error:
        return str(error)
    behaviors = model.behaviors
    if tie := first_tie(behaviors, model.space.grid):
        return str(tie)
    if behaviors.answers is None:
        return "A certificate needs yes/no predictions, or ±1, and this rule predicts other values."
    if not behaviors.spellings[1].has_two_classes:
        return "A certificate needs a yes/no target, or ±1, and this one takes other values."
    labels = values_of(plan.target, behaviors.inputs)
    models = Models.allowed_by(model.prior, behaviors.partition, behaviors.answers)
    if (count := len(models.answers)) > MAX_BEHAVIORS:
        return f"Bounds takes up to {MAX_BEHAVIORS:,} behaviors, and this rule has {count:,}."
    return Problem(models, labels == 1)
