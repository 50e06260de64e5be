"""What Python and the browser tell each other. A payload goes down, and a commit comes up.

The JSDoc types in web/ say the same. Anyone can send a commit, so each is checked against its type.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from types import UnionType
from typing import NotRequired, TypedDict, TypeVar, cast, get_args, get_origin, get_type_hints

Json = Mapping[str, object]
Fields = dict[str, object]  # new values for a page's settings, which check them
Spelled = Mapping[str, str | None]  # the three terms as text, because JSON has no infinity
Shows = dict[str, Sequence[str]]  # the names of a scene's "controls", "pictures" and "numbers"
M = TypeVar("M")


class Snapshot(TypedDict):
    settings: Json
    view: Json


class BoardOptions(TypedDict):
    epoch: str
    editPrior: bool
    onlyPrior: NotRequired[bool]
    offerSymmetrize: bool
    frozen: bool
    regroups: bool
    builds: NotRequired[bool]
    areas: NotRequired[bool]  # whether the mosaics of a page show Z as an area
    conceals: NotRequired[bool]  # whether a hidden number is kept from the page's markup too
    calm: NotRequired[bool]  # whether it keeps to few numbers and buttons
    views: Sequence[str]  # the pictures that its switch offers
    veiled: Sequence[str]
    riskLabel: str
    picture: str
    strip: Json | None
    presenting: bool
    imports: NotRequired[str]  # changes when other work arrives, to which Reset then leads


class BoardPayload(Snapshot):
    home: Snapshot | None
    options: BoardOptions


class OverviewPicture(TypedDict):
    names: Sequence[str]  # of the cells
    fibers: Json  # those that are drawn, as lists
    columns: Sequence[tuple[int, Sequence[int]]]  # each a place in those lists, and its cells
    others: int  # the configurations in no column, which share the last cell
    tiles: Json | None
    prior: Sequence[float]
    posteriors: Sequence[Sequence[float]]
    symmetrized: Sequence[Sequence[float]]
    terms: Spelled
    steering: Json | None
    risks: Sequence[float | None]
    axis: float
    about: str


class OverviewPayload(TypedDict):
    overview: OverviewPicture
    free: Json | None  # a rule's own sliders
    settings: Json
    epoch: str
    sweeps: NotRequired[Sequence[str]]
    inspectedFiber: NotRequired[int]  # its first member
    key: NotRequired[str]  # of the frames that a scene holds for those sliders


class SliderPayload(TypedDict):
    field: str
    label: str
    key: str
    text: str
    value: float
    plays: bool
    stops: Sequence[float]  # its notches, under the key that web/charts/live.js reads


class LivePayload(TypedDict):
    sliders: Sequence[SliderPayload]
    frame: str | None
    sweeps: NotRequired[Sequence[str]]
    plotly: NotRequired[str]
    view: NotRequired[str]
    layout: NotRequired[str]
    together: NotRequired[bool]


class LiveCommit(TypedDict, total=False):
    """What a view's commit may hold beside the fields that its sliders changed."""

    want: str | None  # the field whose sweep it lacks
    has: list[str | float] | None  # the key and the value of the frame on show
    place: list[float]


class GridAxis(TypedDict):
    field: str
    label: str  # none where only a button changes it
    values: list[float]
    plays: NotRequired[bool]


class GridPayload(TypedDict):
    key: str  # of its frames
    axes: Sequence[GridAxis]
    at: Sequence[int]
    buttons: Sequence[tuple[str, int]]  # each with the axis that it changes


class Pictured(TypedDict):
    """What a page with a board shows in a scene. The caption stands in for the rest of the page."""

    kind: str
    payload: BoardPayload | OverviewPayload | GridPayload | str | None  # a text names a task
    caption: str


class Picture(Pictured):
    shows: Shows
    page: str  # its label in the menu
    state: Json  # the settings that differ from the step's
    away: bool  # whether the scene's controls could not have led there
    quotes: Sequence[str]  # the names of its numbers that the step's words use
    task: Json | None  # what a lecturer's own exercise asks


