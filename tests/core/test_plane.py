"""What the Continuous page draws, against densities and averages worked out another way."""

import math

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.special import i0e, i1e, k0
from scipy.stats import norm, rice

from zviz.core.plane import landscape
from zviz.core.plane.conditionals import (
    behavior_densities,
    conditionals,
)
from zviz.core.plane.fibers import MAPS
from zviz.core.plane.gaussian import split_on_plane
from zviz.core.plane.normal import STANDARD, Normal
from zviz.core.plane.placement import Placement
from zviz.core.plane.pushforward import on_fibers
from zviz.core.plane.rulers import circle_entropies, circle_log_volumes
from zviz.kit.views.plane import DROPS
from zviz.topics.continuous.outlines import fiber_curves, symmetrized_regions, thinned

TILTED = Normal.tilted([1.2, -0.7], [0.6, 0.2], 25)


def regions_of(name, posterior):
    return symmetrized_regions(MAPS[name], behavior_densities(MAPS[name], posterior))


def drawn(points):
    return points[:, np.isfinite(points).all(axis=0)]


@pytest.mark.parametrize("name", MAPS)
def test_fibers_and_slides_keep_the_behavior(name):
    fibers = MAPS[name]
    assert fibers.behavior(*drawn(fiber_curves(fibers, [1.7], 5))) == pytest.approx(1.7)
    before, after = (each.cubature()[0] for each in (TILTED, fibers.slide(TILTED, 0.8)))
    assert np.abs(after - before).max() > 0.5
    assert fibers.behavior(*after) == pytest.approx(fibers.behavior(*before))


@pytest.mark.parametrize("name", MAPS)
def test_curves_are_densities(name):
    k, log_q, _ = behavior_densities(MAPS[name], TILTED)
    assert np.trapezoid(np.exp(log_q), k) == pytest.approx(1, abs=0.01)
    for normal in (TILTED, STANDARD):
        places, branches, _ = conditionals(MAPS[name], normal, 0.8)
        curves = (thinned(places, each) for each in branches)
        assert sum(np.trapezoid(y, u) for u, y in curves) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("name", MAPS)
def test_a_slid_posterior_has_the_terms_and_the_risk_that_integrating_it_gives(name):
    rng = np.random.default_rng(0)
    for _ in range(5):
        center, stds = rng.uniform(-3, 3, 2), rng.uniform(0.1, 2, 2)
        placed = Placement(name, (*center,), (*stds,), *rng.uniform(-1, 1, 3) * [90, 1.2, 1])
        direct = split_on_plane(placed.posterior, STANDARD, name)
        assert vars(placed.terms) == pytest.approx(vars(direct), abs=1e-6)
        assert placed.risk == pytest.approx(landscape.risk(MAPS[name], placed.posterior))


@pytest.mark.parametrize("name", MAPS)
def test_the_even_grid_agrees_with_adaptive_panels_at_the_ends_of_the_pages_range(name):
    rng = np.random.default_rng(0)
    for _ in range(400):
        center, stds = rng.choice([-3, 0, 0.3, 3], 2), rng.choice([0.1, 0.4, 2], 2)
        tilt, across, along, scores = rng.choice([-1, -0.5, 0, 0.3, 1], 4) * [90, 1.2, 1, 2]
        placed = Placement(name, (*center,), (*stds,), tilt, across, along)
        k = placed.behavior_at(scores)
        adaptive = on_fibers(MAPS[name], placed.posterior, STANDARD, np.array([k]))[2, 0]
        assert conditionals(MAPS[name], placed.posterior, k)[-1] == pytest.approx(
            adaptive, abs=1e-6
        )


@pytest.mark.parametrize("name", MAPS)
def test_the_loss_holds_along_a_fiber(name):
    point = np.array([1.2, -0.7])
    losses = landscape.loss_on_fiber(MAPS[name], point, np.linspace(-1, 1, 5))
    assert losses == pytest.approx(landscape.loss(MAPS[name], *point))


