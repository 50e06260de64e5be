"""Lower the classical certificate by gradient descent. Training knows nothing of the symmetry."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.network.data import Dataset, Examples
from zviz.core.network.posterior import (
    Posterior,
    SampledRisk,
    error_rate,
    log_loss,
    loss_and_gradient,
    sampled_risk,
    unit_blocks,
)

STEPS = 1500
CHECKPOINTS = (0, 10, 25, 50, 100, 150, 250, 400, 600, 900, 1200, STEPS)

_BATCH = 128
_LEARNING_RATE = 0.07
_FIRST_STD = 0.3
# The 0-1 risk gives up on examples that are badly wrong, and the KL silences units that are not
# useful yet. So training starts on the log loss, and brings the KL in gradually.
_LOG_LOSS_STEPS, _WARM_UP_STEPS = 200, 450
_REPRICE_EVERY = 25
_DRAWS, _FINAL_DRAWS = 10_000, 100_000


@dataclass(frozen=True, eq=False)
class Checkpoint:
    step: int
    posterior: Posterior
    n: int
    empirical_risk: SampledRisk
    test_risk: float


Run = tuple[Checkpoint, ...]


def train_network(
    dataset: Dataset,
    *,
    width: int,
    seed: int,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Run:
    """Train `width` tanh units on the sample, and measure Q at each of `CHECKPOINTS`.

    `on_progress` is called after every step, with the share of the steps that are done.
    """
    training_rng, risk_rng = np.random.default_rng([seed, width]).spawn(2)
    run = []
    for step, posterior in enumerate(_descend(dataset.sample, width, training_rng)):
        if step in CHECKPOINTS:
            draws = _FINAL_DRAWS if step == STEPS else _DRAWS
            risk = sampled_risk(posterior, dataset.sample, draws=draws, rng=risk_rng)
            test = sampled_risk(posterior, dataset.held_out, draws=draws // 2, rng=risk_rng)
            run.append(Checkpoint(step, posterior, len(dataset.sample.labels), risk, test.value))
        on_progress(step / STEPS)
    return tuple(run)


def _descend(sample: Examples, width: int, rng: np.random.Generator) -> Iterator[Posterior]:
    """Adam on the means and the log stds. It yields Q at the start and after each step."""
    n, inputs = sample.features.shape
    means = _first_means(width, inputs, rng)
    parameters = np.stack([means, np.full_like(means, np.log(_FIRST_STD))])
    momentum, energy = np.zeros_like(parameters), np.zeros_like(parameters)
    recent_risk, price = 0.5, 0.0
    for step in range(STEPS + 1):
        posterior = Posterior(width, parameters[0], np.exp(parameters[1]))
        yield posterior
        batch = sample.take(rng.integers(n, size=_BATCH))
        noise = rng.standard_normal((_BATCH, width))
        loss = log_loss if step < _LOG_LOSS_STEPS else error_rate
        value, gradient = loss_and_gradient(posterior, batch, noise, loss)
        recent_risk += 0.05 * (min(value, 0.5) - recent_risk)
        if step % _REPRICE_EVERY == 0:
            price = kl_price(risk=recent_risk, kl=posterior.kl, n=n)
        gradient += price * min(1, step / _WARM_UP_STEPS) * posterior.kl_gradient()

        momentum += 0.1 * (gradient - momentum)
        energy += 0.01 * (gradient**2 - energy)
        scale = np.sqrt(energy / (1 - 0.99 ** (step + 1))) + 1e-8
        rate = _LEARNING_RATE * min(1, 2 * (1 - step / STEPS)) / (1 - 0.9 ** (step + 1))
        parameters = parameters - rate * momentum / scale


def kl_price(*, risk: float, kl: float, n: int) -> float:
    """How much empirical risk one nat is worth to the certificate L: (∂L/∂KL) / (∂L/∂risk)."""
    # Both stay off 0 and 1, where the price would vanish and a vacuous bound could not recover.
    risk = max(risk, 1e-4)
    bound = min(pac_bayes_bound(empirical_risk=risk, kl=kl, n=n, delta=0.05), 0.9)
    return float(1 / (n * (logit(bound) - logit(risk))))


def _first_means(width: int, inputs: int, rng: np.random.Generator) -> np.ndarray:
    means = np.append(rng.standard_normal(width * (inputs + 2)), 0.0)
    units = unit_blocks(means, width)
    units[:, :-2] *= np.sqrt(2 / inputs)
    units[:, -1] *= _FIRST_STD / np.sqrt(width)
    return means
