"""Puts a view on the page: the plane on the left, and the sliders and numbers beside it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import streamlit as st

from zviz.settings.continuous import ContinuousSettings
from zviz.text import fixed, significant
from zviz.ui import live
from zviz.ui.state import Page

Draw = Callable[[ContinuousSettings], live.Frame]

_STYLE = Path(__file__).with_name("stage.css").read_text(encoding="utf-8")
_UNMOVED = {"along": 0, "across": 0}  # so that a placed Q lands under the pointer
_SWEPT = "continuous-swept"


@dataclass(frozen=True)
class Slider:
    field: str
    label: str
    count: int
    text: Callable[[ContinuousSettings], str]

    @property
    def grid(self) -> list[float]:
        limits = ContinuousSettings.declared(self.field)
        return [round(float(v), 9) for v in np.linspace(limits["low"], limits["high"], self.count)]

    def sweep(self, settings: ContinuousSettings, draw: Draw) -> live.Sweep:
        values = live.stops(self.grid, getattr(settings, self.field))
        stops = [replace(settings, **{self.field: value}) for value in values]
        texts, frames = list(map(self.text, stops)), list(map(draw, stops))
        return live.Sweep(self.field, self.label, values, texts, frames)


def _slide_text(settings: ContinuousSettings) -> str:
    return {
        "sum": significant(settings.slide, 4),
        "product": f"c = {significant(math.exp(settings.slide), 4)}",
        "radius": f"{significant(math.degrees(settings.slide), 4)}°",
    }[settings.map]


ALONG = Slider("along", "Along the fibers", 25, _slide_text)
ACROSS = Slider("across", "Across the fibers", 25, lambda settings: significant(settings.across))
CHOSEN = Slider("fiber", "Chosen fiber", 17, lambda settings: fixed(settings.chosen_behavior, 2))


def show(
    page: Page[ContinuousSettings],
    settings: ContinuousSettings,
    sliders: Sequence[Slider],
    draw: Draw,
    *,
    axis: float | None = None,
    placing: bool = True,
    waiting: Sequence[Slider] = (),
) -> None:
    """For the `waiting` sliders, which are dimmed, the present frame stands in for the others."""

    def stand_in(stop: ContinuousSettings) -> live.Frame:
        frame = draw(settings)
        return frame if stop == settings else replace(frame, sentence="Let go to update.")

    sweeps = [each.sweep(settings, stand_in if each in waiting else draw) for each in sliders]
    dimmed = " ".join(str(sliders.index(each) + 1) for each in waiting)
    with st.container(key="unseen-stage-style"):
        st.html(f"<style>{_STYLE}</style>")
    with st.container(key="stage"):
        click = ("a", "b") if placing else None
        live.show(page, settings.view, sweeps, axis=axis, click=click, with_click=_UNMOVED)
        with st.container(key="unseen-stage-waiting"):
            st.html(f'<span data-waiting="{dimmed}"></span>')


def unswept(settings: ContinuousSettings, sliders: Sequence[Slider]) -> list[Slider]:
    """The sliders whose frames are not ready. Moving one slider keeps its own."""
    swept = st.session_state.get(_SWEPT)
    if swept is None:
        return list(sliders)
    return [
        slider
        for slider in sliders
        if replace(swept, **{slider.field: getattr(settings, slider.field)}) != settings
    ]


def sweep_and_rerun(settings: ContinuousSettings, sliders: Sequence[Slider], draw: Draw) -> None:
    """Fill `draw`'s cache after the new point has left for the browser, then send the sweeps."""
    checkpoint = st.empty()

    def interruptibly(stop: ContinuousSettings) -> live.Frame:
        checkpoint.empty()  # Streamlit drops a run for a newer change only when it draws
        return draw(stop)

    for slider in sliders:
        slider.sweep(settings, interruptibly)
    st.session_state[_SWEPT] = settings
    st.rerun()
