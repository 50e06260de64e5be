"""Reading the largest tables, refusing larger ones, and a small upload behind a large one."""

import io
import time
from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

from benchmarks.network import largest_table
from benchmarks.report import median_seconds, peak_bytes, report
from tests.browser.visitor import Visitor
from tests.files.readers import read_scenario
from tests.files.workbooks import raw_row, raw_workbook, workbook
from tests.harness import Server, launch_chromium
from zviz.files.grid import MAX_BYTES, MAX_ROWS
from zviz.files.labelled import read_labelled

HEADER = ["behavior", "prior", "posterior"]
SMALL = b"behavior,prior,posterior\nA,1,1\nA,1,0\nB,1,%d"


def scenario_rows(count):
    rng = np.random.default_rng(0)
    behaviors = [f"b{each}" for each in rng.integers(0, 1000, count)]
    return [HEADER, *zip(behaviors, *rng.dirichlet(np.ones(count), 2).tolist(), strict=True)]


def as_csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def largest(sheet):
    """Beside pandas, which neither cleans nor checks."""
    cases = {
        f"CSV of {MAX_ROWS:,} rows": (read_scenario, pd.read_csv, as_csv(scenario_rows(MAX_ROWS))),
        f"xlsx of {MAX_ROWS:,} rows": (read_scenario, pd.read_excel, sheet),
        "Network's largest CSV": (read_labelled, pd.read_csv, largest_table()),
    }
    for name, (ours, theirs, data) in cases.items():
        readers = (partial(ours, data), lambda read=theirs, data=data: read(io.BytesIO(data)))
        seconds = [median_seconds(each, 3) for each in readers]
        report(f"{name} ({peak_bytes(readers[0]) / 1e6:.0f} MB)", *seconds, "s", "≤ 8 s")


def refusals(sheet):
    """Beside reading the largest CSV."""
    allowed = as_csv(scenario_rows(MAX_ROWS))
    baseline = median_seconds(partial(read_scenario, allowed), 3)
    many_rows = raw_row(*HEADER) + raw_row("a", 1, 1) * (MAX_ROWS + 10_000)
    cases = {
        "a row of 4.5 million empty cells": raw_workbook(f"<row>{'<c/>' * 4_500_000}</row>"),
        "an xlsx of too many rows": raw_workbook(many_rows),
        "a CSV on one line": b"1," * (MAX_BYTES // 2),
        "a CSV of too many rows": as_csv([HEADER]) + b"\na,1,1" * (MAX_BYTES // 7),
        "a CSV of empty lines": b"\n" * MAX_BYTES,
    }
    readings = {name: partial(read_scenario, data) for name, data in cases.items()}
    readings[f"a CSV of {MAX_ROWS:,} rows on Network"] = partial(read_labelled, allowed)
    readings[f"an xlsx of {MAX_ROWS:,} rows on Network"] = partial(read_labelled, sheet)
    for name, read in readings.items():
        refuse = partial(expect_refusal, read)
        name = f"refusing {name} ({peak_bytes(refuse) / 1e6:.0f} MB)"
        report(name, median_seconds(refuse, 3), baseline, "s", "≤ 2 s and 150 MB")


def expect_refusal(read):
    with suppress(ValueError):
        read()
        raise SystemExit("The file was not refused.")


def small_behind_large(sheet):
    with Server() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        large, small = (Visitor(browser.new_page(), f"{server.url}/Build") for _ in range(2))
        for visitor in (large, small):
            visitor.page.get_by_text("Import", exact=True).click()
            visitor.settle()

        def upload_small(weight):
            start = time.perf_counter()
            small.upload(SMALL % weight)
            small.expect_masses([1 / (1 + weight), 0, weight / (1 + weight)])
            seconds = time.perf_counter() - start
            small.settle()
            return seconds

        alone = min(map(upload_small, (2, 3)))
        large.upload(sheet)
        large.page.wait_for_selector("[data-test-script-state=running]")
        report("a small upload during the largest (baseline: alone)", upload_small(4), alone, "s")


if __name__ == "__main__":
    largest_sheet = workbook(scenario_rows(MAX_ROWS))
    for measure in (largest, refusals, small_behind_large):
        measure(largest_sheet)
