"""A page as data. shell.py runs it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from zviz.fields import Settings
from zviz.kit.page.address import Query
from zviz.kit.page.downloads import File
from zviz.kit.page.messages import Json, Pictured
from zviz.location import PAGES

if TYPE_CHECKING:
    from zviz.kit.page.state import Page
    from zviz.kit.views.runner import Private
    from zviz.kit.views.view import View

S = TypeVar("S", bound=Settings)

# Where the controls and the charts stand: "beside" puts the controls in a column on the right, and
# "plane" the first chart on the left of all else.
Layout = Literal["row", "beside", "plane"]


class Arrival(NamedTuple):
    query: Query
    set_aside: Query | None = None  # the page's own query, if the address leads into a lesson


@dataclass(frozen=True, kw_only=True)
class Topic(Generic[S]):
    key: str  # in links, so it never changes. It is the route in small letters
    title: str | Callable[[S], str]
    settings: type[S]

    # A page of views, between which its settings choose by their field `view`.
    views: "Sequence[View[S]]" = ()
    layout: Layout = "row"
    keep: Sequence[str] = ()  # the fields that Reset leaves
    private: "Callable[[Page[S]], Private | None] | None" = None  # None says that it has said why

    # Or a page that draws itself, and says what a scene shows of it.
    lead: str | Callable[[S], str] = ""
    draw: "Callable[[Page[S]], None] | None" = None
    pictured: Callable[[S, S], Pictured] | None = None  # of the settings, and the step's own

    # Whether people's own work is done on it. Then it draws its own heading, and a step that names
    # no parts shows the whole page.
    own_work: bool = False
    to_share: "Callable[[Page[S]], tuple[S, str]] | None" = None  # the settings, and what to say
    as_task: Callable[[S], Json | None] | None = None  # its whole page, in a downloaded lesson
    as_file: Callable[[S], File] | None = None  # what Share offers in place of too long a link
    arrival: Callable[[Query], Arrival] = Arrival  # brings an older kind of address up to date
    invites: str = ""  # the key of a lesson of ours that the page offers

    @property
    def route(self) -> str:
        return PAGES[self.key].route

    @property
    def has_pictures(self) -> bool:
        return bool(self.views or self.pictured)


class Topics(Mapping[str, Topic[Any]]):
    """By key, in the order of the menu. Each is loaded on first use, which a first visit feels."""

    def __init__(self, labels: Mapping[str, str], load: Callable[[str], Topic[Any]]) -> None:
        self.labels, self._load = labels, load

    def __getitem__(self, key: str) -> Topic[Any]:
        if key not in self.labels:
            raise KeyError(key)
        return self._load(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)
