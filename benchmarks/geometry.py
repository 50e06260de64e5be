"""The mathematics of Symmetry and Continuous, and dropping Q on the plane."""

import statistics
import time
from functools import partial

import numpy as np
from playwright.sync_api import sync_playwright
from scipy.integrate import dblquad

from benchmarks.report import median_seconds, report
from tests.browser.visitor import Visitor
from tests.catalog import link_to
from tests.harness import Server, launch_chromium
from zviz.core.plane.gaussian import decompose_gaussian
from zviz.core.plane.normal import STANDARD, Normal
from zviz.core.symmetry.term import symmetry_term
from zviz.topics.continuous.settings import ContinuousSettings

CHANGED = "old => document.querySelector('[data-readout=total]').dataset.value !== old"


def total_by_dblquad(q):
    def integrand(b, a):
        log_q = q.log_density(a, b)
        return np.exp(log_q) * (log_q - STANDARD.log_density(a, b))

    return dblquad(integrand, -8, 8, -8, 8, epsabs=1e-4)


def decompositions():
    """The slowest of 40 posteriors, against scipy's dblquad for the total alone of an easy one."""
    rng = np.random.default_rng(0)
    posteriors = [
        Normal.tilted(rng.uniform(-3, 3, 2), rng.choice([0.1, 0.5, 2], 2), rng.uniform(0, 180))
        for _ in range(40)
    ]
    baseline = median_seconds(partial(total_by_dblquad, Normal.tilted([1, 1], [0.5, 0.5], 0)))
    for name, behavior in (("sum", [[1, 1]]), ("product", "product"), ("radius", "radius")):
        split = partial(
            decompose_gaussian, prior_mean=[0, 0], prior_cov=np.eye(2), behavior=behavior
        )
        calls = [partial(split, posterior_mean=q.mean, posterior_cov=q.cov) for q in posteriors]
        slowest = max(median_seconds(call, 3) for call in calls)
        report(f"slowest decomposition, {name}", 1000 * slowest, 1000 * baseline, "ms", "≤ 100 ms")


def lower_bound():
    """Against the units' squared distances alone, by broadcasting."""
    means = np.random.default_rng(0).normal(size=(1000, 4))
    ours = median_seconds(partial(symmetry_term, means=means, stds=0.3, sign_flips=True))
    theirs = median_seconds(lambda: ((means[:, None] - means) ** 2).sum(axis=2))
    report("lower bound, 1,000 units", 1000 * ours, 1000 * theirs, "ms", "≤ 1,000 ms")


def clicks(browser, server, name):
    """Median milliseconds from a click on a new place to its numbers."""
    address = server.url + link_to("/Continuous", "continuous", ContinuousSettings(map=name))
    visitor, times = Visitor(browser.new_page(), address), []
    page = visitor.page
    visitor.settle()
    box = page.locator(".nsewdrag").first.bounding_box()
    for share in np.linspace(0.2, 0.8, 7):
        page.wait_for_timeout(1000)
        old = page.locator("[data-readout=total]").get_attribute("data-value")
        start = time.perf_counter()
        page.mouse.click(box["x"] + share * box["width"], box["y"] + share**2 * box["height"])
        page.wait_for_function(CHANGED, arg=old)
        times.append(time.perf_counter() - start)
    page.close()
    return 1000 * statistics.median(times)


def main():
    decompositions()
    lower_bound()
    with Server() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        times = {name: clicks(browser, server, name) for name in ("sum", "product", "radius")}
    # The baseline is the sum, whose split is a closed form.
    for name, point in times.items():
        report(f"click to new point, {name}", point, times["sum"], "ms", "≤ 500 ms")


if __name__ == "__main__":
    main()
