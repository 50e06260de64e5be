import math

import numpy as np
import pytest

from zviz.core.symmetry.orbit import ORDERS, fitted, sample, spread_over

INPUTS = np.linspace(-5, 5, 50)


def test_the_network_is_its_formula_and_fits_its_sample():
    network = fitted("tanh")
    by_hand = sum(out * math.tanh(0.3 * into + bias) for into, bias, out in network.weights)
    assert network(np.array([0.3])) == pytest.approx([by_hand])
    assert max(network.risk(), fitted("relu").risk()) < sample()[1].var() / 10


def test_every_member_of_the_orbit_is_distinct_and_computes_the_same():
    network = fitted("tanh")
    copies = [network.flipped(signs).reordered(order) for signs in range(16) for order in ORDERS]
    assert len({copy.weights.tobytes() for copy in copies}) == 384
    assert max(np.abs(copy(INPUTS) - network(INPUTS)).max() for copy in copies) < 1e-14


@pytest.mark.parametrize(
    ("activation", "move", "amount", "kept"),
    [
        ("relu", "rescaled", 3, True),
        ("tanh", "rescaled", 3, False),
        ("relu", "flipped", 1, False),
        ("tanh", "nudged", 0.1, False),
    ],
)
def test_a_move_is_a_symmetry_only_of_its_own_activation(activation, move, amount, kept):
    network = fitted(activation)
    assert (getattr(network, move)(amount).risk() == pytest.approx(network.risk())) == kept


@pytest.mark.parametrize("used", [1, 5, 24])
def test_part_of_an_orbit_costs_the_log_of_its_share(used):
    split = spread_over(used, 24)
    assert (split.selection, split.realization) == pytest.approx((0, math.log(24 / used)))
