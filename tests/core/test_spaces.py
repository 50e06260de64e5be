import itertools
import tracemalloc

import numpy as np
import pytest

from tests.reference import REFERENCE
from zviz import perceptron_space
from zviz.core.finite.spaces import bit_string_space, grid_space, network_space


def labels(behavior_map):
    return [behavior_map.name(code) for code in behavior_map.codes.tolist()]


def fires(weights, bias, point):
    return int(sum(w * x for w, x in zip(weights, point, strict=True)) + bias > 0)


@pytest.mark.parametrize("case", REFERENCE["perceptron_behaviors"])
def test_perceptrons(case):
    space = perceptron_space(inputs=case["inputs"], max_weight=case["max_weight"])
    assert len(space.behaviors) == case["configurations"]
    assert len(set(space.behaviors)) == case["behaviors"]
    points = list(itertools.product([0, 1], repeat=case["inputs"]))
    assert space.behaviors == tuple(
        "".join(str(fires(weights, bias, point)) for point in points)
        for *weights, bias in space.configurations.tolist()
    )


def test_networks_compute_xor_and_come_in_swapped_pairs():
    space = network_space(inputs=2, max_weight=1)
    assert "0110" in space.behaviors
    for index in range(0, len(space), 97):
        w = space.configurations[index].tolist()
        hidden = [[fires(w[u : u + 2], w[u + 2], x) for u in (0, 4)] for x in space.inputs.tolist()]
        assert space.behaviors[index] == "".join(str(fires(w[3:8:4], w[8], h)) for h in hidden)
    twins = 3**5
    assert len(set(space.maps["orbit"].codes)) == twins + (len(space) - twins) // 2


@pytest.mark.parametrize("make", [perceptron_space, network_space])
def test_an_orbit_keeps_the_function(make):
    space = make(inputs=1, max_weight=2)
    orbits = space.maps["orbit"].codes
    assert len(set(zip(orbits, space.behaviors, strict=True))) == len(set(orbits)) < len(space)


def test_predictions_on_chosen_inputs():
    space = perceptron_space(inputs=2, max_weight=1)
    assert labels(space.predictions_on([0, 3])) == [f"{b[0]}··{b[3]}" for b in space.behaviors]
    assert set(labels(space.predictions_on([]))) == {"····"}


def test_grid_and_bit_strings():
    grid, bits = grid_space(max_weight=3), bit_string_space(length=4)
    at = grid.configurations.tolist().index([2, -3])
    assert [labels(each)[at] for each in grid.maps.values()] == ["−1", "−6", "−", "[−3,2]"]
    assert bits.name(0b1101) == "1101"
    assert [labels(each)[0b1101] for each in bits.maps.values()] == ["3", "1", "odd"]
    assert labels(bits.maps["majority"]).count("tie") == 6


@pytest.mark.parametrize(
    ("inputs", "max_weight", "cause"),
    [
        (4, 6, "371,293 configurations"),
        (4, np.int64(100_000), "limit is 200,000"),
        (5, 1, "inputs must be"),
        (2, 0, "max_weight must be"),
        (2, 1.5, "whole number"),
    ],
)
def test_a_bad_recipe_is_refused_before_anything_is_allocated(inputs, max_weight, cause):
    tracemalloc.start()
    with pytest.raises(ValueError, match=cause):
        perceptron_space(inputs=inputs, max_weight=max_weight)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000
