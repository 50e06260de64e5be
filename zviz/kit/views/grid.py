"""The joint states of a few of a view's controls, packed so that a scene needs no Python."""

import hashlib
import math
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Generic

from zviz import work
from zviz.kit.page.controls import Button
from zviz.kit.page.messages import GridAxis, GridPayload, Shows
from zviz.kit.views.picture import SWEEPS, packed, spelled
from zviz.kit.views.view import Frame, Readout, S, View, given
from zviz.text import divergence, equals_sign, precisely

MOST_STATES = 400
MOST_BYTES = 2_000_000  # for more than one slider, if no two frames shared a mark
BAR = "bar"  # the picture of a frame's terms

_PRESSES = 5  # the states of a button, after which it starts again
_TERMS = {"total": "KL(Q‖P)", "selection": "behavior selection", "realization": "realization"}


def buttons_of(view: View[S], settings: S) -> dict[str, Button]:
    controls = given(view.controls, settings)
    return {each.key: each for each in controls if isinstance(each, Button) and each.key}


def readouts_of(frame: Frame) -> dict[str, Readout]:
    """A frame's readouts by name, with one for each of its terms."""
    values = {name: getattr(frame.terms, name) for name in _TERMS} if frame.terms else {}
    terms = [Readout(k, _TERMS[k], divergence(v, "nats"), v, k) for k, v in values.items()]
    return {each.name: each for each in (*terms, *frame.readouts)}


def quotable_of(view: View[S], settings: S, frame: Frame) -> dict[str, tuple[str, float | None]]:
    """The numbers that a step's words can use, each as a text and a value."""
    sliders, readouts = given(view.sliders, settings), readouts_of(frame)
    summed = [readouts[name] for name in (_TERMS if frame.terms else frame.adds_up)]
    return {
        "rounding": (_sign_under(summed), None),
        **{each.field: (each.written(settings), getattr(settings, each.field)) for each in sliders},
        **{name: (precisely(value), value) for name, value in view.quotable(settings).items()},
        **{name: (each.text, each.value) for name, each in readouts.items()},
    }


def _sign_under(summed: Sequence[Readout]) -> str:
    """≈ where the rounded parts miss the first number, ≠ where the exact ones do, or a blank."""
    if not summed or equals_sign(*(each.text for each in summed)) == "=":
        return "\xa0"
    whole, *parts = (each.value or 0 for each in summed)
    return "≈" if math.isclose(whole, sum(parts), abs_tol=1e-5) else "≠"


def coarser(
    notches: Mapping[str, Sequence[float]], at: Mapping[str, float], most: float
) -> dict[str, list[float]]:
    """Drop notches until they have no more than `most` combinations, from the longest slider first.

    Each slider keeps its ends, and the value that it is `at`.
    """
    kept, strides = {name: [*each] for name, each in notches.items()}, dict.fromkeys(notches, 1)
    while math.prod(map(len, kept.values())) > most:
        name = max(kept, key=lambda each: len(kept[each]))
        if len(kept[name]) <= 3:
            break
        strides[name] += 1
        values, stride = notches[name], strides[name]
        kept[name] = sorted(
            {values[0], *values[values.index(at[name]) % stride :: stride], values[-1]}
        )
    return kept


@dataclass(frozen=True)
class JointStates(Generic[S]):
    """The grid of a scene's controls. It covers the step's settings, `home`, and the `present`."""

    view: View[S]
    shows: Shows
    home: S
    present: S
    quotes: Sequence[str] = ()  # the numbers that the step's words use

    def payload(self) -> tuple[GridPayload, str]:
        """The grid's payload, and its packed frames in the order of `itertools.product`."""
        axes, present = self._axes(), self.present
        fields = [axis["field"] for axis in axes]
        name = repr(
            [type(present), self.shows, self.quotes, axes, vars(present) | dict.fromkeys(fields)]
        )
        key = hashlib.blake2b(name.encode(), digest_size=8).hexdigest()
        frames = work.remembered(("grid", key), lambda: self._packed(axes), sys.getsizeof)
        buttons = buttons_of(self.view, present).values()
        return {
            "key": key,
            "axes": axes,
            "at": [axis["values"].index(getattr(present, axis["field"])) for axis in axes],
            "buttons": [
                (each.label, fields.index(self._field_of(each)))
                for each in buttons
                if each.key in self.shows["controls"]
            ],
        }, frames

    def _field_of(self, button: Button) -> str:
        before, after = vars(self.present), vars(button.edit(self.present))
        return next(field for field in before if before[field] != after[field])

    def _axes(self) -> list[GridAxis]:
        named, axes = self.shows["controls"], []
        for slider in given(self.view.sliders, self.present):
            if slider.field in named:
                values = list(slider.notches(self.home))
                axes.append(
                    GridAxis(
                        field=slider.field, label=slider.label, values=values, plays=slider.plays
                    )
                )
        for key, button in buttons_of(self.view, self.present).items():
            if key in named and (field := self._field_of(button)) not in named:
                states = [self.home]
                while len(states) < _PRESSES:
                    states.append(button.edit(states[-1]))
                values = list(dict.fromkeys(getattr(each, field) for each in states))
                axes.append(GridAxis(field=field, label="", values=values))
        for axis in self._coarser(axes):
            if (value := getattr(self.present, axis["field"])) not in axis["values"]:
                axis["values"] = sorted([*axis["values"], value])
        return axes

    def _coarser(self, axes: list[GridAxis]) -> list[GridAxis]:
        sliders = [axis for axis in axes if axis["label"]]
        if len(sliders) < 2:
            return axes
        first = self._frame(self.home)
        moved = self._frame(replace(self.home, **{s["field"]: s["values"][-1] for s in sliders}))
        most = min(MOST_STATES, MOST_BYTES / (len(packed([first, moved])) - len(packed([first]))))
        presses = math.prod(len(axis["values"]) for axis in axes if not axis["label"])
        whole = {axis["field"]: axis["values"] for axis in sliders}
        kept = coarser(whole, vars(self.home), most / presses)
        for axis in sliders:
            axis["values"] = kept[axis["field"]]
        return axes

    def _frame(self, settings: S) -> Frame:
        """The frame with only what the scene shows, and the numbers for the step's words."""
        work.report()
        with SWEEPS.turn():
            frame = self.view.frame(settings)
            offered = quotable_of(self.view, settings, frame) if self.quotes else {}
        quoted = {
            name: (offered[name][0], spelled(offered[name][1]))
            for name in self.quotes
            if name in offered
        }
        pictures, readouts = self.shows["pictures"], readouts_of(frame)
        charts = dict(zip(given(self.view.pictures, settings), frame.charts, strict=True))
        has_bar = BAR in pictures and frame.terms
        numbers = [name for name in self.shows["numbers"] if not (has_bar and name in _TERMS)]
        return replace(
            frame,
            charts=[replace(charts[name], handle=None) for name in pictures if name in charts],
            readouts=[readouts[name] for name in numbers if name in readouts],
            terms=frame.terms if has_bar else None,
            sentence="",
            quoted=quoted,
        )

    def _packed(self, axes: Sequence[GridAxis]) -> str:
        fields = [axis["field"] for axis in axes]
        joint: list[dict[str, Any]] = [
            dict(zip(fields, values, strict=True))
            for values in product(*(axis["values"] for axis in axes))
        ]
        states = [replace(self.present, **each) for each in joint]
        sliders = [each for each in given(self.view.sliders, self.present) if each.field in fields]
        texts = [[slider.written(state) for slider in sliders] for state in states]
        return packed(map(self._frame, states), texts=texts)
