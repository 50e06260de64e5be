"""Two-class data, divided into the certified sample and the rows that are held out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from zviz.core.checks import Floats

FRESH_EXAMPLES = 5000
_HELD_OUT_SHARE = 5  # at least one row in five
_LARGEST_FEATURE = 10.0  # in standard deviations


class Examples(NamedTuple):
    features: Floats  # a row for each example
    labels: Floats  # −1 or +1

    def take(self, rows: np.ndarray | slice) -> "Examples":
        return Examples(self.features[rows], self.labels[rows])


@dataclass(frozen=True, eq=False)
class Dataset:
    """Scaled features. The scaling is part of the prior, so it never looks at `sample`."""

    sample: Examples
    held_out: Examples


def _moons(labels: Floats, rng: np.random.Generator) -> Floats:
    angle = rng.uniform(0, np.pi, len(labels))
    arc = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return np.divide(rng.normal(labels[:, None] * arc, 0.1), [0.87, 0.5])


def _rings(labels: Floats, rng: np.random.Generator) -> Floats:
    angle = rng.uniform(0, 2 * np.pi, len(labels))
    radius = rng.normal(np.where(labels > 0, 0.6, 1.8), 0.17)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _xor(labels: Floats, rng: np.random.Generator) -> Floats:
    side = rng.choice([-1.0, 1.0], len(labels))
    return rng.normal(np.column_stack([side, side * labels]), 0.35)


# Each has a spread of about 1, from constants that no sample has a say in.
SHAPES: dict[str, Callable[[Floats, np.random.Generator], Floats]] = {
    "moons": _moons,
    "rings": _rings,
    "xor": _xor,
}


def draw_examples(shape: str, count: int, rng: np.random.Generator) -> Examples:
    """Draw independent examples, as the bound assumes: the classes are not balanced by force."""
    labels = rng.choice([-1.0, 1.0], count)
    return Examples(SHAPES[shape](labels, rng), labels)


def generated_dataset(shape: str, *, n: int, seed: int) -> Dataset:
    """A sample of "moons", "rings" or "xor", and fresh examples to test on."""
    if shape not in SHAPES:
        raise ValueError(f"shape must be one of {', '.join(SHAPES)}")
    sample_rng, fresh_rng = np.random.default_rng(seed).spawn(2)
    return Dataset(
        draw_examples(shape, n, sample_rng), draw_examples(shape, FRESH_EXAMPLES, fresh_rng)
    )


def largest_sample(rows: int) -> int:
    return rows * (_HELD_OUT_SHARE - 1) // _HELD_OUT_SHARE


def split_dataset(examples: Examples, *, n: int, seed: int) -> Dataset:
    """Certify on `n` rows picked at random, and scale the features by the others."""
    rows = len(examples.labels)
    if not 1 <= n <= largest_sample(rows):
        raise ValueError(f"n must be from 1 to {largest_sample(rows)}, to leave rows held out")
    order = np.random.default_rng(seed).permutation(rows)
    scaled = Examples(_standardized(examples.features, order[n:]), examples.labels)
    return Dataset(scaled.take(order[:n]), scaled.take(order[n:]))


def _standardized(features: Floats, by_rows: np.ndarray) -> Floats:
    # Dividing by the largest value first keeps the squares of huge and tiny units in range.
    size = np.abs(features[by_rows]).max(axis=0)
    with np.errstate(over="ignore"):
        features = features / np.where(size > 0, size, 1)
        center, spread = features[by_rows].mean(axis=0), features[by_rows].std(axis=0)
        scaled: Floats = (features - center) / np.where(spread > 0, spread, 1)
    return np.clip(scaled, -_LARGEST_FEATURE, _LARGEST_FEATURE)
