"""The grid of two parameters, colored by fiber, with Q's mass on it."""

from dataclasses import replace
from functools import cache

import numpy as np

from zviz.core.checks import Indices
from zviz.core.finite.overview import heaviest
from zviz.core.finite.spaces import Space
from zviz.core.finite.tiling import Tiling, borders
from zviz.core.rules.naming import written
from zviz.fields import whole
from zviz.kit.page.topic import Page
from zviz.kit.views.colors import FAINT, INK, MUTED, PANEL, SELECTION, TINTS
from zviz.kit.views.marks import Axis, Chart, Dots, Label, Line, Mark, Shading
from zviz.kit.views.picture import show_frame
from zviz.kit.views.view import Frame
from zviz.space.generated import FiniteSpace
from zviz.text import quoted
from zviz.topics.build.settings import BuildSettings

_TICKS = 13
_LABELLED_TILES = 10  # across
_PIXELS = 200  # about the height that a chart has for its tiles


def parameter_map(page: Page[BuildSettings], model: Space, space: FiniteSpace) -> None:
    tiling = Tiling.of(model.configurations)

    def picked(settings: BuildSettings, x: object, y: object) -> BuildSettings:
        rows, columns = tiling.members.shape
        tile = whole(y, "The row", 0, rows - 1), whole(x, "The column", 0, columns - 1)
        return replace(settings, inspected=int(tiling.members[tile]))

    frame = map_frame(tiling, model, space, page.settings.inspected % len(space))
    show_frame("map", frame, lambda x, y: page.change(lambda now: picked(now, x, y)))


def map_frame(tiling: Tiling, model: Space, space: FiniteSpace, inspected: int) -> Frame:
    fiber_of, label = space.split.partition.fiber_of, cache(space.label)
    fibers, members = fiber_of[tiling.members], tiling.members.ravel().tolist()
    names = list(map(label, fibers.ravel().tolist()))
    colored = _colored(space, np.unique(fibers), int(fiber_of[inspected]))
    up, across = np.indices(fibers.shape).reshape(2, -1)
    still: list[Mark] = [
        Shading(
            np.arange(fibers.shape[1]),
            np.arange(fibers.shape[0]),
            z=np.where(np.isin(fibers, colored), fibers % len(TINTS), len(TINTS)),
            palette=(*TINTS, PANEL),
            hover=[f"{model.name(each)} → {k}" for each, k in zip(members, names, strict=True)],
        ),
        Line(*borders(fibers), SELECTION, width=1.25),
    ]
    masses = tiling.add_up(np.asarray(space.posterior)).ravel()
    tile_pixels = min(40, _PIXELS / max(fibers.shape))
    sizes = max(4, 0.6 * tile_pixels) * np.sqrt(masses / masses.max())
    x, y = borders(np.pad(fibers == fiber_of[inspected], 1))
    moving: list[Mark] = [
        Line(x - 1, y - 1, INK, "the chosen fiber", width=min(3, tile_pixels / 6)),
        Dots(across, up, INK, sizes=sizes, opacity=0.75),
        Dots([], [], INK, "Q's mass", opacity=0.75),
    ]
    if max(fibers.shape) <= _LABELLED_TILES and max(map(len, names)) <= 3:
        spots = zip(across - 0.46, up + 0.22, names, strict=True)
        moving += [Label(x, y, MUTED, text=name, side="left") for x, y, name in spots]
    keys = [(TINTS[fiber % len(TINTS)], label(fiber)) for fiber in colored]
    others = np.unique(fibers).size - len(colored)
    if others > 0:
        keys.append((PANEL, f"{others:,} other{'s' if others > 1 else ''}"))
    still += [Dots(np.nan, np.nan, color, name, "square", 14, edge=FAINT) for color, name in keys]
    axes = (
        _axis(name, model.configurations[line, column].tolist())
        for column, (name, line) in enumerate(
            zip(model.parameter_names, (tiling.members[0], tiling.members[:, 0]), strict=True)
        )
    )
    tile = "Each tile is a configuration, in its fiber's color"
    if tiling.in_blocks:
        tile = "Each tile is a block of configurations, in the color of its middle one's fiber"
    name = quoted(label(int(fiber_of[inspected])))
    outlined = f" {name} is outlined." if (fibers == fiber_of[inspected]).any() else ""
    gray = " Fibers that have no color of their own are gray." if others else ""
    sentence = f"{tile}, and a dot's area is Q's mass.{gray}{outlined} Click to pick a fiber."
    chart = Chart("The behavior map", next(axes), next(axes), still, moving, clickable=True)
    return Frame([chart], sentence)


def _colored(space: FiniteSpace, drawn: Indices, chosen: int) -> list[int]:
    """The fibers to color. Of those that share a tint, the chosen or else the heaviest gets it."""
    weights = np.maximum(space.split.p.masses, space.split.q.masses)[drawn] + 2 * (drawn == chosen)
    lightest_first = drawn[heaviest(weights, drawn.size)[::-1]].tolist()
    return sorted({fiber % len(TINTS): fiber for fiber in lightest_first}.values())


def _axis(name: str, values: list[float]) -> Axis:
    step = -(-len(values) // _TICKS)
    ticks = {float(at): written(values[at], 4) for at in range(0, len(values), step)}
    return Axis(name, (-0.5, len(values) - 0.5), ticks=ticks, grid=False)
