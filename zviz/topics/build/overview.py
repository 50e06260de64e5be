"""The board for a space that is too large for sliders."""

import math

import numpy as np

from zviz.core.finite.overview import heaviest, overview
from zviz.core.finite.split import expected_risk, split_over
from zviz.core.finite.steering import CORNERS
from zviz.kit.page.messages import OverviewPicture
from zviz.kit.views.picture import spelled_terms
from zviz.space.generated import FiniteSpace, SteeredSpace
from zviz.topics.build.recipe import Recipe
from zviz.topics.build.settings import BuildSettings

_BEHAVIORS_LISTED = 300


def overview_payload(settings: BuildSettings, space: FiniteSpace) -> OverviewPicture:
    partition, prior = space.split.partition, np.asarray(space.prior)
    steering, kinds = None, None
    if isinstance(space, SteeredSpace) and settings.recipe:
        posteriors = [space.steering.posterior(*corner) for corner in CORNERS]
        splits = [split_over(partition, posterior=each, prior=prior) for each in posteriors]
        kinds = space.steering.kinds
        lumped = space.steering.lumped(partition, splits)
        steering = {
            "recipe": settings.recipe.to_json(),
            "behaviors": _favorable(settings.recipe, space),
            "lumped": {
                "prior": lumped.prior.tolist(),
                "posteriors": [each.tolist() for each in lumped.posteriors],
                "behaviors": lumped.behaviors,
                "lost": list(map(spelled_terms, lumped.lost)),
            },
        }
    else:
        posteriors, splits = [np.asarray(space.posterior)], [space.split]

    picture = overview(partition, prior, posteriors, kinds)
    cells, shown = picture.cells, [fiber for fiber, _ in picture.columns]
    # A corner without a Q★ has no part in any blend that has one.
    stars = [cells.masses(prior if s.symmetrized is None else s.symmetrized) for s in splits]
    risks = space.fiber_risks
    inspected = partition.fiber_of[settings.inspected % len(space)]
    hidden = len(partition.labels) - len(set(shown) - {None})
    return {
        "space": {
            "names": [
                space.name(first) if size == 1 else f"×{size:,}"
                for first, size in zip(cells.firsts.tolist(), cells.sizes.tolist(), strict=True)
            ],
            "fibers": [
                {
                    "label": "all others" if fiber is None else space.label(fiber),
                    "member": None if fiber is None else int(partition.firsts[fiber]),
                    "members": members,
                    "lumped": fiber is None,
                    "tint": fiber,
                }
                for fiber, members in picture.columns
            ],
        },
        "prior": cells.masses(prior).tolist(),
        "posteriors": [cells.masses(each).tolist() for each in posteriors],
        "symmetrized": [each.tolist() for each in stars],
        "terms": spelled_terms(space.split),
        "steering": steering,
        "risks": [expected_risk(each, risks) for each in splits],
        "unit": settings.unit,
        "axis": _axis_past(*(each.total for each in splits)),
        "picked": shown.index(inspected)
        if settings.panel == "fibers" and inspected in shown
        else -1,
        "about": f"{len(space):,} configurations in {len(partition.labels):,} fibers. "
        "A × counts the configurations in a cell. "
        + (f"The gray column is all the other {hidden:,} fibers. " if hidden else "")
        + ("At 0%, Q is as you typed it. " if settings.recipe and settings.recipe.rule else ""),
    }


def _axis_past(*totals: float) -> float:
    """The end of an axis past these totals. The KL is convex in Q, so no blend exceeds them."""
    return math.floor(max(filter(math.isfinite, totals), default=9)) + 1


def _favorable(recipe: Recipe, space: SteeredSpace) -> list[tuple[int, str]]:
    """The behaviors that Q can favor, as anchors and labels: the present one and the commonest."""
    shown = space.grouping
    earlier = recipe.grouped(recipe.anchor_map, recipe.anchor_chosen)
    favored = int(earlier.partition.fiber_of[recipe.anchor])
    sizes = shown.partition.sizes
    fibers = heaviest(sizes.astype(float), _BEHAVIORS_LISTED).tolist()
    options = {shown.anchor_of(k): f"{shown.label(k)}  ({sizes[k]:,} ways)" for k in fibers}
    if earlier.partition is shown.partition:
        options.setdefault(recipe.anchor, shown.label(favored))
        return list(options.items())
    return [(-1, f"{earlier.label(favored)}, under the earlier map"), *options.items()]
