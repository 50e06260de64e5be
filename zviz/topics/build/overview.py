"""The board for a space that has no slider for each configuration."""

import math
from collections.abc import Sequence

import numpy as np

from zviz import work
from zviz.core.finite.order import by_value
from zviz.core.finite.overview import heaviest, overview, whole_space
from zviz.core.finite.split import Decomposition, expected_risk, split_over
from zviz.core.finite.steering import CORNERS
from zviz.kit.page.messages import Json, OverviewPicture
from zviz.kit.views.picture import spelled_terms
from zviz.kit.views.wording import counted
from zviz.space.generated import FiniteSpace, SteeredSpace
from zviz.space.scenario import BOARD_CONFIGURATIONS
from zviz.topics.build.model_pictures import axes_and_members, disc_masses, sketched, tiling_of
from zviz.topics.build.recipe import Recipe

_BEHAVIORS_LISTED = 300
_BYTES_PER_LETTER = 8  # of a picture when it is printed, to estimate its memory


def remembered_overview(space: FiniteSpace, recipe: Recipe | None) -> OverviewPicture:
    """`overview_picture`, which a recipe's two steering sliders change only in its terms."""
    if recipe is None:
        return overview_picture(space, None)
    fields = recipe.to_json()
    key = "overview", repr({**fields, "strength": None, "concentration": None})
    picture = work.remembered(
        key,
        lambda: overview_picture(space, recipe),
        lambda made: _BYTES_PER_LETTER * len(repr(made)),
    )
    steering = picture["steering"] and {**picture["steering"], "recipe": fields}
    return {**picture, "terms": spelled_terms(space.split), "steering": steering}


def overview_picture(space: FiniteSpace, recipe: Recipe | None) -> OverviewPicture:
    partition, prior = space.split.partition, np.asarray(space.prior)
    steering, kinds = None, None
    if isinstance(space, SteeredSpace) and recipe and not recipe.free_names:
        posteriors = [space.steering.posterior(*corner) for corner in CORNERS]
        splits = [split_over(partition, posterior=each, prior=prior) for each in posteriors]
        kinds = space.steering.kinds
        lumped = space.steering.lumped(partition, splits)
        steering = {
            "recipe": recipe.to_json(),
            "behaviors": _favorable(recipe, space),
            "lumped": {
                "prior": lumped.prior.tolist(),
                "posteriors": [each.tolist() for each in lumped.posteriors],
                "behaviors": lumped.behaviors,
                "lost": list(map(spelled_terms, lumped.lost)),
            },
        }
    else:
        posteriors, splits = [np.asarray(space.posterior)], [space.split]

    is_small = len(space) <= BOARD_CONFIGURATIONS
    picture = whole_space(partition) if is_small else overview(partition, prior, posteriors, kinds)
    cells, columns = picture.cells, {k: members for k, members in picture.columns if k is not None}
    tiling = tiling_of(space.grouping) if isinstance(space, SteeredSpace) else None
    tiled = partition.fiber_of[tiling.members.ravel()] if tiling else np.empty(0, np.intp)
    drawn = list(dict.fromkeys([*columns, *np.unique(tiled).tolist()]))
    labels = list(map(space.label, drawn))
    order = by_value(labels)
    fibers = np.array(drawn)[order]
    place = np.zeros(len(partition.labels), np.intp)
    place[fibers] = np.arange(fibers.size)
    hidden = len(partition.labels) - len(columns)
    # A corner without a Q★ has no part in any blend that has one.
    stars = [cells.masses(prior if s.symmetrized is None else s.symmetrized) for s in splits]
    return {
        "names": [
            space.name(first) if size == 1 else f"×{size:,}"
            for first, size in zip(cells.firsts.tolist(), cells.sizes.tolist(), strict=True)
        ],
        "fibers": {"labels": [labels[at] for at in order], **_described(space, fibers, splits)},
        "columns": sorted((int(place[fiber]), members) for fiber, members in columns.items()),
        "others": int(cells.sizes[-1]) if hidden else 0,
        "tiles": {
            **axes_and_members(space.grouping, tiling),
            "fiberOf": place[tiled].tolist(),
            "prior": disc_masses(tiling, prior),
            "posteriors": [disc_masses(tiling, each) for each in posteriors],
        }
        if tiling and isinstance(space, SteeredSpace)
        else None,
        "prior": cells.masses(prior).tolist(),
        "posteriors": [cells.masses(each).tolist() for each in posteriors],
        "symmetrized": [each.tolist() for each in stars],
        "terms": spelled_terms(space.split),
        "steering": steering,
        "risks": [expected_risk(each, space.fiber_risks) for each in splits],
        "axis": _axis_past(*(each.total for each in splits)),
        "about": _about(len(space), len(partition.labels))
        + (" At 0%, Q is as you typed it." if steering and recipe and recipe.rule else ""),
    }


def _described(space: FiniteSpace, fibers: np.ndarray, splits: Sequence[Decomposition]) -> Json:
    """These fibers' sizes, first members, masses and predictions, each as a list."""
    partition = space.split.partition
    sketching, sketches = None, None
    if isinstance(space, SteeredSpace):
        sketching, sketches = sketched(space.grouping, fibers)
    return {
        "sizes": partition.sizes[fibers].tolist(),
        "firsts": partition.firsts[fibers].tolist(),
        "prior": space.split.p.masses[fibers].tolist(),
        "posteriors": [each.q.masses[fibers].tolist() for each in splits],
        "sketching": sketching,
        "sketches": sketches,
    }


def _about(configurations: int, fibers: int) -> str:
    return f"There are {configurations:,} configurations in {counted(fibers, 'fiber')}."


def _axis_past(*totals: float) -> float:
    """The end of an axis past these totals. The KL is convex in Q, so no blend exceeds them."""
    return math.floor(max(filter(math.isfinite, totals), default=9)) + 1


def _favorable(recipe: Recipe, space: SteeredSpace) -> list[tuple[int, str]]:
    """The behaviors that Q can favor, as anchors and labels: the present one and the commonest."""
    shown = space.grouping
    earlier = recipe.grouped(recipe.anchor_map, recipe.anchor_chosen)
    favored = int(earlier.partition.fiber_of[recipe.anchor])
    sizes = shown.partition.sizes
    commonest = heaviest(sizes.astype(float), _BEHAVIORS_LISTED).tolist()
    fibers = [commonest[at] for at in by_value(list(map(shown.label, commonest)))]
    options = {shown.anchor_of(k): f"{shown.label(k)}  ({sizes[k]:,} ways)" for k in fibers}
    if earlier.partition is shown.partition:
        options.setdefault(recipe.anchor, shown.label(favored))
        return list(options.items())
    return [(-1, f"{earlier.label(favored)}, under the earlier map"), *options.items()]
