"""A class on one server, over the loopback address, against benchmarks/baseline.

python -m benchmarks.load [STUDENTS ...]   each class size for 20 seconds
python -m benchmarks.load --soak           every page, then ten minutes of 100 students (Linux)
"""

import asyncio
import random
import re
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from benchmarks.board import BASELINE
from benchmarks.report import report
from benchmarks.student import Student
from tests.harness import Server
from tests.reference import lecture_links

ARRIVAL_SECONDS = 2
PAUSE_SECONDS = 2
LARGEST_CLASS = 500


async def attend(server, seed, seconds):
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, ARRIVAL_SECONDS))
    start = time.perf_counter()
    async with Student(server) as student:
        await student.open()
        arrival, changes = time.perf_counter() - start, []
        for turn in range(1, seconds // PAUSE_SECONDS + 1):
            await asyncio.sleep(start + turn * PAUSE_SECONDS - time.perf_counter())
            changes.append(await student.move_slider(rng.random()))
            if time.perf_counter() - start > seconds:
                break
    return arrival, changes


async def lecture(server, size, seconds):
    """The p95 of the first page and of a change, in milliseconds."""
    students = (attend(server, seed, seconds) for seed in range(min(size, LARGEST_CLASS)))
    arrivals, changes = zip(*await asyncio.gather(*students), strict=True)
    return [1000 * np.percentile(each, 95) for each in (arrivals, np.concatenate(changes))]


async def open_once(server, page="", query=""):
    async with Student(server, page, query) as student:
        return await student.open()


async def compare(size):
    results = []
    for command in ((), BASELINE):
        with Server(*command) as server:
            await open_once(server)  # the lecturer was there first
            results.append(await lecture(server, size, 20))
    arrivals, changes = zip(*results, strict=True)
    report(f"{size} students, p95 of a change", *changes, "ms", "≤ 250 ms for 100")
    report("  p95 of the first page", *arrivals, "ms")


def megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


async def soak():
    with Server() as server:
        for address in map(urlsplit, lecture_links().values()):
            await open_once(server, address.path[1:], address.query)
        print(f"after every link of the lecture plan: {megabytes(server):.0f} MB", flush=True)
        load = asyncio.create_task(lecture(server, 100, 600))
        for minute in range(1, 11):
            await asyncio.sleep(60)
            print(f"minute {minute}: {megabytes(server):.0f} MB", flush=True)
        print(f"p95 of a change: {(await load)[1]:.0f} ms")


if __name__ == "__main__":
    if sys.argv[1:] == ["--soak"]:
        asyncio.run(soak())
    else:
        for size in map(int, sys.argv[1:] or [100, 125, 150, 300]):
            asyncio.run(compare(size))
