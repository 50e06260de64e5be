"""Every view at the ends of every control and slider."""

import json
import math
import random
import re
from contextlib import suppress
from dataclasses import replace
from itertools import count, product

import numpy as np
import pytest

from tests.catalog import SETTINGS, VIEWS
from tests.wording import assert_well_worded
from zviz.kit.page import prose
from zviz.kit.page.controls import Button, Menu, Number, Popover, Toggle
from zviz.kit.views.colors import REALIZATION, SELECTION
from zviz.kit.views.marks import Area, Bars, Label
from zviz.kit.views.picture import packed
from zviz.kit.views.view import given
from zviz.topics.network import widths

each_view = pytest.mark.parametrize(("page", "key"), VIEWS)


def ends_of(control, settings):
    """Functions that each put the control at one of its ends."""
    if isinstance(control, Button):
        return [control.edit]
    kinds = {
        Number: lambda: control.ends(settings),
        Menu: lambda: control.names,
        Toggle: lambda: (False, True),
    }
    values = next((values() for kind, values in kinds.items() if isinstance(control, kind)), ())
    return [lambda now, value=value: control.applied(now, value) for value in values]


def controls_of(view, settings):
    for control in given(view.controls, settings):
        yield from control.controls if isinstance(control, Popover) else [control]


def at_ends(view, settings, pick):
    """Control after control, as one may bring up another. Returns the most ends that any had."""
    most = 1
    for number in count():
        controls = list(controls_of(view, settings))
        if number >= len(controls):
            return settings, most
        if ends := ends_of(controls[number], settings):
            most = max(most, len(ends))
            with suppress(ValueError):  # as for a Z below −KL: the settings stay
                settings = pick(ends)(settings)


def corners(view, start, mixed):
    """All controls at their first end, at their second, and so on; then in seeded mixtures."""
    for turn in range(at_ends(view, start, lambda ends: ends[0])[1]):
        yield at_ends(view, start, lambda ends, turn=turn: ends[turn % len(ends)])[0]
    for seed in range(mixed):
        yield at_ends(view, start, random.Random(seed).choice)[0]


def split_bars(frame):
    """The two lengths of each blue bar that has an orange one on its end, as far as they show."""
    for chart in frame.charts:
        bars = {m.color: m for m in (*chart.still, *chart.moving) if isinstance(m, Bars)}
        if bars.keys() >= {SELECTION, REALIZATION}:
            parts = bars[SELECTION], bars[REALIZATION]
            axis = chart.x if parts[0].lying else chart.y
            ends = [
                np.clip([m.base + 0 * np.ravel(m.y), m.base + np.ravel(m.y)], *axis.range)
                for m in parts
            ]
            assert ends[1][0] == pytest.approx(ends[0][1])
            yield from zip(*(high - low for low, high in ends), strict=True)


def assert_split_bars_fit_the_readouts(frame):
    """A chart may have a bar for each of several cases, and the readouts are those of one."""
    if not (bars := list(split_bars(frame))):
        return
    values = {each.name: each.value for each in frame.readouts}
    realization = values["symmetry" if "symmetry" in values else "realization"]
    if "total" in values:
        shares = [orange / (blue + orange) for blue, orange in bars]
        assert pytest.approx(realization / values["total"]) in shares
    else:
        assert pytest.approx(realization) in [orange for _, orange in bars]


def assert_drawable(frame):
    assert_split_bars_fit_the_readouts(frame)
    assert_well_worded(frame.sentence)
    texts = [frame.sentence, *(f"{each.label} {each.text}" for each in frame.readouts)]
    assert not re.search(r"\b(nan|inf|undefined|None)\b|−0\.000\b", " ".join(texts))
    assert frame.sentence
    assert frame.readouts
    assert frame.charts
    for bound in (each for each in frame.readouts if each.name.endswith("-bound")):
        assert bound.value <= float(bound.text) <= bound.value + 0.001
        assert ("vacuous" in bound.label) == (float(bound.text) >= 1)
    for chart in frame.charts:
        for axis in (chart.x, chart.y):
            if chart.moving or axis.range:
                assert (0 if axis.log else -math.inf) < axis.range[0] < axis.range[1] < math.inf
        for mark in (*chart.still, *chart.moving):
            assert np.size(mark.x) == np.size(mark.y)
    assert len(json.loads(packed([frame]))["frames"]) == 1


