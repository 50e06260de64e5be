"""The recipe for a trained network. An uploaded table is no part of it, so no link holds one."""

from dataclasses import dataclass

from zviz.core.network.training import CHECKPOINTS, STEPS
from zviz.settings.fields import Settings, choice, integer

VIEWS = {"training": "Training", "widths": "Width sweep"}
DATA = {
    "moons": "Two moons",
    "rings": "Rings",
    "xor": "XOR",
    "cancer": "Breast cancer (real)",
    "own": "Your own table",
}
SWEPT_WIDTHS = (2, 4, 8, 16, 32, 64)


@dataclass(frozen=True)
class NetworkSettings(Settings):
    view: str = choice("training", VIEWS)
    data: str = choice("moons", DATA)
    n: int = integer(500, 20, 5000)
    width: int = integer(16, 2, 64)
    seed: int = integer(0, 0, 9999)
    step: int = choice(STEPS, CHECKPOINTS)

    @property
    def link_caveat(self) -> str | None:
        own = self.data == "own"
        return "This link holds the recipe and the seed, but not your table." if own else None
