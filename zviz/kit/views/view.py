"""What a view declares. runner.py does the rest: notches, caching, sending and controls."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from zviz import work
from zviz.core.finite.split import Terms
from zviz.fields import Settings
from zviz.kit.page.controls import Control
from zviz.kit.page.messages import SliderPayload
from zviz.kit.page.prose import Block
from zviz.kit.views.marks import Chart
from zviz.text import significant

S = TypeVar("S", bound=Settings)
T = TypeVar("T")


@dataclass(frozen=True)
class Readout:
    name: str  # for data-readout, which programs rely on
    label: str
    text: str
    value: float | None
    tone: str = "plain"  # or "selection", "realization" or "danger"


@dataclass(frozen=True)
class Frame:
    charts: Sequence[Chart]
    sentence: str
    readouts: Sequence[Readout] = ()
    terms: Terms | None = None  # shown as the equation, and as a bar that ends at `bar_end` nats
    bar_end: float = 1
    adds_up: Sequence[str] = ()  # the names of a readout, and of those whose sum it is
    quoted: Mapping[str, object] = field(default_factory=dict)  # in a scene, for the step's words


@dataclass(frozen=True)
class Slider:
    field: str
    label: str
    grid: Iterable[float]
    text: Callable[[Any], str] | None = None  # of the settings; by default, the field's value
    plays: bool = False  # whether it tells a story, and so has a play button

    def notches(self, settings: Settings) -> tuple[Any, ...]:
        """The values that the slider can take, in order: its grid, and the present value."""
        value = getattr(settings, self.field)
        return tuple(sorted({value, *(type(value)(round(each, 9)) for each in self.grid)}))

    def sweep(self, settings: S) -> list[S]:
        return [replace(settings, **{self.field: notch}) for notch in self.notches(settings)]

    def described(self, settings: Settings, key: str) -> SliderPayload:
        """The slider as the browser gets it. `key` names its sweep."""
        return {
            "field": self.field,
            "label": self.label,
            "key": key,
            "text": self.written(settings),
            "value": getattr(settings, self.field),
            "plays": self.plays,
            "stops": self.notches(settings),
        }

    def written(self, settings: Settings) -> str:
        return self.text(settings) if self.text else significant(getattr(settings, self.field))


@dataclass(frozen=True, kw_only=True)
class View(Generic[S]):
    """One tab of a topic. A part whose type allows it may be a function of the settings."""

    key: str  # in links, so it never changes
    tab: str
    lead: str | Callable[[S], str]
    frame: Callable[[S], Frame]  # pure, and needs no running Streamlit
    pictures: Sequence[str] | Callable[[S], Sequence[str]]  # the names of its charts, in lessons
    sliders: Sequence[Slider] | Callable[[S], Sequence[Slider]] = ()
    controls: Sequence[Control] | Callable[[S], Sequence[Control]] = ()
    notes: Sequence[Block] | Callable[[S], Sequence[Block]] = ()
    together: bool = False  # whether a phone shows its two charts at once
    dropped: Callable[[S, float, float], S] | None = None  # where a chart's handle was let go
    more: tuple[str, Callable[[S], Frame]] | None = None  # behind an expander with this label
    results: Sequence[str] = ()  # the paper's that it shows, by their names in `paper_steps.STOPS`
    # Numbers beyond its readouts, which only a lesson's words show.
    quotable: Callable[[S], Mapping[str, float]] = lambda settings: {}


@dataclass(frozen=True)
class Private:
    """Fields that no link holds, and the store that keeps their results from other visitors."""

    fields: Mapping[str, Any] = field(default_factory=dict)
    store: work.Store = work.SHARED


def given(part: T | Callable[[S], T], settings: S) -> T:
    return part(settings) if callable(part) else part