@each_view
def test_at_the_ends_of_every_control(page, key, monkeypatch):
    monkeypatch.setattr(widths, "SWEPT_WIDTHS", (2, 64))  # the ends of a sweep
    view, start = VIEWS[page, key], SETTINGS[page](view=key)
    for settings in corners(view, start, mixed=0 if page == "network" else 3):
        sliders, extremes = given(view.sliders, settings), []
        for end in ("low", "high"):
            # A link may hold a value beyond the last notch.
            notches = [each.notches(settings)[0 if end == "low" else -1] for each in sliders]
            pairs = zip(sliders, notches, strict=True)
            values = {s.field: settings.declared(s.field).get(end, notch) for s, notch in pairs}
            extremes.append(replace(settings, **values))
        for now in {settings, *extremes}:
            assert_drawable(view.frame(now))
            assert all(slider.written(now) for slider in sliders)
            words = given(view.lead, now) + prose.markup(given(view.notes, now))
            assert not re.search(r"\b(nan|undefined|None)\b|−0\.000\b", words)
            assert_well_worded(re.sub("<[^>]*>", " ", prose.markup(given(view.notes, now))))
            assert_well_worded(given(view.lead, now))
        if view.more:
            assert packed([view.more[1](settings)])


@each_view
def test_a_slider_changes_nothing_that_plotly_draws(page, key):
    view, settings = VIEWS[page, key], SETTINGS[page](view=key)
    for slider in given(view.sliders, settings):
        frames = list(map(view.frame, slider.sweep(settings)))
        sent = json.loads(packed(frames))
        for frame in frames:
            assert_split_bars_fit_the_readouts(frame)
        stills = {
            str([(c["layout"], c["still"]) for c in each["charts"]]) for each in sent["frames"]
        }
        moving = ([mark for chart in each.charts for mark in chart.moving] for each in frames)
        legends = {str([(mark.name, mark.color) for mark in each if mark.name]) for each in moving}
        zooms = 2 if key == "gradient" else 1  # to keep its dot in sight at a slider's ends
        assert (len(stills) <= zooms, len(legends)) == (True, 1)
        assert len({str(each) for each in sent["frames"]}) == len(frames)


@pytest.mark.parametrize("name", ["sum", "product", "radius"])
def test_the_gradients_dot_and_arrows_stay_on_the_plane(name):
    ends = product((-3, 1.3, 3), (-3, 1.2, 3), (-1, 0, 1), (-1.2, 0, 1.2))
    for a, b, along, across in ends:
        settings = SETTINGS["continuous"](map=name, a=a, b=b, along=along, across=across)
        plane = VIEWS["continuous", "gradient"].frame(settings).charts[0]
        _, *marks = plane.moving  # the first is the fiber, which runs on
        assert max(np.abs([mark.x, mark.y]).max() for mark in marks) < plane.x.range[1]


@pytest.mark.parametrize("key", ["calculator", "certificate"])
def test_each_bands_name_lies_on_that_band(key):
    view = VIEWS["bounds", key]
    for settings in corners(view, SETTINGS["bounds"](view=key), mixed=4):
        marks = view.frame(settings).charts[0].moving
        bands, names = ([m for m in marks if isinstance(m, kind)] for kind in (Area, Label))
        assert bands
        for band, label in zip(bands, names, strict=True):
            assert min(band.y) <= label.y <= max(band.y)


def test_a_networks_bar_is_in_proportion_however_large_its_first_kl():
    view, settings = VIEWS["network", "training"], SETTINGS["network"](data="cancer", width=64)
    frames = list(map(view.frame, view.sliders[0].sweep(settings)))
    for frame in frames:
        ((blue, orange),) = split_bars(frame)
        said = int(re.match(r"At least (\d+)%", frame.sentence)[1])
        assert int(100 * orange / (blue + orange)) == said
        assert_drawable(frame)
    assert frames[0].sentence.startswith("At least 8%")
    assert "confidence. That guarantees no more" in frames[0].sentence
