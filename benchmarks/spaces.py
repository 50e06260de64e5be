"""The largest generated spaces."""

import asyncio
from dataclasses import replace

from benchmarks.load import open_once
from benchmarks.report import report
from tests.harness import Server
from zviz.files import link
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


if __name__ == "__main__":
    with Server() as running:
        asyncio.run(generated_spaces(running))
