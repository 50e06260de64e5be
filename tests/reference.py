"""Expected values that were computed apart from the product, and a 60-digit oracle."""

import json
import math
from pathlib import Path

import mpmath
import numpy as np

from zviz.course.ours import OURS

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
REFERENCE = json.loads((DATA / "reference.json").read_text(encoding="utf-8"))
TERMS = ("total", "selection", "realization")


def inputs_of(case):
    return {key: case[key] for key in ("posterior", "prior", "behaviors")}


def assert_term(actual, expected):
    """Equal within the accuracy that the documentation promises."""
    if expected is None:
        assert actual is None
    elif math.isinf(expected := float(expected)):
        assert actual == math.inf
    else:
        assert abs(actual - expected) <= 1e-12 * expected + 2e-15 * math.sqrt(expected) + 1e-30


def exact_terms(*, posterior, prior, behaviors):
    """The textbook formulas, on inputs normalized in 60-digit arithmetic."""

    def normalized(masses):
        total = mpmath.fsum(masses)
        return [mpmath.mpf(mass) / total for mass in masses]

    def kl(q, p):
        pairs = zip(normalized(q), normalized(p), strict=True)
        return abs(mpmath.fsum(a * mpmath.log(a / b) if b else mpmath.inf for a, b in pairs if a))

    with mpmath.workdps(60):
        q, p = normalized(posterior), normalized(prior)
        fibers = [[i for i, b in enumerate(behaviors) if b == label] for label in set(behaviors)]
        q_in, p_in = ([[each[i] for i in fiber] for fiber in fibers] for each in (q, p))
        selection = kl([sum(each) for each in q_in], [sum(each) for each in p_in])
        pairs = zip(q_in, p_in, strict=True)
        realization = (
            None if mpmath.isinf(selection) else sum(sum(a) * kl(a, b) for a, b in pairs if sum(a))
        )
        return {"total": kl(q, p), "selection": selection, "realization": realization}


def random_case(seed):
    """Ordinary, sparse, wildly skewed and nearly equal pairs of distributions, in turn."""
    rng = np.random.default_rng(seed)
    size = int(rng.integers(1, 49))
    q, p = rng.exponential(size=(2, size))
    if seed % 4 == 1:
        q[1:] *= rng.random(size - 1) < 0.6
        p[1:] *= rng.random(size - 1) < 0.9
    elif seed % 4 == 2:
        q, p = 10.0 ** rng.uniform(-150, 0, size=(2, size))
    elif seed % 4 == 3:
        q = p * (1 + 10.0 ** rng.uniform(-12, -1) * rng.uniform(-1, 1, size))
    return {
        "posterior": (q / q.sum()).tolist(),
        "prior": (p / p.sum()).tolist(),
        "behaviors": [f"k{k}" for k in rng.integers(0, rng.integers(1, size + 1), size)],
    }


def lecture_links():
    """Each step's link, by its title."""
    return {step.title: step.link for step in OURS["lecture"].steps}


def released_storage(name):
    return json.loads((DATA / f"storage-v1{name}.json").read_text(encoding="utf-8"))
