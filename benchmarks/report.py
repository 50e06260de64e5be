"""Timing, memory, and one line of output for each figure."""

import statistics
import time
import tracemalloc


def median_seconds(action, repeats=5):
    def once():
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


def peak_bytes(action):
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def report(name, value, baseline, unit, target=""):
    ratio = f"{value / baseline:.3g}×" if baseline else "–"
    goal = f"; target {target}" if target else ""
    print(f"{name}: {value:.4g} {unit}; baseline {baseline:.4g}; ratio {ratio}{goal}", flush=True)
