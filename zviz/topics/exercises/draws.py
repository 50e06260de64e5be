"""Turns a seed's random numbers into whole numbers and boards for the exercises."""

from collections.abc import Callable

from zviz.space.presets import H1, toy_space
from zviz.space.scenario import Scenario

# draw(low, high) gives a whole number of hundredths from low to high.
Draw = Callable[[int, int], float]


def whole(draw: Draw, low: int, high: int) -> int:
    return round(100 * draw(low, high))


def mosaic(width: float, cut_a: float, cut_b: float) -> tuple[float, ...]:
    """The masses of two fibers of two, from the width of A and each fiber's first share."""
    columns = ((width, cut_a), (1 - width, cut_b))
    return tuple(round(mass * share, 10) for mass, cut in columns for share in (cut, 1 - cut))


def two_by_two(draw: Draw, *, skewed: bool = False) -> Scenario:
    posterior = mosaic(draw(60, 85), draw(5, 30), draw(70, 95))
    prior = mosaic(0.5, draw(65, 90), draw(10, 35)) if skewed else H1.prior
    return toy_space("AABB", posterior=posterior, prior=prior)
