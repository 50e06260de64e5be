"""Typed rules at their limits, beside the bare arithmetic of the typical one in numpy."""

import numpy as np

from benchmarks.report import median_seconds, peak_bytes, report
from zviz.core.rules.space import MAX_OPERATIONS
from zviz.space.rule import Rule

WIDE = {"parameters": "w in 1..400, b in 1..500", "inputs": "x in 0..49"}
FINE = {"parameters": "w in 0.01..4 step 0.01, b in 0.01..5 step 0.01", "inputs": "x in 1..50"}
LONG = {"parameters": "w in [0.1, 0.7], b in 0.3", "inputs": "x in 0.001..5000 step 0.001"}
TYPICAL = {
    "thresholds": Rule(**WIDE, behavior="w*x >= b", target="x >= 3", posterior="exp(-(w-1)^2)"),
    "thresholds in decimals": Rule(**FINE, behavior="w*x >= b", target="x >= 3"),
}
COSTLIEST = {
    "remainders": Rule(**FINE, behavior="(w*x) % b % w"),
    "powers": Rule(**FINE, behavior="(x + b)^w^0.1"),
    "logarithms": Rule(**FINE, behavior="log(exp(log(exp(log(w + x + b)))))"),
    "roundings": Rule(**FINE, behavior="round(round(round(w*x)/b)/w)/b"),
    "many inputs": Rule(**LONG, behavior="(w*x) % b % w"),
    "deep": Rule(**{**FINE, "inputs": "x in 1..2"}, behavior="+(".join(["w*x"] * 50) + ")" * 49),
}


def bare():
    w, b, x = np.ix_(np.arange(1.0, 401), np.arange(1.0, 501), np.arange(50.0))
    return np.unique(np.packbits(w * x >= b, axis=2).view("V7"), return_inverse=True)


def main():
    baseline = median_seconds(bare, 3)
    for rules, target in ((TYPICAL, "≤ 1 s"), (COSTLIEST, "≤ 5 s and 300 MB")):
        for name, rule in rules.items():
            seconds = median_seconds(rule.plan.space, 3)
            peak = peak_bytes(rule.plan.space) / 1e6
            share = rule.plan.operations / MAX_OPERATIONS
            report(
                f"{name} ({share:.0%} of the cap, {peak:.0f} MB)", seconds, baseline, "s", target
            )


if __name__ == "__main__":
    main()
