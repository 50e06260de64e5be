"""A certified part of the realization term at any depth. docs/symmetry.md has the proof."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from zviz.core.checks import Floats, Labels, as_floats
from zviz.core.symmetry.term import certified_lower_bound, check_gaussian, log_group_size

_LAYOUT = "as scikit-learn's coefs_ and intercepts_ are (for torch, pass each weight.T)"


@dataclass(frozen=True)
class NetworkSymmetry:
    """In nats. `layers` holds each hidden layer's share of `lower`."""

    log_group_size: float
    lower: float
    layers: tuple[float, ...]


def network_symmetry(
    *,
    weights: Sequence[ArrayLike],
    biases: Sequence[ArrayLike],
    weight_stds: Sequence[ArrayLike] | float,
    bias_stds: Sequence[ArrayLike] | float,
    activation: str,
) -> NetworkSymmetry:
    """How much of KL(Q‖P) provably pays only for an order of the hidden units, and their signs.

    Q is a Gaussian with independent weights. `weights` has a matrix of inputs × outputs for each
    layer, and `biases` a vector. The stds are matching lists, or one number. `activation` is "tanh"
    or "relu". The prior must have mean 0, and one width for each matrix and each vector. Then
    `lower` may be subtracted from the KL in a certificate.

    >>> term = network_symmetry(
    ...     weights=[[[1, 5]], [[2, 6], [0, 3]], [[1], [-4]]], biases=[[0, 0], [0, 0], [0]],
    ...     weight_stds=0.1, bias_stds=0.1, activation="relu",
    ... )
    >>> print(f"{term.lower:.3f} {term.log_group_size:.3f} {term.layers[0]:.3f}")
    1.386 1.386 0.693
    """
    if not isinstance(activation, str) or activation not in ("tanh", "relu"):
        raise ValueError(f'activation must be "tanh" or "relu", not {activation!r}')
    if not isinstance(weights, list | tuple) or len(weights) < 2:
        raise ValueError(f"weights must be a list of two or more matrices, {_LAYOUT}")
    units = [Labels() for _ in range(len(weights) + 1)]
    matrices = _layers(weights, "weights", units)
    vectors = _layers(biases, "biases", units)
    _check_chain(matrices, vectors)
    matrix_stds = _stds(weight_stds, "weight_stds", units, matrices)
    vector_stds = _stds(bias_stds, "bias_stds", units, vectors)

    flips, hidden = activation == "tanh", range(len(matrices) - 1)

    def blocks(of_weights: list[Floats], of_biases: list[Floats], layer: int) -> Floats:
        outgoing = [of_weights[-1]] if layer == hidden[-1] else []
        return np.column_stack([of_weights[layer].T, of_biases[layer], *outgoing])

    shares = tuple(
        certified_lower_bound(
            means=blocks(matrices, vectors, layer),
            stds=blocks(matrix_stds, vector_stds, layer),
            sign_flips=flips,
        )
        for layer in hidden
    )
    most = sum(log_group_size(vectors[layer].size, sign_flips=flips) for layer in hidden)
    return NetworkSymmetry(most, sum(shares), shares)


def _layers(given: Any, name: str, units: list[Labels]) -> list[Floats]:
    """`units` has the labels of the inputs, and of each layer's outputs."""
    if not isinstance(given, list | tuple) or len(given) != len(units) - 1:
        raise ValueError(f"{name} must be a list with an entry for each of {len(units) - 1} layers")
    arrays = []
    for layer, each in enumerate(given):
        subject = f"{name}[{layer}]"
        by_output = units[layer + 1].align(each, subject, -1)
        arrays.append(as_floats(units[layer].align(by_output, subject, -2), subject))
    return arrays


def _check_chain(matrices: list[Floats], vectors: list[Floats]) -> None:
    for layer, (matrix, vector) in enumerate(zip(matrices, vectors, strict=True)):
        shape = f"weights[{layer}] has shape {matrix.shape}"
        remedy = f"Each matrix must be inputs × outputs, {_LAYOUT}"
        if matrix.ndim != 2 or not matrix.size:
            raise ValueError(f"{shape}. {remedy}")
        if layer and len(matrix) != vectors[layer - 1].size:
            raise ValueError(
                f"{shape}, but the layer before has {vectors[layer - 1].size} outputs. {remedy}"
            )
        if vector.shape != matrix.shape[1:]:
            raise ValueError(f"{shape}, but biases[{layer}] has shape {vector.shape}. {remedy}")


def _stds(given: Any, name: str, units: list[Labels], means: list[Floats]) -> list[Floats]:
    listed = given if isinstance(given, list | tuple) else [given] * len(means)
    stds = _layers(listed, name, units)
    for layer, (std, mean) in enumerate(zip(stds, means, strict=True)):
        if std.ndim and (std.shape != mean.shape or listed is not given):
            raise ValueError(
                f"{name} must be one number, or a list whose entry {layer} is one or has shape "
                f"{mean.shape}, not {std.shape}"
            )
        check_gaussian(mean, std, f"layer {layer}'s means", f"{name}[{layer}]")
    return [np.broadcast_to(std, mean.shape) for std, mean in zip(stds, means, strict=True)]
