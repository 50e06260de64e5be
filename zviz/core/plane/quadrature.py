"""Many integrals at once, by Gauss–Legendre panels that are halved until they are resolved."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial import legendre

from zviz.core.checks import Floats, Indices

_ORDER = 24
_NODES, _WEIGHTS = legendre.leggauss(_ORDER)
# The last Legendre coefficients. The rule is exact to twice their degree, so they overstate its
# error, usually by several digits.
_TAIL = (legendre.legvander(_NODES, _ORDER - 1) * _WEIGHTS[:, None])[:, -3:] * _ORDER
_MAX_HALVINGS = 24
_MAX_GROWTH = 12


class AccuracyError(ValueError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"The terms cannot be computed to within 1e-4 nats: {reason}.")


def integrate(
    integrand: Callable[[Floats, Indices], Floats],
    low: Floats,
    high: Floats,
    owner: Indices,
    tolerance: Floats,
) -> Floats:
    """Compute many integrals. Number n is the sum over the panels [low, high] whose `owner` is n.

    `integrand(x, owner)` gets a row of points for each panel, and returns a stack of such arrays:
    one for each quantity. No panel of integral n is off by more than `tolerance[n]` in any.
    """
    parts, owners, budget = [], [], _MAX_GROWTH * low.size
    for _ in range(_MAX_HALVINGS):
        middle, half = (low + high) / 2, (high - low) / 2
        values = integrand(middle[:, None] + half[:, None] * _NODES, owner)
        done = np.abs(values @ _TAIL).max(axis=(0, 2)) * half <= tolerance[owner]
        parts.append((values @ _WEIGHTS * half)[:, done])
        owners.append(owner[done])
        if done.all():
            everyone = np.concatenate(owners)
            return np.array(
                [np.bincount(everyone, row, tolerance.size) for row in np.hstack(parts)]
            )
        low, middle, high, owner = low[~done], middle[~done], high[~done], np.tile(owner[~done], 2)
        low, high = np.append(low, middle), np.append(middle, high)
        budget -= low.size
        if budget < 0:
            break
    raise AccuracyError("the quadrature does not converge for distributions this extreme")
