"""The largest generated spaces, and reading the largest tables."""

import asyncio
import io
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.decompose import peak_bytes
from benchmarks.load import open_once
from benchmarks.report import median_seconds, report
from tests.harness import Server
from zviz.files import link
from zviz.files.scenario_table import read_scenario
from zviz.space.generated import FAMILIES
from zviz.topics.build.recipe import Recipe
from zviz.topics.build.settings import PANELS, BuildSettings

LARGEST = {"perceptron": (4, 5), "network": (3, 1), "grid": (1, 223), "bits": (17, 1)}


async def seconds_to_show(server, settings):
    return await open_once(server, "Build", f"s={link.encode('build', settings)}")


async def generated_spaces(server):
    """The slowest run of the whole page, over every map and panel, building the space included."""
    for family, (size, weight) in LARGEST.items():
        small = Recipe.first_of(family)
        slowest = []
        for recipe in (small, small, small.resized(size=size, max_weight=weight)):
            states = [
                replace(BuildSettings().generating(replace(recipe, map=key)), panel=panel)
                for key in FAMILIES[family].maps
                for panel in PANELS
            ]
            slowest.append(max([await seconds_to_show(server, each) for each in states]))
        name = f"{family}, {recipe.count:,} configurations against {small.count:,}"
        report(name, slowest[2], slowest[1], "s", "≤ 1 s")


def tables():
    """Against pandas.read_csv, which neither cleans nor checks."""
    rng = np.random.default_rng(0)
    for rows in (20_000, 200_000):
        p, q = rng.dirichlet(np.ones(rows), 2)
        table = pd.DataFrame({"behavior": rng.integers(0, 1000, rows), "prior": p, "posterior": q})
        data = table.to_csv().encode()
        readers = (partial(read_scenario, data), lambda data=data: pd.read_csv(io.BytesIO(data)))
        report(f"CSV of {rows:,} rows", *(median_seconds(each, 3) for each in readers), "s")
        report("  peak memory", *(peak_bytes(each) / rows for each in readers), "bytes a row")


if __name__ == "__main__":
    with Server() as running:
        asyncio.run(generated_spaces(running))
    tables()
