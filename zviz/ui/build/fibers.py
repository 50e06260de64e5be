"""Looking inside one fiber, and at the sizes of all."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from zviz.charts.spaces import fiber_sizes_chart
from zviz.core.overview import heaviest
from zviz.core.spaces import BooleanSpace
from zviz.core.split import Fiber
from zviz.generated import FiniteSpace
from zviz.settings.build import BuildSettings
from zviz.text import divergence, probability
from zviz.ui import controls, live, prose
from zviz.ui.state import Page

_LISTED = 300


def fibers_panel(page: Page[BuildSettings], space: FiniteSpace) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        _inspector(page, space)
    with right:
        live.show(page, "sizes", _sizes_frame(space))


def _inspector(page: Page[BuildSettings], space: FiniteSpace) -> None:
    settings, split = page.settings, space.split
    firsts = split.partition.firsts
    number = int(split.partition.fiber_of[settings.inspected % len(space)])
    listed = dict.fromkeys([*heaviest(split.p.masses + split.q.masses, _LISTED).tolist(), number])
    fiber = Fiber(split, number)

    def favor(old: BuildSettings) -> BuildSettings:
        return replace(old, recipe=old.recipe and old.recipe.favoring(number))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.menu(
            "build-inspected",
            "Fiber",
            {int(firsts[each]): space.label(each) for each in listed},
            int(firsts[number]),
            lambda member: page.update(inspected=member),
        )
        if settings.recipe and not settings.has_sliders:
            st.button("Make Q favor it", on_click=lambda: page.change(favor))
    count = len(fiber.members)
    prose.paragraph(
        f"{count:,} configuration{'s share' if count > 1 else ' has'} this behavior. It holds "
        f"{probability(fiber.prior_mass)} of P and {probability(fiber.posterior_mass)} of Q, and "
        f"the KL inside it is {divergence(fiber.within_kl, settings.unit)}."
    )
    prior, posterior = np.asarray(space.prior), np.asarray(space.posterior)
    members = fiber.members[heaviest(posterior[fiber.members], _LISTED)]
    table: dict[str, object] = {"Configuration": list(map(space.name, members.tolist()))}
    if settings.recipe:
        model = settings.recipe.grouped(settings.recipe.map).space
        table = {", ".join(model.parameter_names): table["Configuration"]}
        if isinstance(model, BooleanSpace):
            _shared_function(model, fiber)
    for name, masses in (("P", prior), ("Q", posterior)):
        table[name] = list(map(probability, masses[members]))
    height = 38 + 35 * min(count, 6)
    st.dataframe(pd.DataFrame(table), hide_index=True, height=height, alt="Members of the fiber")
    if count > _LISTED:
        prose.aside(f"These are the {_LISTED} heaviest. Export has them all.")


def _shared_function(model: BooleanSpace, fiber: Fiber) -> None:
    answers = model.shared_outputs(fiber.members)
    cells = [
        f"{''.join(map(str, point))}\xa0→\xa0{'?' if answer is None else int(answer)}"
        for point, answer in zip(model.inputs, answers, strict=True)
    ]
    text = "On every input, all of them give the same answer."
    if None in answers:
        text = (
            "They disagree where a ? stands. So a bound that charges only for selection does not "
            "cover Q under this map. It covers Q★, with Q★'s own empirical risk."
        )
    prose.notes([prose.Note("The function that they share", text, (" \xa0 \xa0 ".join(cells),))])


def _sizes_frame(space: FiniteSpace) -> live.Frame:
    sizes = space.split.partition.sizes
    order = np.argsort(-sizes, kind="stable")
    ranks = np.arange(len(order))
    if len(order) > _LISTED:
        ranks = np.unique(np.geomspace(1, len(order), _LISTED).round().astype(int)) - 1
    labels = list(map(space.label, order[ranks].tolist()))
    largest, smallest = sizes.max(), sizes.min()
    sentence = (
        "These fibers are all of one size, so here a uniform prior is uniform over behaviors."
    )
    if largest > smallest:
        sentence = (
            "A uniform prior over configurations is not uniform over behaviors: the largest "
            f"fiber ({labels[0]}) has {largest:,} members, and the smallest ({labels[-1]}) "
            f"has {smallest:,}."
        )
    chart = fiber_sizes_chart(ranks + 1, sizes[order[ranks]], labels, even=len(space) / len(order))
    return live.Frame([chart], sentence)
