"""Move Q along the fibers and across them, and watch the split."""

from dataclasses import replace
from functools import lru_cache

from zviz.charts.continuous import behavior_chart, conditional_chart
from zviz.core.landscape import risk
from zviz.settings.continuous import ContinuousSettings
from zviz.text import fixed
from zviz.ui import live, prose
from zviz.ui.continuous import backdrop, scene, stage
from zviz.ui.state import Page
from zviz.ui.wording import change, number_readout

SLIDERS = (stage.ALONG, stage.ACROSS, stage.CHOSEN)

_SLIDING = {
    "sum": "Shifting Q along the lines",
    "product": "Pushing Q through (c·a, b/c), as when a ReLU unit is rescaled,",
    "radius": "Rotating Q",
}
_NOTES = (
    prose.Note(
        "Which behavior?",
        "Add up each fiber's mass, and P and Q become distributions over behaviors. Their KL is "
        "behavior selection. The risk, the mean of the loss (behavior − 1)², needs nothing else.",
        tone="selection",
    ),
    prose.Note(
        "Where on the fiber?",
        "On one fiber, Q and P are each a distribution over ways to realize one behavior. Their "
        "KL, averaged over the fibers that Q uses, is realization.",
        tone="realization",
    ),
    prose.Note(
        "Reading the plane",
        "The prior P is a standard normal. Q★ takes Q's behaviors and spreads each over its fiber "
        "as P does. Each is drawn where its density passes 61% and 14% of its peak.",
    ),
)


def show(page: Page[ContinuousSettings]) -> None:
    settings = page.settings
    waiting = stage.unswept(settings, SLIDERS)
    stage.show(page, settings, SLIDERS, frame, axis=scene.windows(settings).bar, waiting=waiting)
    prose.notes(_NOTES)


def finish(page: Page[ContinuousSettings]) -> None:
    """Call last on the page: it computes what `show` left out, and reruns."""
    if page.settings.view == "move" and stage.unswept(page.settings, SLIDERS):
        stage.sweep_and_rerun(page.settings, SLIDERS, frame)


@lru_cache(maxsize=256)
def frame(settings: ContinuousSettings) -> live.Frame:
    name, windows = settings.map, scene.windows(settings)
    on_fiber, expected_loss = (
        scene.on_chosen_fiber(settings),
        risk(settings.fibers, settings.posterior),
    )
    densities = scene.level(settings).density, scene.prior_behaviors(name)
    chosen, formula = settings.chosen_behavior, backdrop.FORMULAS[name]
    figures = [
        scene.plane_figure(settings),
        behavior_chart(*densities, chosen, formula, windows.behavior),
        conditional_chart(on_fiber, name, windows.conditional),
    ]
    within = f"KL on the chosen fiber, {formula} = {fixed(chosen, 2)}:"
    readouts = [
        number_readout("risk", "risk of Q:", expected_loss),
        number_readout("within-fiber", within, on_fiber.kl, "realization"),
    ]
    return live.Frame(figures, sentence(settings), readouts, scene.terms(settings))


def sentence(settings: ContinuousSettings) -> str:
    """Q is placed, then moved across the fibers, then along them. Each move gets its own part."""
    stages = replace(settings, along=0, across=0), replace(settings, along=0), settings
    placed, crossed, now = map(scene.terms, stages)
    selection, realization = fixed(now.selection), fixed(now.realization)
    slid = change(crossed.realization, now.realization)
    if settings.across:
        risks = (risk(settings.fibers, each.posterior) for each in stages[:2])
        crossing = (
            f"the risk {change(*risks)}, selection {change(placed.selection, now.selection)} and "
            f"realization {change(placed.realization, crossed.realization)}."
        )
        if settings.along:
            return (
                f"Across the fibers, {crossing} The slide along them changes no behavior, and "
                f"realization {slid}."
            )
        return f"Crossing the fibers can change what the model does. Here {crossing}"
    if settings.along:
        held = (
            f"{_SLIDING[settings.map]} changes no behavior: the risk holds, and selection stays "
            f"{selection}."
        )
        if settings.map == "radius":
            return f"{held} Realization stays {realization} too, as the prior has this symmetry."
        return f"{held} Realization {slid}."
    return (
        f"The posterior Q pays {selection} nats for its behaviors and {realization} for its place "
        "on the fibers. Q★ spreads as the prior P does, and pays only the first."
    )
