"""The symmetry term of a deep network, against brute force over its group."""

import math
import tracemalloc
from itertools import pairwise, permutations, product

import numpy as np
import pytest
from scipy.special import logsumexp

import zviz


def random_network(widths, rng, spread=1.0):
    shapes = list(pairwise(widths))
    return {
        "weights": [rng.normal(0, spread, shape) for shape in shapes],
        "biases": [rng.normal(0, spread, shape[1]) for shape in shapes],
        "weight_stds": [rng.uniform(0.4, 1, shape) for shape in shapes],
        "bias_stds": [rng.uniform(0.4, 1, shape[1]) for shape in shapes],
    }


def group(widths, activation):
    """Every element, as a signed permutation matrix for each layer of units."""
    signs = (1, -1) if activation == "tanh" else (1,)
    hidden = [
        [
            np.eye(h)[:, order] * flips
            for order in permutations(range(h))
            for flips in product(signs, repeat=h)
        ]
        for h in widths[1:-1]
    ]
    return list(product([np.eye(widths[0])], *hidden, [np.eye(widths[-1])]))


def moved(weights, biases, element):
    pairs = list(pairwise(element))
    matrices = [into.T @ each @ out for each, (into, out) in zip(weights, pairs, strict=True)]
    vectors = [each @ out for each, (_, out) in zip(biases, pairs, strict=True)]
    return np.concatenate([each.ravel() for each in matrices + vectors])


def brute_force(network, elements, rng, draws=3000):
    """KL(Q‖Q★) and its standard error. The first element is the identity."""
    means = np.array([moved(network["weights"], network["biases"], g) for g in elements])
    stds = np.abs([moved(network["weight_stds"], network["bias_stds"], g) for g in elements])
    points = rng.normal(means[0], stds[0], (draws, means.shape[1]))
    logs = [
        -(((points - mean) / std) ** 2).sum(axis=1) / 2
        for mean, std in zip(means, stds, strict=True)
    ]
    ratios = logs[0] - logsumexp(logs, axis=0) + math.log(len(elements))
    return ratios.mean(), ratios.std() / math.sqrt(draws)


@pytest.mark.parametrize("spread", [0.3, 1, 8])
@pytest.mark.parametrize(
    ("widths", "activation"),
    [
        ((2, 2, 2, 1), "tanh"),
        ((1, 3, 2, 2), "tanh"),
        ((2, 3, 2, 3, 1), "relu"),
        ((1, 4, 1), "relu"),
    ],
)
def test_the_bound_is_below_the_term(widths, activation, spread):
    rng = np.random.default_rng([*widths, int(10 * spread)])
    network, elements = random_network(widths, rng, spread), group(widths, activation)
    term, error = brute_force(network, elements, rng)
    found = zviz.network_symmetry(**network, activation=activation)
    assert found.log_group_size == pytest.approx(math.log(len(elements)))
    assert found.lower == pytest.approx(sum(found.layers))
    assert len(found.layers) == len(widths) - 2
    assert (0.8 if spread == 8 else 0) * term <= found.lower <= term + 3 * error + 1e-9


def test_one_hidden_layer_is_the_symmetry_term():
    network = random_network((5, 4, 2), np.random.default_rng(0)) | {"weight_stds": 0.9}
    (first, last), (bias, _) = network["weights"], network["biases"]
    found = zviz.network_symmetry(**network | {"bias_stds": 0.9}, activation="tanh")
    term = zviz.symmetry_term(means=np.c_[first.T, bias, last], stds=0.9, sign_flips=True)
    assert 0 < found.lower == pytest.approx(term.lower)


def test_one_width_and_nearly_equal_widths_agree():
    rng = np.random.default_rng(1)
    network = random_network((3, 6, 5, 1), rng) | {"bias_stds": 0.5, "activation": "tanh"}
    nearly = [rng.normal(0.5, 1e-9, each.shape) for each in network["weights"]]
    one, many = (zviz.network_symmetry(**network | {"weight_stds": s}) for s in (0.5, nearly))
    assert one.layers == pytest.approx(many.layers)


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("weights", lambda given: [each.T for each in given], "inputs × outputs"),
        ("weights", lambda given: given[0], "list of two or more matrices"),
        ("weights", lambda given: [given[0], given[1][1:], given[2]], "before has 4 outputs"),
        ("biases", lambda given: given[:2], "each of 3 layers"),
        ("weight_stds", lambda given: [each.T for each in given], "has shape"),
        ("bias_stds", lambda given: 0, "must be positive"),
        ("activation", lambda given: "logistic", '"tanh" or "relu"'),
    ],
)
def test_a_refusal_names_its_cause(name, spoil, cause):
    network = random_network((5, 4, 3, 1), np.random.default_rng(0)) | {"activation": "relu"}
    with pytest.raises(ValueError, match=cause):
        zviz.network_symmetry(**network | {name: spoil(network[name])})


def test_memory_grows_with_one_row():
    means = np.random.default_rng(0).normal(size=(1500, 3))
    zviz.symmetry_term(means=means[:20], stds=0.1, sign_flips=True)  # imports what it needs
    tracemalloc.start()
    zviz.symmetry_term(means=means, stds=0.1, sign_flips=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50 * 8 * len(means)


class Tensor:
    """As much of torch's as tells its layout."""

    def __init__(self, values):
        self.values = np.asarray(values, float)

    def __array__(self, dtype=None, copy=None):
        return self.values

    def is_contiguous(self):
        return self.values.flags.c_contiguous

    @property
    def T(self):
        return Tensor(self.values.T)


class Parameter(Tensor):
    pass


def of_layers(weights, biases):
    stds = {"weight_stds": 0.1, "bias_stds": 0.1}
    return zviz.network_symmetry(weights=weights, biases=biases, activation="relu", **stds)


@pytest.mark.parametrize("kind", [Parameter, Tensor])
@pytest.mark.parametrize(("units", "bias"), [(4, np.zeros(4)), (4, None), (2, None)])
def test_torchs_own_layout_is_refused_where_the_shapes_hide_it(kind, units, bias):
    first = np.tile([1.0, 3, 5, 7], (units, 1))  # equal units, as outputs × inputs
    layers = [kind(first), kind(first.T.copy())]
    with pytest.raises(ValueError, match=r"pass each weight\.T"):
        of_layers(layers, [bias] * 2)
    assert of_layers([each.T for each in layers], [bias] * 2).lower == 0


def test_a_bias_of_none_is_no_bias_and_the_result_names_its_prior():
    weights = [[[0.1, 0.3]], [[0.2], [0.3]]]
    found = of_layers(weights, [None, None])
    overlap = np.exp(-(0.2**2 + 0.1**2) / (8 * 0.1**2))
    assert found.lower == pytest.approx(np.log(2) - 2 * np.log1p((2**0.5 - 1) * overlap))
    assert "only if the prior has mean 0" in str(found)
