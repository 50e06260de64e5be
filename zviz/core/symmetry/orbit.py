"""A network small enough to draw, and the moves that change its weights but not its function."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations

import numpy as np

from zviz.core.checks import Floats
from zviz.core.finite.split import Decomposition, decompose

ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {
    "tanh": np.tanh,
    "relu": lambda x: np.maximum(x, 0),
}
UNITS = 4
ORDERS = tuple(permutations(range(UNITS)))

# Each unit's incoming weight and bias. Only the outgoing weights are fitted.
_HIDDEN = {
    "tanh": [[1.5, 3.0], [-1.1, -0.4], [0.8, -0.6], [2.0, -4.2]],
    "relu": [[-1.5, -1.8], [0.8, 1.9], [1.2, 1.3], [2.0, -2.2]],
}


@dataclass(frozen=True, eq=False)
class TinyNetwork:
    """f(x) = Σ outgoing·activation(incoming·x + bias), with those three in each unit's row."""

    activation: str
    weights: Floats

    def __call__(self, x: Floats) -> Floats:
        return np.asarray(self.curves(x).sum(axis=0))

    def curves(self, x: Floats) -> Floats:
        """What each unit adds, in a row of its own."""
        incoming, bias, outgoing = self.weights.T
        return np.asarray(ACTIVATIONS[self.activation](np.outer(x, incoming) + bias) * outgoing).T

    def risk(self) -> float:
        """The mean squared error on the sample."""
        x, y = sample()
        return float(np.mean((self(x) - y) ** 2))

    def reordered(self, order: tuple[int, ...]) -> "TinyNetwork":
        return replace(self, weights=self.weights[list(order)])

    def flipped(self, pattern: int) -> "TinyNetwork":
        """Negate each unit whose bit is set. An odd activation does not notice."""
        signs = [[-1 if pattern >> unit & 1 else 1] for unit in range(UNITS)]
        return replace(self, weights=self.weights * signs)

    def rescaled(self, factor: float) -> "TinyNetwork":
        """Multiply what goes into each unit, and divide what comes out. ReLU does not notice."""
        return replace(self, weights=self.weights * [factor, factor, 1 / factor])

    def nudged(self, amount: float) -> "TinyNetwork":
        """Add to the first unit's outgoing weight."""
        weights = self.weights.copy()
        weights[0, 2] += amount
        return replace(self, weights=weights)


@cache
def sample() -> Floats:
    """Two rows: the inputs, and a noisy wave."""
    x = np.linspace(-2.9, 2.9, 30)
    return np.array([x, np.sin(1.3 * x) + np.random.default_rng(0).normal(0, 0.12, x.size)])


@cache
def fitted(activation: str) -> TinyNetwork:
    (x, y), hidden = sample(), np.array(_HIDDEN[activation])
    features = ACTIVATIONS[activation](np.outer(x, hidden[:, 0]) + hidden[:, 1])
    outgoing = np.linalg.lstsq(features, y)[0]
    return TinyNetwork(activation, np.column_stack([hidden, outgoing]))


def spread_over(used: int, size: int) -> Decomposition:
    """Q is even on `used` members of one orbit, on which the prior is uniform."""
    posterior = (np.arange(size) < used) / used
    return decompose(posterior=posterior, prior=np.full(size, 1 / size), behaviors=[0] * size)


def evenly_spaced_units(units: int) -> Floats:
    """Means from −1 to 1, for units of one weight each."""
    return np.linspace(-1, 1, units)[:, None]