def test_the_symmetrized_outline_on_lines_is_a_gaussians():
    regions = regions_of("sum", Normal.tilted([2, -1], [0.3, 0.3], 0))
    for region, drop in zip(regions, DROPS, strict=True):
        a, b = drawn(region)
        fall = ((a + b - 1) / 0.3) ** 2 / 4 + (a - b) ** 2 / 4
        assert [np.percentile(fall, 90), fall.max()] == pytest.approx([drop, drop], abs=0.01)


def test_the_symmetrized_outline_on_hyperbolas_is_a_level_set():
    def density(a, b):
        k = a * b
        of_q = quad(lambda x: norm.pdf(x, 1.5, 0.2) * norm.pdf(k / x, 1, 0.2) / x, 0.2, 3)[0]
        return of_q / (k0(k) / math.pi) * norm.pdf(a) * norm.pdf(b)

    inner, outer = regions_of("product", Normal.tilted([1.5, 1], [0.2] * 2, 0))
    first, second = (density(*drawn(region)[:, 0]) for region in (inner, outer))
    assert math.log(first / second) == pytest.approx(DROPS[1] - DROPS[0], abs=0.005)


def test_a_round_posterior_is_von_mises_on_each_circle():
    concentration = 1.3 * 2 / 0.4**2
    expected = concentration * (i1e(concentration) / i0e(concentration) - 1)
    found = conditionals(MAPS["radius"], Normal.tilted([0, 2], [0.4, 0.4], 0), 1.3)[-1]
    assert found == pytest.approx(expected - math.log(i0e(concentration)))


@pytest.mark.parametrize("posterior", [TILTED, STANDARD, Normal.tilted([3, 3], [2, 0.1], 45)])
def test_log_volume_minus_entropy_is_the_kl_within(posterior):
    radii = np.array([0.05, 1.4, 9.4])
    within = [conditionals(MAPS["radius"], posterior, radius)[-1] for radius in radii]
    gaps = circle_log_volumes(radii) - circle_entropies(posterior, radii)
    assert gaps == pytest.approx(within, abs=1e-6)


@pytest.mark.parametrize("name", MAPS)
def test_the_gradient_is_the_losss_and_is_perpendicular_to_the_fiber(name):
    fibers = MAPS[name]
    for point in np.random.default_rng(0).uniform(-3, 3, (10, 2)):
        gradient = landscape.loss_gradient(fibers, point)
        steps = np.array([-1e-6, 1e-6])
        rises = [np.diff(landscape.loss_on_line(fibers, point, way, steps)) for way in np.eye(2)]
        assert gradient == pytest.approx(np.ravel(rises) / 2e-6, abs=1e-6)
        assert gradient @ fibers.velocity(point) == pytest.approx(0, abs=1e-12)


def test_curvature_and_risk_have_their_closed_forms():
    assert landscape.curvature(MAPS["product"], np.array([2, 0.5])) == pytest.approx(8.5)
    q = Normal.tilted([3, 4], [0.1, 0.1], 0)
    assert landscape.risk(MAPS["sum"], q) == pytest.approx(6**2 + 0.02)
    assert landscape.risk(MAPS["product"], q) == pytest.approx(9.01 * 16.01 - 24 + 1)
    radius = rice(5, scale=0.1)
    near = Normal.tilted([0.3, 0.4], [0.1, 0.1], 0)
    expected = radius.var() + (radius.mean() - 1) ** 2
    assert landscape.risk(MAPS["radius"], near) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["sum", "product", "radius"])
@pytest.mark.parametrize("stds", [(0.4, 0.25), (0.3, 0.3), (0.2, 0.9)])
def test_a_settled_placement_is_the_same_gaussian(name, stds):
    for tilt, across, along in np.random.default_rng(0).uniform(-1, 1, (10, 3)) * (90, 1, 1):
        moved = Placement(name, (1.3, -0.7), stds, tilt, across, along)
        settled = moved.settled
        assert (settled.across, settled.along, abs(settled.tilt) <= 90) == (0, 0, True)
        assert settled.posterior.mean == pytest.approx(moved.posterior.mean)
        assert settled.posterior.cov == pytest.approx(moved.posterior.cov)