class Scene(TypedDict):
    words: Json
    pictures: Sequence[Picture]  # the question's and the answer's, or none
    same_link: bool  # whether the answer keeps what the visitor has made of the picture
    fault: str
    leadsTo: NotRequired[Json]  # in a download: the page that it only names, and any link to that
    pending: NotRequired[bool]  # its words alone, as its pictures are yet to be made


class Outline(TypedDict):
    reference: str
    id: str
    title: str
    ours: bool
    stops: Sequence[Json]
    counted: int  # the stops that have a number


class PlayerPayload(TypedDict):
    lesson: Outline
    place: Json
    scenes: Mapping[int, Scene]  # this one, and perhaps the next
    own: Picture | None  # this one's picture, where the visitor has changed it
    frames: Mapping[str, str]  # those of their grids that the browser lacks
    verdict: Json | None  # on the last attempt at this step's exercise
    plotly: str
    room: Json  # whether to offer one, and the parcels that its lesson stands on


class PlayerCommit(TypedDict, total=False):
    lesson: str
    stop: int
    answer: str
    state: dict[str, object]
    then: str  # "leave", or "open" for the full page
    ahead: bool  # whether to make the next scene now
    held: list[int]  # the numbers of the scenes that it holds
    has: list[str]  # the keys of the frames that it holds
    attempt: dict[str, object]  # at an exercise: its `task`, a `number` for it, and the answer


class Verdict(TypedDict):
    """Python's answer to the draft that a form sent under `id`."""

    id: str
    problem: str
    marked: NotRequired[tuple[str, str, str]]  # the text before, at and after the mistake
    emptied: NotRequired[Sequence[str]]
    calm: NotRequired[bool]
    offer: NotRequired[tuple[str, Mapping[str, str]]]  # a button, and the texts that it types


class FormPayload(TypedDict):
    draft: str  # its key in the browser's storage
    boxes: Sequence[Json]
    buttons: Sequence[str]
    sends: str
    look: str
    unsent: str
    emptier: str
    recall: str
    verdict: Verdict | None


class FormCommit(TypedDict):
    id: str
    typed: dict[str, str]


class PreviewPayload(TypedDict):
    summary: str
    columns: Sequence[Json]
    offered: Mapping[str, str]
    rows: Sequence[Json]
    omitted: Sequence[Json]
    questions: Sequence[Json]
    problem: str
    notes: str


class StorePayload(TypedDict):
    session: str
    results: Sequence[tuple[int, str, str | None]]  # each with its serial number and its key
    wanted: Sequence[str]  # prefixes of keys
    awaited: Sequence[str]  # those of them that need an answer even if nothing is stored
    leaving: str  # the key under which to note this address when the tab leaves it
    carried: Sequence[str] | None  # the parcels that the address holds after its #


class StoreCommit(TypedDict):
    session: str
    entries: dict[str, str | None]
    complete: list[str]
    received: int  # the serial number of the last result that it has
    cleared: bool


class DocumentCommit(TypedDict):
    revision: str
    sent: dict[str, object]


class SharePayload(TypedDict):
    about: str
    address: str
    snippet: str
    image: str | None
    warnings: Sequence[str]


class FilesPayload(TypedDict):
    files: Sequence[str]  # their labels
    delivery: Mapping[str, str] | None


class FilesCommit(TypedDict):
    label: str


def checked(kind: type[M], commit: Fields) -> M | None:
    """The parts of a commit that its type names, or None if one is missing or of another type."""
    hints = _hints(cast(type, kind))
    known = {name: value for name, value in commit.items() if name in hints}
    complete = known.keys() >= vars(kind)["__required_keys__"]
    return cast(M, known) if complete and all(_fits(known[k], hints[k]) for k in known) else None


@cache
def _hints(kind: type) -> Mapping[str, object]:
    return get_type_hints(kind)


def _fits(value: object, hint: object) -> bool:
    origin, inner = get_origin(hint), get_args(hint)
    if origin is UnionType:
        return any(_fits(value, each) for each in inner)
    if origin is list:
        return isinstance(value, list) and all(_fits(each, inner[0]) for each in value)
    if origin is dict:
        return isinstance(value, dict) and all(_fits(each, inner[1]) for each in value.values())
    return hint is object or type(value) is hint or (hint is float and type(value) is int)
