"""Charts, headline numbers and a sentence, which can follow sliders while they move.

Python computes a frame for each stop of each slider. The browser scrubs through them, and sends
the value back on release.
"""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import streamlit as st

from zviz.charts.style import Figure
from zviz.core.split import Terms
from zviz.ui.components import editing, mount
from zviz.ui.state import Page

_DRAWN_DIGITS = 6


@dataclass(frozen=True)
class Readout:
    name: str  # for data-readout, which programs rely on
    label: str
    text: str
    value: float | None
    tone: str = "plain"  # or "selection", "realization" or "danger"


@dataclass(frozen=True)
class Frame:
    figures: Sequence[Figure]
    sentence: str
    readouts: Sequence[Readout] = ()
    terms: Terms | None = None  # shown as the equation and the bar


@dataclass(frozen=True)
class Sweep:
    """A slider for the setting `field`. Its `values` must hold the current one: see `stops`."""

    field: str
    label: str
    values: Sequence[float]
    texts: Sequence[str]
    frames: Sequence[Frame]


def stops(grid: Iterable[float], current: float) -> list[Any]:
    """The grid and the current value, in order. A link may hold any value in range."""
    kind = type(current)
    return sorted({current, *(kind(f"{v:.12g}") if kind is float else kind(v) for v in grid)})


def show(
    page: Page[Any],
    key: str,
    content: Frame | Sequence[Sweep],
    *,
    unit: str = "nats",
    axis: float | None = None,
    click: tuple[str, str] | None = None,
    with_click: Mapping[str, float] | None = None,
) -> None:
    """Show one frame, or sweeps with their sliders.

    `axis` is where the bar ends, in nats; by default just past the largest total. `click` names
    two settings that a click on the first figure sets to its x and y, and `with_click` gives others
    that it sets too.
    """
    pool = _Pool()
    sweeps = [] if isinstance(content, Frame) else list(content)
    positions = [list(each.values).index(getattr(page.settings, each.field)) for each in sweeps]
    frame = content if isinstance(content, Frame) else sweeps[0].frames[positions[0]]
    frames = [frame, *(each for sweep in sweeps for each in sweep.frames)]
    totals = [each.terms.total for each in frames if each.terms]
    payload = {
        "frame": pool.frame(frame),
        "sweeps": [
            {**vars(sweep), "frames": [pool.frame(each) for each in sweep.frames], "stop": stop}
            for sweep, stop in zip(sweeps, positions, strict=True)
        ],
        "pool": pool.values,
        "unit": unit,
        "axis": axis or math.floor(max(filter(math.isfinite, totals), default=0)) + 1,
        "click": click and [{"field": field, **_limits(page, field)} for field in click],
        "withClick": with_click,
    }
    mount("live", f"{page.name}-{key}", payload, editing(page))
    if any(each.figures for each in frames):
        # Makes Streamlit fetch its copy of Plotly, which web/plot.js then draws with.
        with st.container(key=f"unseen-plotly-{key}"):
            st.plotly_chart(_BLANK, theme=None, key=f"plotly-{key}")


_BLANK = {"data": [{"type": "scatter"}], "layout": {"template": {"layout": {}}}}


def spelled(value: float | None) -> str | None:
    """Full precision as text, because JSON has no infinity."""
    return None if value is None or math.isnan(value) else json.dumps(float(value))


def spelled_terms(terms: Terms) -> dict[str, str | None]:
    return {name: spelled(getattr(terms, name)) for name in ("total", "selection", "realization")}


def _limits(page: Page[Any], field: str) -> dict[str, float]:
    return {end: page.settings.declared(field)[end] for end in ("low", "high")}


class _Pool:
    """Frames differ in little, so each distinct part of a figure is sent once."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._by_text: dict[str, int] = {}
        self._by_identity: dict[int, int] = {}

    def frame(self, frame: Frame) -> dict[str, Any]:
        return {
            "figures": [
                {
                    "data": list(map(self._parts, each["data"])),
                    "layout": self._parts(each["layout"]),
                }
                for each in frame.figures
            ],
            "sentence": frame.sentence,
            "readouts": [{**asdict(each), "value": spelled(each.value)} for each in frame.readouts],
            "terms": frame.terms and spelled_terms(frame.terms),
        }

    def _parts(self, parts: dict[str, Any]) -> dict[str, int]:
        return {name: self._index(value) for name, value in parts.items()}

    def _index(self, value: Any) -> int:
        if id(value) not in self._by_identity:
            plain = _plain(value)
            index = self._by_text.setdefault(json.dumps(plain), len(self.values))
            if index == len(self.values):
                self.values.append(plain)
            self._by_identity[id(value)] = index
        return self._by_identity[id(value)]


def _plain(value: Any) -> Any:
    """JSON's own types. What is not finite becomes a gap in the chart."""
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        finite = np.isfinite(value)
        drawable = np.where(finite & (np.abs(value) > 1e-290), value, 0.0).astype(float)
        exponents = np.floor(np.log10(np.where(drawable == 0, 1, np.abs(drawable))))
        scale = 10.0 ** np.maximum(0, _DRAWN_DIGITS - 1 - exponents)
        rounded = np.round(drawable * scale) / scale
        if not finite.all():
            rounded = rounded.astype(object)
            rounded[~finite] = None
        return rounded.tolist()
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, list | tuple | range):
        return [_plain(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
