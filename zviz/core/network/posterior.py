"""A Gaussian over the weights of x ↦ sign(c + Σ_j v_j·tanh(w_j·x + b_j)), and its risk.

Weights are one flat vector: each unit's block (w_j, b_j, v_j) in turn, then the output bias c.
The prior is N(0, PRIOR_STD²) on every weight, so it is the same after units are swapped or flipped.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr, ndtr

from zviz.core.checks import Floats
from zviz.core.network.data import Examples

Loss = Callable[[Floats], tuple[Floats, Floats]]

PRIOR_STD = 2.0
_BLOCK = 512  # examples at a time, to bound the memory


def unit_blocks(weights: Floats, width: int) -> Floats:
    """A view of the weights, without the output's bias, with a row for each hidden unit."""
    return weights[:-1].reshape(width, -1)


def outputs(weights: Floats, width: int, features: Floats) -> Floats:
    """One network's output for each example. Its sign is the prediction."""
    units = unit_blocks(weights, width)
    scores: Floats = np.tanh(features @ units[:, :-2].T + units[:, -2]) @ units[:, -1] + weights[-1]
    return scores


@dataclass(frozen=True, eq=False)
class Posterior:
    width: int
    means: Floats
    stds: Floats

    @property
    def units(self) -> dict[str, Floats]:
        """The `means` and `stds` of the units' blocks, as the symmetry functions take them."""
        return {
            "means": unit_blocks(self.means, self.width),
            "stds": unit_blocks(self.stds, self.width),
        }

    @property
    def kl_by_weight(self) -> Floats:
        """Terms that sum to KL(Q‖P), in nats."""
        log_ratio = 2 * np.log(self.stds / PRIOR_STD)
        terms: Floats = (self.means / PRIOR_STD) ** 2 + np.expm1(log_ratio) - log_ratio
        return terms / 2

    @property
    def kl(self) -> float:
        return float(self.kl_by_weight.sum())

    def kl_gradient(self) -> Floats:
        """The KL's gradient in two rows: by the means, and by the logarithms of the stds."""
        return np.stack([self.means / PRIOR_STD**2, (self.stds / PRIOR_STD) ** 2 - 1])


class _Pass(NamedTuple):
    inputs: Floats
    input_stds: Floats
    hidden: Floats
    output_stds: Floats
    margins: Floats


def _forward(posterior: Posterior, examples: Examples, noise: Floats) -> _Pass:
    """Run each example through a hidden layer of its own, drawn from Q with its row of `noise`.

    A unit's input is Gaussian, so one number draws it. Given the hidden layer the output is
    Gaussian too, and is wrong with probability Φ(−margin).
    """
    means, stds = posterior.units.values()
    inputs = np.column_stack([examples.features, np.ones(len(noise))])
    input_stds = np.sqrt(inputs**2 @ stds[:, :-1].T ** 2)
    hidden = np.tanh(inputs @ means[:, :-1].T + input_stds * noise)
    output_stds = np.sqrt(hidden**2 @ stds[:, -1] ** 2 + posterior.stds[-1] ** 2)
    margins = examples.labels * (hidden @ means[:, -1] + posterior.means[-1]) / output_stds
    return _Pass(inputs, input_stds, hidden, output_stds, margins)


def error_rate(margins: Floats) -> tuple[Floats, Floats]:
    """The chance of a wrong prediction, and its slope. Its mean estimates Q's 0-1 risk."""
    return ndtr(-margins), -np.exp(-(margins**2) / 2) / np.sqrt(2 * np.pi)


def log_loss(margins: Floats) -> tuple[Floats, Floats]:
    """−log of the chance of a right prediction, and its slope, which is steep where it is low."""
    losses = -log_ndtr(margins)
    return losses, -np.exp(losses - margins**2 / 2) / np.sqrt(2 * np.pi)


def loss_and_gradient(
    posterior: Posterior, examples: Examples, noise: Floats, loss: Loss = error_rate
) -> tuple[float, Floats]:
    """The mean loss, and its gradient in the form of `Posterior.kl_gradient`."""
    inputs, input_stds, hidden, output_stds, margins = _forward(posterior, examples, noise)
    means, stds = posterior.units.values()
    losses, slopes = loss(margins)
    by_output = slopes * examples.labels / output_stds / len(margins)
    by_variance = -slopes * margins / output_stds**2 / len(margins)  # twice the derivative
    by_hidden = np.outer(by_output, means[:, -1]) + np.outer(by_variance, stds[:, -1] ** 2) * hidden
    by_input = by_hidden * (1 - hidden**2)

    gradient = np.empty((2, posterior.means.size))
    by_means, by_log_stds = (unit_blocks(row, posterior.width) for row in gradient)
    by_means[:, :-1] = by_input.T @ inputs
    by_means[:, -1] = by_output @ hidden
    by_log_stds[:, :-1] = (by_input * noise / input_stds).T @ inputs**2
    by_log_stds[:, -1] = by_variance @ hidden**2
    gradient[:, -1] = by_output.sum(), by_variance.sum()
    gradient[1] *= posterior.stds**2
    return float(losses.mean()), gradient


class SampledRisk(NamedTuple):
    value: float
    draws: int


def sampled_risk(
    posterior: Posterior, examples: Examples, *, draws: int, rng: np.random.Generator
) -> SampledRisk:
    """The mean of at least `draws` independent losses in [0, 1], equally many for each example."""
    count = len(examples.labels)
    rows = np.arange(-(-draws // count) * count) % count
    total = 0.0
    for start in range(0, len(rows), _BLOCK):
        block = examples.take(rows[start : start + _BLOCK])
        noise = rng.standard_normal((len(block.labels), posterior.width))
        total += ndtr(-_forward(posterior, block, noise).margins).sum()
    return SampledRisk(float(total / len(rows)), len(rows))
