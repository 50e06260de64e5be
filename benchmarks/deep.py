"""The certified symmetry term of large networks, beside the distances between their units."""

from functools import partial
from itertools import pairwise

import numpy as np
from scipy.spatial.distance import cdist

from benchmarks.report import median_seconds, peak_bytes, report
from zviz import network_symmetry, symmetry_term


def measure(name, action, layers, target):
    baseline = median_seconds(lambda: [cdist(units, units) for units in layers], 1)
    seconds, peak = median_seconds(action, 1), peak_bytes(action) / 1e6
    report(f"{name} ({peak:.0f} MB)", seconds, baseline, "s", target)


def main():
    rng, shapes = np.random.default_rng(0), list(pairwise((784, 1000, 1000, 10)))
    weights = [rng.normal(0, 0.05, shape) for shape in shapes]
    biases = [rng.normal(0, 0.05, shape[1]) for shape in shapes]
    own = [[rng.uniform(0.02, 0.06, each.shape) for each in part] for part in (weights, biases)]
    network = partial(network_symmetry, weights=weights, biases=biases, activation="tanh")
    hidden = [np.ascontiguousarray(each.T) for each in weights[:-1]]
    for name, stds, seconds in (("one std", (0.04, 0.04), 10), ("a std for each weight", own, 60)):
        action = partial(network, weight_stds=stds[0], bias_stds=stds[1])
        measure(f"784-1000-1000-10, {name}", action, hidden, f"≤ {seconds} s and 300 MB")
    units = rng.normal(size=(10_000, 4))
    action = partial(symmetry_term, means=units, stds=0.1, sign_flips=True)
    measure("10,000 units", action, [units], "")


if __name__ == "__main__":
    main()
