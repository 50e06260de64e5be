"""The Symmetry page's settings, view by view."""

from dataclasses import dataclass

from zviz.core.bounds.problem import TARGETS
from zviz.core.symmetry.orbit import ACTIVATIONS, ORDERS, UNITS
from zviz.fields import Settings, choice, flag, integer, number, view_key

PERCEPTRON_INPUTS = 4
MAX_PASSES = 128
MAX_SEED = 999_999


@dataclass(frozen=True)
class SymmetrySettings(Settings):
    view: str = view_key("shuffle")

    activation: str = choice("tanh", ACTIVATIONS)
    order: int = integer(0, 0, len(ORDERS) - 1)
    flips: int = integer(0, 0, 2**UNITS - 1)  # a bit for each unit; tanh only
    scale: float = number(1.0, 0.25, 4)  # ReLU only
    nudge: float = number(0.0, -1, 1)

    units: int = integer(100, 2, 1000)
    n: int = integer(10_000, 10, 10**9)
    empirical_risk: float = number(0.05, 0, 1)
    selection: float = number(20.0, 0, 100_000)
    delta: float = number(0.05, 0.001, 0.5)

    used: int = integer(3, 1, len(ORDERS))

    blurred_units: int = choice(2, (2, 3, 4, 5, 10, 30))
    width: float = number(1.0, 0.01, 10)

    target: str = choice("majority", TARGETS)
    examples: int = integer(8, 1, 2**PERCEPTRON_INPUTS)
    seed: int = integer(4, 0, MAX_SEED)
    label_flipped: bool = flag(False)
    passes: int = integer(32, 0, MAX_PASSES)
