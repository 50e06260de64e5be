"""The same P and Q under two behavior maps."""

from dataclasses import replace

import numpy as np

from zviz.core.finite.refinement import ThreeParts, three_parts
from zviz.core.finite.split import Terms, split_over
from zviz.kit.page import prose
from zviz.kit.page.controls import Menu
from zviz.kit.page.topic import Page
from zviz.kit.views.colors import PAPER, REALIZATION, SELECTION, VIOLET
from zviz.kit.views.marks import Axis, Bars, Chart, named_axis
from zviz.kit.views.picture import show_frame
from zviz.kit.views.view import Frame
from zviz.space.generated import FiniteSpace
from zviz.text import UNITS, divergence, equals_sign, quoted
from zviz.topics.build.recipe import Recipe
from zviz.topics.build.settings import BuildSettings


def compare_panel(page: Page[BuildSettings], recipe: Recipe, space: FiniteSpace) -> None:
    others = {key: name for key, name in recipe.maps.items() if key != recipe.map}
    if not others:
        prose.paragraph("Type a second formula into “Second map” above, to split the same total.")
        return
    if recipe.compare not in others:
        recipe = replace(recipe, compare=next(iter(others)))
    if len(others) > 1:
        Menu(
            "compare",
            "Compare with",
            others,
            shown=recipe.compare,
            edit=lambda old, key: old.revised(compare=key),
            width=270,
        ).draw(page)
    show_frame("compare", comparison_frame(recipe, space, page.settings.unit))


def comparison_frame(recipe: Recipe, space: FiniteSpace, unit: str) -> Frame:
    names = recipe.maps
    prior, posterior = np.asarray(space.prior), np.asarray(space.posterior)
    other = split_over(recipe.grouped(recipe.compare).partition, posterior=posterior, prior=prior)
    maps = [(names[recipe.map], space.split), (names[recipe.compare], other)]
    (coarse_name, coarse), (fine_name, fine) = sorted(maps, key=lambda m: len(m[1].q.masses))
    if not np.isfinite(other.total):
        return Frame([], "The total is ∞ under any map: Q uses what the prior rules out.")
    parts = three_parts(fine=fine, coarse=coarse, prior=prior)
    total = divergence(other.total, unit)
    sentence = (
        f"Both maps split the same total, {total} {unit}. Neither one's fibers lie inside the "
        "other's, so there is no three-part split."
    )
    if parts:
        a, b, c = (divergence(each, unit) for each in vars(parts).values())
        sentence = (
            f"Every fiber of {quoted(fine_name)} lies inside one of {quoted(coarse_name)}, so the "
            f"total has three parts: {total} {equals_sign(total, a, b, c)} {a} + {b} + {c} "
            f"{unit}. The middle part is selection to the finer map and realization to the coarser."
        )
    chart = _chart((coarse_name, coarse), (fine_name, fine), parts, unit)
    return Frame([chart], sentence)


def _chart(
    coarse: tuple[str, Terms], fine: tuple[str, Terms], parts: ThreeParts | None, unit: str
) -> Chart:
    rows = [(name, terms.selection, 0.0, terms.realization or 0) for name, terms in (fine, coarse)]
    if parts:
        rows.insert(1, ("both", parts.selection, parts.between, parts.realization))
    names, places = [row[0] for row in rows], range(len(rows))
    nats = np.array([row[1:] for row in rows]).T
    looks = (
        ("behavior selection", SELECTION, ""),
        ("between the two maps", VIOLET, ""),
        ("realization", REALIZATION, PAPER),
    )
    bars = [
        Bars(
            places,
            lengths / UNITS[unit],
            color,
            name,
            base=(ends - lengths) / UNITS[unit],
            lying=True,
            stripes=stripes,
            hover=[f"{name}: {divergence(each, unit)}" for each in lengths],
        )
        for lengths, ends, (name, color, stripes) in zip(
            nats, nats.cumsum(axis=0), looks, strict=True
        )
        if parts or color != VIOLET
    ]
    return Chart("One total, two maps", Axis(unit), named_axis("", names), bars)
