"""Where networks drawn from Q change their prediction, on a plane through the features."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from zviz.core.checks import Floats
from zviz.core.network.data import Examples
from zviz.core.network.posterior import Posterior, outputs

_GRID = 41
_Edge = tuple[int, int]  # two neighbors on the grid, by their flat indices


@dataclass(frozen=True, eq=False)
class Plane:
    axes: Floats  # two rows, in the space of the features
    points: Floats  # the examples, projected
    ranges: Floats  # a row (low, high) for each axis


def plane_for(examples: Examples) -> Plane:
    """The plane through the features on which to draw the examples.

    Two features are their own plane. With more, one axis is the best linear guess at the label, and
    the other the widest direction across it. A single feature is spread out by row.
    """
    features, labels = examples
    count, inputs = features.shape
    axes = np.eye(2, inputs)
    if inputs > 2:
        centered = features - features.mean(axis=0)
        covariance = centered.T @ centered / count
        guess = np.linalg.solve(covariance + np.eye(inputs), centered.T @ labels / count)
        basis = np.linalg.qr(guess[:, None], mode="complete").Q
        across = basis[:, 1:]
        widest = np.linalg.eigh(across.T @ covariance @ across).eigenvectors[:, -1]
        axes = np.stack([basis[:, 0], across @ widest])
    points = features @ axes.T
    if inputs == 1:
        points[:, 1] = np.linspace(-1, 1, count)
    low, high = points.min(axis=0), points.max(axis=0)
    margin = 0.05 * (high - low) + 0.2
    return Plane(axes, points, np.column_stack([low - margin, high + margin]))


def drawn_boundaries(posterior: Posterior, plane: Plane, *, count: int) -> Floats:
    """Rows (x, y) along the boundaries of `count` networks, with a row of NaN after each curve."""
    x, y = (np.linspace(low, high, _GRID) for low, high in plane.ranges)
    grid = np.stack(np.meshgrid(x, y), axis=-1)
    features = grid.reshape(-1, 2) @ plane.axes
    # The same noise for every Q, so that each curve moves on from one checkpoint to the next.
    noise = np.random.default_rng(0).standard_normal((count, posterior.means.size))
    networks = posterior.means + posterior.stds * noise
    scores = (outputs(each, posterior.width, features).reshape(_GRID, _GRID) for each in networks)
    return np.concatenate([zero_curves(each, grid) for each in scores])


def zero_curves(values: Floats, grid: Floats) -> Floats:
    """Marching squares. `grid` holds the (x, y) of each of the `values`."""
    flat, places = values.ravel(), grid.reshape(-1, 2)
    pieces = [np.empty((0, 2))]
    for chain in _chains(_crossings(values > 0)):
        start, end = np.array(chain).T
        share = (flat[start] / (flat[start] - flat[end]))[:, None]
        pieces += [places[start] + share * (places[end] - places[start]), np.full((1, 2), np.nan)]
    return np.concatenate(pieces)


def _crossings(positive: np.ndarray) -> dict[_Edge, list[_Edge]]:
    """Each edge that the curve crosses, with the edges that it goes on to."""
    index = np.arange(positive.size).reshape(positive.shape)
    corners = np.stack([index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]], axis=-1)
    mixed = positive.ravel()[corners].sum(axis=-1) % 4 != 0
    signs = positive.ravel().tolist()
    onward = defaultdict(list)
    for a, b, c, d in corners[mixed].tolist():
        edges = [(i, j) for i, j in ((a, b), (b, c), (d, c), (a, d)) if signs[i] != signs[j]]
        for one, other in zip(edges[::2], edges[1::2], strict=True):
            onward[one].append(other)
            onward[other].append(one)
    return onward


def _chains(onward: dict[_Edge, list[_Edge]]) -> list[list[_Edge]]:
    chains = []
    # Curves that end at the border go first, so that whatever is left is a loop.
    for start in sorted(onward, key=lambda edge: len(onward[edge])):
        chain = [start]
        while onward[chain[-1]]:
            following = onward[chain[-1]].pop()
            onward[following].remove(chain[-1])
            chain.append(following)
        if len(chain) > 1:
            chains.append(chain)
    return chains
