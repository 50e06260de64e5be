"""The Build page's settings."""

from dataclasses import dataclass, replace
from functools import cached_property

from zviz.editing import MAP_RULES, regrouped
from zviz.presets import PRESETS
from zviz.scenario import BOARD_CONFIGURATIONS, Scenario
from zviz.settings.board import BoardSettings
from zviz.settings.fields import choice, integer, space


@dataclass(frozen=True)
class BuildSettings(BoardSettings):
    # The scenario keeps the hand-made map while a rule is in use, so that it can come back.
    scenario: Scenario = space(PRESETS["three"].scenario, BOARD_CONFIGURATIONS)
    preset: str | None = choice("three", (*PRESETS, None))
    rule: str = choice("hand", MAP_RULES)
    groups: int = integer(2, 1, BOARD_CONFIGURATIONS)

    @cached_property
    def shown(self) -> Scenario:
        return regrouped(self.scenario, self.rule, self.groups)

    def started_from(self, preset: str) -> "BuildSettings":
        return BuildSettings(scenario=PRESETS[preset].scenario, preset=preset, unit=self.unit)

    def showing(self, edited: Scenario) -> "BuildSettings":
        """After an edit of `shown`. Editing a rule's behaviors turns it into a hand-made map."""
        if self.rule != "hand" and len(edited) == len(self.scenario):
            behind = replace(edited, behaviors=self.scenario.behaviors, risks=self.scenario.risks)
            if edited.behaviors == self.shown.behaviors and not edited.risks:
                return replace(self, scenario=behind)
        return replace(self, scenario=edited, rule="hand")
