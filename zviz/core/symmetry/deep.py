"""A certified part of the realization term at any depth. docs/symmetry.md has the proof."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from zviz.core.checks import Floats, as_floats
from zviz.core.pairing import Along, Arguments, paired
from zviz.core.symmetry.term import certified_lower_bound, check_gaussian, log_group_size
from zviz.text import at_least, fixed

_LAYOUT = "as scikit-learn's coefs_ and intercepts_ are (for torch, pass each weight.T)"


@dataclass(frozen=True, repr=False)
class NetworkSymmetry:
    """The result of `network_symmetry`, in nats. Printed, it names the prior that it needs.

    Attributes
    ----------
    log_group_size : float
        The log of the number of symmetries, which is the most that their term can be.
    lower : float
        A proven lower bound on that term.
    layers : tuple of float
        Each hidden layer's share of `lower`.
    """

    log_group_size: float
    lower: float
    layers: tuple[float, ...]

    def __repr__(self) -> str:
        shares = ", ".join(at_least(each, 3) for each in self.layers)
        return (
            f"At least {at_least(self.lower, 3)} nats of KL(Q‖P) pay only for the symmetry of the "
            f"hidden units (by layer: {shares}). The most that it could be is "
            f"{fixed(self.log_group_size)} nats.\n"
            "This holds only if the prior has mean 0, with one width for each weight matrix and "
            "one for each bias vector. It does not hold for a prior that is centered on the "
            "initialization, or on trained weights."
        )


def network_symmetry(
    *,
    weights: Sequence[ArrayLike],
    biases: Sequence[ArrayLike | None],
    weight_stds: Sequence[ArrayLike] | float,
    bias_stds: Sequence[ArrayLike | None] | float,
    activation: str,
) -> NetworkSymmetry:
    """How much of KL(Q‖P) provably pays only for an order of the hidden units, and their signs.

    Q is a Gaussian with independent weights. The prior must have mean 0, and one width for each
    matrix and each vector. Then `lower` may be subtracted from the KL in a certificate.

    Parameters
    ----------
    weights : list of array_like
        Q's means: a matrix of shape (inputs, outputs) for each of two or more layers, as in
        scikit-learn's `coefs_`. For torch's nn.Linear, pass each `weight.T`.
    biases : list of array_like or None
        Q's means: a vector of shape (outputs,) for each layer, or None for a layer without one.
    weight_stds : float or list
        The weights' positive standard deviations: one number for all, or for each layer a number or
        an array of its matrix's shape.
    bias_stds : float or list
        The same for the biases. The entry of a layer without a bias is ignored.
    activation : {"tanh", "relu"}
        That of the hidden units. With "tanh", their sign flips count as well as their orders.

    Returns
    -------
    NetworkSymmetry
        `log_group_size`, the certified `lower`, and each hidden layer's share of it, in nats.

    Raises
    ------
    ValueError
        If the layers' shapes do not chain, a value is out of range, the activation is another, or
        torch tensors may be laid out as outputs × inputs.

    Examples
    --------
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
    count, flips = len(weights), activation == "tanh"
    arguments = _by_layer(weights, "weights", count) | _by_layer(biases, "biases", count)
    for name, stds in (("weight_stds", weight_stds), ("bias_stds", bias_stds)):
        listed = stds if isinstance(stds, list | tuple) else [stds] * count
        if listed is not stds and getattr(stds, "shape", None):
            raise ValueError(f"{name} must be one number, or a list with an entry for each layer")
        arguments |= _by_layer(listed, name, count)
    found = paired(
        lambda given: _symmetry(given, count, flips),
        arguments,
        [_units(layer, count) for layer in range(count + 1)],
        lambda term: term.layers,
    )
    if all(map(_is_as_torch_keeps_it, weights)):
        _refuse_other_layout(arguments, found, flips)
    return found


def _by_layer(given: Any, name: str, count: int) -> dict[str, Any]:
    if not isinstance(given, list | tuple) or len(given) != count:
        raise ValueError(f"{name} must be a list with an entry for each of {count} layers")
    return {f"{name}[{layer}]": each for layer, each in enumerate(given)}


def _units(layer: int, count: int) -> Along:
    """The outputs of the layer before, which are this layer's inputs."""
    outputs = ("weights", "biases", "weight_stds", "bias_stds") if layer else ()
    inputs = ("weights", "weight_stds") if layer < count else ()
    before = [(f"{name}[{layer - 1}]", -1) for name in outputs]
    return Along([*before, *((f"{name}[{layer}]", -2) for name in inputs)])


def _is_parameter(matrix: Any) -> bool:
    return any(kind.__name__ == "Parameter" for kind in type(matrix).__mro__)


def _is_as_torch_keeps_it(matrix: Any) -> bool:
    """weight.T is no Parameter, and is a view that runs down the columns."""
    return _is_parameter(matrix) or (hasattr(matrix, "is_contiguous") and matrix.is_contiguous())


def _refuse_other_layout(given: Arguments, found: NetworkSymmetry, flips: bool) -> None:
    """torch keeps outputs × inputs, and the shapes do not always give that away."""
    other, count = None, len(found.layers) + 1
    turned = {
        name: as_floats(each, name).T for name, each in given.items() if name.startswith("weight")
    }
    with suppress(ValueError):
        other = _symmetry({**given, **turned}, count, flips)
    if other and (_is_parameter(given["weights[0]"]) or other != found):
        raise ValueError(
            "weights holds torch tensors whose shapes fit both inputs × outputs and, as nn.Linear "
            "keeps them, outputs × inputs. For nn.Linear, pass each weight.T. If they are inputs × "
            "outputs already, pass each .detach().numpy()"
        )


def _symmetry(given: Arguments, count: int, flips: bool) -> NetworkSymmetry:
    matrices = [as_floats(given[f"weights[{at}]"], f"weights[{at}]") for at in range(count)]
    # A bias that is the same in every unit, and 0, tells no two apart: it stands in for none.
    absent = [at for at in range(count) if given[f"biases[{at}]"] is None]
    given = {
        **given,
        **{f"biases[{at}]": np.zeros(matrices[at].shape[1:]) for at in absent},
        **{f"bias_stds[{at}]": 1 for at in absent},
    }
    vectors = [as_floats(given[f"biases[{at}]"], f"biases[{at}]") for at in range(count)]
    _check_chain(matrices, vectors)
    matrix_stds = _stds(given, "weight_stds", matrices)
    vector_stds = _stds(given, "bias_stds", vectors)
    hidden = range(count - 1)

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


def _stds(given: Arguments, name: str, means: list[Floats]) -> list[Floats]:
    stds = [as_floats(given[f"{name}[{at}]"], f"{name}[{at}]") for at in range(len(means))]
    for layer, (std, mean) in enumerate(zip(stds, means, strict=True)):
        if std.ndim and std.shape != mean.shape:
            raise ValueError(
                f"{name} must be one number, or a list whose entry {layer} is one or has shape "
                f"{mean.shape}, not {std.shape}"
            )
        check_gaussian(mean, std, f"layer {layer}'s means", f"{name}[{layer}]")
    return [np.broadcast_to(std, mean.shape) for std, mean in zip(stds, means, strict=True)]
