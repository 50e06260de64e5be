"""Ready-made behavior maps over the rows of a hand-made space."""

from dataclasses import replace

from zviz.space.scenario import Scenario

MAP_RULES = {
    "hand": "By hand",
    "identity": "Identity",
    "constant": "Constant",
    "blocks": "Equal blocks",
    "mod": "Index mod k",
}


def regrouped(scenario: Scenario, rule: str, groups: int) -> Scenario:
    """The same P and Q under another behavior map. Risks belong to the hand-made behaviors."""
    if rule == "hand":
        return scenario
    size = len(scenario)
    groups = min(groups, size)
    behaviors = {
        "identity": scenario.names,
        "constant": ("all",) * size,
        "blocks": tuple(f"block {index * groups // size + 1}" for index in range(size)),
        "mod": tuple(f"≡{index % groups}" for index in range(1, size + 1)),
    }[rule]
    return replace(scenario, behaviors=behaviors, risks=())
