"""The controls beside a view's picture."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from zviz.settings.bounds import MAX_NATS, MAX_SEED, BoundsSettings
from zviz.ui import controls, prose
from zviz.ui.state import Page
from zviz.ui.wording import percent

BoundsPage = Page[BoundsSettings]

LEARNER_NAMES = {"point": "One best fit", "blur": "A blur around it", "gibbs": "Gibbs posterior"}
_TARGET_NAMES = {
    "first": "the first input",
    "majority": "the majority",
    "and": "AND",
    "or": "OR",
    "parity": "parity",
}


@contextmanager
def beside_picture(page: BoundsPage) -> Iterator[None]:
    """The block draws the picture. The view's controls go to its right, or above on a phone."""
    picture, side = st.container(key="beside").columns([15, 4], gap="medium")
    with picture:
        yield
    with side, st.container(gap="xsmall"):
        _CONTROLS[page.settings.view](page)


def new_sample_button(page: BoundsPage) -> None:
    def next_seed() -> None:
        page.update(seed=(page.settings.seed + 1) % (MAX_SEED + 1))

    st.button("New sample", on_click=next_seed)


def _certificate(page: BoundsPage) -> None:
    _problem(page)
    _learner(page)
    _delta(page)
    _square_root(page)


def _coverage(page: BoundsPage) -> None:
    _problem(page)
    _learner(page)
    _size(page, "n")


def _cheats(page: BoundsPage) -> None:
    cheats = {"map": "Lump into one fiber", "prior": "Pick the prior last"}
    controls.select(page, "cheat", "Cheat", cheats)
    controls.select(
        page,
        "classifiers",
        "Classifiers",
        {"coins": "Coin flips", "perceptrons": "Perceptrons"},
        # Each kind opens on a sample size at which the cheat fails.
        on_change=lambda kind: page.update(
            classifiers=kind, cheat_n=100 if kind == "coins" else 10
        ),
    )
    if page.settings.classifiers == "coins":
        _size(page, "cheat_n")
    else:
        controls.number(page, "cheat_noise", "Share of labels flipped", step=0.05)
    _delta(page)


def _merge(page: BoundsPage) -> None:
    _problem(page)
    _learner(page)
    _size(page, "merge_n")
    _delta(page)


def _best(page: BoundsPage) -> None:
    _problem(page)
    _size(page, "n")
    _delta(page)


def _calculator(page: BoundsPage) -> None:
    settings, finite = page.settings, page.settings.realization is not None
    controls.number(page, "risk", "Empirical risk", step=0.01)
    controls.number_box(
        page,
        "total",
        "KL(Q‖P), nats",
        settings.total if finite else None,
        (0, MAX_NATS),
        lambda total: page.change(lambda old: old.with_total(total)),
        step=0.1,
        digits=6,
        placeholder="∞",
    )
    controls.number_box(
        page,
        "z",
        "Z, nats",
        None if settings.realization is None else 0.0 - settings.realization,
        (-MAX_NATS, 0),
        lambda z: page.change(lambda old: old.with_z(z)),
        step=0.1,
        digits=6,
        placeholder="−∞",
    )
    _size(page, "n")
    _delta(page)
    _square_root(page)


def _problem(page: BoundsPage) -> None:
    settings, models = page.settings, page.settings.problem.models
    prose.aside(
        f"{len(models.space):,} perceptrons with {len(models.tables):,} behaviors learn "
        f"{_TARGET_NAMES[settings.target]} of {settings.inputs} bits, with "
        f"{percent(settings.noise)} of labels flipped."
    )
    with st.popover("Change the problem", width="stretch"):
        controls.select(page, "target", "Target function", _TARGET_NAMES)
        controls.number(page, "noise", "Share of labels flipped", step=0.05)
        controls.number(page, "inputs", "Bits in an input")
        controls.number(page, "max_weight", "Largest weight")
        controls.number(page, "seed", "Seed of the sample")


def _learner(page: BoundsPage) -> None:
    controls.select(page, "learner", "Learner", LEARNER_NAMES)
    if page.settings.learner == "blur":
        controls.number(page, "blur", "Blur's width, in weights", step=0.1)
    if page.settings.learner == "gibbs":
        controls.number(page, "inverse_temperature", "Weight on the fit, λ", step=10.0)


def _size(page: BoundsPage, field: str) -> None:
    controls.number(page, field, "Examples, n", step=10)


def _delta(page: BoundsPage) -> None:
    controls.number(page, "delta", "Chance of a miss, δ", step=0.01)


def _square_root(page: BoundsPage) -> None:
    controls.toggle(page, "square_root", "Square-root form")


_CONTROLS = {
    "certificate": _certificate,
    "coverage": _coverage,
    "break": _cheats,
    "merge": _merge,
    "best": _best,
    "calculator": _calculator,
}
