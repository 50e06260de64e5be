"""`decompose` against scipy.stats.entropy, which gives the total alone."""

from functools import partial

import numpy as np
from scipy.stats import entropy

from benchmarks.report import median_seconds, peak_bytes, report
from zviz import decompose


def every_result(**space):
    split = decompose(**space)
    return split.symmetrized, split.fibers


def main():
    rng = np.random.default_rng(0)
    for size in (10**5, 10**6, 10**7):
        q, p = rng.dirichlet(np.ones(size), 2)
        ours = partial(every_result, posterior=q, prior=p, behaviors=rng.integers(0, 1000, size))
        theirs = partial(entropy, q, p)
        times = [1000 * median_seconds(each) for each in (ours, theirs)]
        report(f"{size:,} configurations", *times, "ms", "≤ 5×")
        report("  peak memory", *(peak_bytes(each) / size for each in (ours, theirs)), "bytes each")


if __name__ == "__main__":
    main()
