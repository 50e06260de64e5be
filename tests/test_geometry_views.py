"""Whatever a link holds, the Symmetry and Continuous pages can draw it."""

import dataclasses
import random

import pytest
from plotly.graph_objects import Figure

from zviz.settings.continuous import ContinuousSettings
from zviz.settings.symmetry import SymmetrySettings
from zviz.ui import live
from zviz.ui.continuous import flatness, gradient, move, volume
from zviz.ui.state import Page
from zviz.ui.symmetry import count, overlap, shuffle, spread


def at_the_limits(kind, seed):
    """Each field at one of its ends, at 0 or at its default."""
    rng = random.Random(seed)

    def extreme(field):
        if "options" in field.metadata:
            return rng.choice(field.metadata["options"])
        low, high = field.metadata["low"], field.metadata["high"]
        return rng.choice([low, high, field.default, max(low, 0)])

    return kind(**{field.name: extreme(field) for field in dataclasses.fields(kind)})


def assert_drawable(frame):
    for text in (frame.sentence, *(readout.text for readout in frame.readouts)):
        assert not any(fault in text for fault in ("nan", "undefined", "∞", "−0.000"))
    for figure in frame.figures:
        # A color scale is the one place where Plotly's checks refuse a CSS variable.
        traces = [
            {**trace, "colorscale": None} if "z" in trace else trace for trace in figure["data"]
        ]
        Figure({**figure, "data": traces})


@pytest.mark.parametrize("seed", range(10))
def test_the_continuous_views(seed):
    settings = at_the_limits(ContinuousSettings, seed)
    for view in (move, gradient, flatness):
        assert_drawable(view.frame(settings))
    assert_drawable(volume.frame(dataclasses.replace(settings, map="radius")))


@pytest.mark.parametrize("name", ["product", "radius"])
def test_the_origin_has_no_tangent_but_can_be_shown(name):
    settings = ContinuousSettings(map=name, a=0, b=0)
    assert "no single tangent" in gradient.frame(settings).sentence
    assert_drawable(move.frame(settings))


@pytest.mark.parametrize("view", [shuffle, count, spread, overlap])
@pytest.mark.parametrize("seed", range(3))
def test_the_symmetry_views(view, seed, monkeypatch):
    page, shown = Page("symmetry", SymmetrySettings), []
    page.settings = at_the_limits(SymmetrySettings, seed)
    monkeypatch.setattr(live, "show", lambda page, key, sweeps: shown.extend(sweeps))
    view.show(page)
    assert shown
    for sweep in shown:
        assert_drawable(sweep.frames[sweep.values.index(getattr(page.settings, sweep.field))])


def test_counting_copies_calls_a_vacuous_certificate_that(monkeypatch):
    page, shown = Page("symmetry", SymmetrySettings), []
    page.settings = SymmetrySettings(n=10, selection=0)
    monkeypatch.setattr(live, "show", lambda page, key, sweeps: shown.extend(sweeps))
    count.show(page)
    widest = shown[0].frames[-1]
    assert "falls from 1.000 (vacuous) to 0." in widest.sentence
    assert [each.name for each in widest.readouts if "vacuous" in each.label] == ["classical-bound"]


def test_the_striped_gap_is_named_as_the_kl():
    traces = volume.frame(ContinuousSettings(map="radius")).figures[-1]["data"]
    assert [trace["name"] for trace in traces if "fill" in trace] == ["KL"]
