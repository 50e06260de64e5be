"""The settings that the live board edits."""

from dataclasses import dataclass

from zviz.presets import H1_WITH_RISKS
from zviz.scenario import BOARD_CONFIGURATIONS, Scenario
from zviz.settings.fields import Settings, choice, flag, space
from zviz.text import UNITS


@dataclass(frozen=True)
class BoardSettings(Settings):
    scenario: Scenario = space(H1_WITH_RISKS, BOARD_CONFIGURATIONS)
    unit: str = choice("nats", UNITS)
    locked: bool = flag(False)
    editing: str = choice("posterior", ("posterior", "prior"))

    @property
    def shown(self) -> Scenario:
        """The scenario under the behavior map in use."""
        return self.scenario
