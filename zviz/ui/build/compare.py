"""The same P and Q under two behavior maps."""

from dataclasses import replace

import numpy as np

from zviz.charts.spaces import comparison_chart
from zviz.core.refinement import three_parts
from zviz.core.split import split_over
from zviz.generated import FAMILIES, FiniteSpace
from zviz.settings.build import BuildSettings
from zviz.settings.recipe import Recipe
from zviz.text import divergence, equals_sign
from zviz.ui import controls, live
from zviz.ui.build.toolbar import revise_recipe
from zviz.ui.state import Page


def compare_panel(page: Page[BuildSettings], recipe: Recipe, space: FiniteSpace) -> None:
    others = {key: name for key, name in FAMILIES[recipe.family].maps.items() if key != recipe.map}
    if recipe.compare not in others:
        recipe = replace(recipe, compare=next(iter(others)))
    controls.menu(
        "build-compare",
        "Compare with",
        others,
        recipe.compare,
        lambda key: revise_recipe(page, compare=key),
        width=270,
    )
    live.show(page, "compare", comparison_frame(recipe, space, page.settings.unit))


def comparison_frame(recipe: Recipe, space: FiniteSpace, unit: str) -> live.Frame:
    names = FAMILIES[recipe.family].maps
    prior, posterior = np.asarray(space.prior), np.asarray(space.posterior)
    other = split_over(recipe.grouped(recipe.compare).partition, posterior=posterior, prior=prior)
    maps = [(names[recipe.map], space.split), (names[recipe.compare], other)]
    (coarse_name, coarse), (fine_name, fine) = sorted(maps, key=lambda m: len(m[1].q.masses))
    if not np.isfinite(other.total):
        return live.Frame([], "The total is ∞ under any map: Q uses what the prior rules out.")
    parts = three_parts(fine=fine, coarse=coarse, prior=prior)
    total = divergence(other.total, unit)
    sentence = (
        f"Both maps split the same total, {total} {unit}. Neither one's fibers lie inside the "
        "other's, so there is no three-part split."
    )
    if parts:
        a, b, c = (divergence(each, unit) for each in vars(parts).values())
        sentence = (
            f"Every fiber of “{fine_name}” lies inside one of “{coarse_name}”, so the total has "
            f"three parts: {total} {equals_sign(total, a, b, c)} {a} + {b} + {c} {unit}. "
            "The middle part is selection to the finer map and realization to the coarser."
        )
    chart = comparison_chart((coarse_name, coarse), (fine_name, fine), parts, unit)
    return live.Frame([chart], sentence)
