"""What training costs, and what five people training do to a visitor of the first page."""

import asyncio
import time

import numpy as np

from benchmarks.report import median_seconds, peak_bytes, report
from benchmarks.student import Student
from tests.harness import Server
from zviz import work
from zviz.files import link
from zviz.files.labelled import MAX_COLUMNS, MAX_ROWS, read_labelled
from zviz.files.selection import selection_reading
from zviz.topics.network import widths
from zviz.topics.network.settings import NetworkSettings

TRAINERS = 5
IDLE_SECONDS = 8
PAUSE_SECONDS = 0.1
LARGEST_N = NetworkSettings.declared("n")["high"]


def on_network_page(server, **settings):
    token = link.encode("network", NetworkSettings(**settings))
    return Student(server, "Network", f"{link.PARAMETER}={token}")


async def seconds_to_open(student):
    async with student:
        return await student.open()


async def opening_example(server):
    await seconds_to_open(on_network_page(server, width=2))  # pays for the imports
    trained, cached = [await seconds_to_open(on_network_page(server)) for _ in range(2)]
    report("opening example, trained (baseline: cached)", trained, cached, "s", "≤ 3 s")


async def answers_during(student, task):
    """Milliseconds for each rerun of the page that fits in while `task` runs."""
    task, delays = asyncio.ensure_future(task), []
    while not task.done():
        delays.append(1000 * await student.open())
        await asyncio.sleep(PAUSE_SECONDS)
    await task
    return delays


async def first_page_under_load(server):
    async with Student(server) as visitor:
        await visitor.open()
        idle = await answers_during(visitor, asyncio.sleep(IDLE_SECONDS))
        sweep = {"view": "widths", "data": "cancer"}
        alone = await seconds_to_open(on_network_page(server, **sweep, seed=TRAINERS))
        trainers = [on_network_page(server, **sweep, seed=seed) for seed in range(TRAINERS)]
        start = time.perf_counter()
        busy = await answers_during(visitor, asyncio.gather(*map(seconds_to_open, trainers)))
        together = time.perf_counter() - start
    report(f"{TRAINERS} sweeps at once (baseline: one alone)", together, alone, "s")
    for name, rank in (("median", 50), ("95th percentile", 95), ("slowest", 100)):
        delays = (np.percentile(each, rank) for each in (busy, idle))
        report(f"  first page meanwhile, {name} (baseline: idle server)", *delays, "ms")


def largest_table():
    features = np.random.default_rng(0).normal(size=(MAX_ROWS, MAX_COLUMNS - 1))
    header = ",".join([*(f"x{column}" for column in range(MAX_COLUMNS - 1)), "label"])
    rows = (",".join([*(f"{x:.6f}" for x in row), str(int(row[0] > 0))]) for row in features)
    return "\n".join([header, *rows]).encode()


def largest_request():
    file = largest_table()

    def read():
        table = read_labelled(file)
        return selection_reading(table, {}).required()

    def read_and_sweep():
        with work.working(work.Store(8 << 20), lambda share, text: None):
            return widths.frame(NetworkSettings(data="own", n=LARGEST_N, table=read()))

    name = f"sweep on a {MAX_ROWS:,} × {MAX_COLUMNS} table (baseline: reading it)"
    report(name, *(median_seconds(each, 1) for each in (read_and_sweep, read)), "s", "≤ 20 s")
    peaks = (peak_bytes(each) / 1e6 for each in (read_and_sweep, read))
    report("  peak memory", *peaks, "MB", "≤ 300 MB")


def main():
    with Server() as server:
        asyncio.run(opening_example(server))
        asyncio.run(first_page_under_load(server))
    largest_request()


if __name__ == "__main__":
    main()
