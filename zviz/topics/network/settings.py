"""The recipe for a trained network."""

from dataclasses import dataclass
from typing import Any

from zviz.core.network.training import CHECKPOINTS, STEPS
from zviz.fields import Settings, choice, custom, integer, view_key
from zviz.files.selection import LabelledData

DATA = {
    "moons": "Two moons",
    "rings": "Rings",
    "xor": "XOR",
    "cancer": "Breast cancer (real)",
    "own": "Your own table",
}


def _read_table(value: Any, name: str) -> LabelledData | None:
    if value is not None and not isinstance(value, LabelledData):
        raise ValueError("A link never holds a table.")
    return value


@dataclass(frozen=True)
class NetworkSettings(Settings):
    view: str = view_key("training")
    data: str = choice("moons", DATA)
    n: int = integer(500, 20, 5000)
    width: int = integer(16, 2, 64)
    seed: int = integer(0, 0, 9999)
    step: int = choice(STEPS, CHECKPOINTS)
    table: LabelledData | None = custom(None, _read_table)  # added by own_table.py for each run

    @property
    def link_caveat(self) -> str | None:
        own = self.data == "own"
        return "This link holds the recipe and the seed, but not your table." if own else None
