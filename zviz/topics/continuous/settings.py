"""The Continuous page's settings."""

from dataclasses import dataclass

from zviz.core.plane.fibers import MAPS
from zviz.core.plane.placement import Placement
from zviz.core.plane.rulers import RULERS
from zviz.fields import Settings, choice, integer, number, view_key

FARTHEST = 3


@dataclass(frozen=True)
class ContinuousSettings(Settings):
    view: str = view_key("move")
    map: str = choice("product", MAPS)
    # Q as it is placed. It then moves `across` the fibers, and after that `along` them.
    a: float = number(1.3, -FARTHEST, FARTHEST)
    b: float = number(1.2, -FARTHEST, FARTHEST)
    length: float = number(0.4, 0.1, 2)
    width: float = number(0.25, 0.1, 2)
    tilt: float = number(0.0, -90, 90)
    across: float = number(0.0, -1.2, 1.2)
    along: float = number(0.0, -1, 1)
    # The chosen fiber, in Q's standard deviations from the one through its center.
    fiber: float = number(0.0, -2, 2)
    experiment: str = choice("squeeze", ("squeeze", "rescale"))
    squeeze: float = number(0.5, 0.1, 2)
    rescale: float = number(2.0, 0.4, 2.5)
    ruler: int = integer(0, 0, len(RULERS) - 1)

    @property
    def placement(self) -> Placement:
        center, stds = (self.a, self.b), (self.length, self.width)
        return Placement(self.map, center, stds, self.tilt, self.across, self.along)
