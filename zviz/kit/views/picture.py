"""Frames as web/charts/live.js reads them, and pictures that have no sliders."""

import json
import math
from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from zviz import work
from zviz.core.finite.split import Terms
from zviz.kit.page.bridge import mount
from zviz.kit.page.internals import plotly_address
from zviz.kit.page.messages import LivePayload
from zviz.kit.views.marks import Chart, Mark, compact
from zviz.kit.views.view import Frame, S, Slider

SWEEPS = work.Queue()  # they take turns, frame by frame


def show_frame(key: str, frame: Frame) -> None:
    mount("live", key, LivePayload(plotly=plotly_address(), sliders=[], frame=packed([frame])))


def on_request(key: str, label: str, make: Callable[[], Frame]) -> None:
    """Draw an expander that makes and shows its frame only when open, as charts load Plotly."""
    expander = st.expander(label, key=key, on_change="rerun")
    if expander.open:
        with expander:
            show_frame(key, make())


def packed(frames: Iterable[Frame], **beside: object) -> str:
    """Pack frames as JSON. They differ in little, so each distinct part of a chart is sent once."""
    pool: dict[str, int] = {}

    def pooled(marks: Iterable[Mark]) -> list[int]:
        return [pool.setdefault(mark.packed, len(pool)) for mark in marks]

    def chart(each: Chart) -> dict[str, Any]:
        axes = [vars(each.x), vars(each.y)]
        looks = {name: getattr(each, name) for name in ("title", "boxed", "square")}
        layout = {**looks, "axes": axes}
        return {
            "layout": pool.setdefault(compact(layout), len(pool)),
            "still": pooled(each.still),
            "moving": pooled(each.moving),
            "handle": each.handle and {**vars(each.handle), "marks": pooled(each.handle.marks)},
        }

    plain = [
        {
            "charts": list(map(chart, frame.charts)),
            "sentence": frame.sentence,
            "readouts": [{**vars(each), "value": spelled(each.value)} for each in frame.readouts],
            "terms": frame.terms and spelled_terms(frame.terms),
            "barEnd": frame.bar_end,
            **({"quoted": frame.quoted} if frame.quoted else {}),
        }
        for frame in frames
    ]
    head = compact({**beside, "frames": plain})
    return f'{head[:-1]},"pool":[{",".join(pool)}]}}'


def packed_sweep(slider: Slider, settings: S, key: str, draw: Callable[[S], Frame]) -> str:
    """Pack a frame for each of the slider's notches."""
    swept = slider.sweep(settings)
    texts = list(map(slider.written, swept))
    return packed(map(draw, swept), key=key, stops=slider.notches(settings), texts=texts)


def spelled(value: float | None) -> str | None:
    """A number as text at full precision, because JSON has no infinity. NaN becomes None."""
    return None if value is None or math.isnan(value) else json.dumps(float(value))


def spelled_terms(terms: Terms) -> dict[str, str | None]:
    return {name: spelled(getattr(terms, name)) for name in ("total", "selection", "realization")}
