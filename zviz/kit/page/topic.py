"""A page as data, which is a Topic, and one visitor's settings on it, which is a Page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal
from urllib.parse import urlencode

from zviz.course.address import Address
from zviz.course.lesson import Lesson
from zviz.files import link
from zviz.files.standalone import BoardPage
from zviz.kit.lessons.place import Place, picture_query
from zviz.kit.page.address import Arrival, Query, bar
from zviz.kit.page.downloads import File
from zviz.kit.page.holder import S, SettingsHolder
from zviz.kit.page.messages import Json, Pictured
from zviz.kit.store import parcels
from zviz.kit.store.addresses import RESUME, address_key, last_query
from zviz.kit.store.kept import kept
from zviz.kit.views.view import Private, View
from zviz.location import PAGES

# Where the controls and the charts stand: "beside" puts the controls in a column on the right, and
# "plane" the first chart on the left of all else.
Layout = Literal["row", "beside", "plane"]


@dataclass(frozen=True, kw_only=True)
class Topic(Generic[S]):
    key: str  # in links, so it never changes. It is the route in small letters
    title: str | Callable[[S], str]
    settings: type[S]

    # A page of views, between which its settings choose by their field `view`.
    views: Sequence[View[S]] = ()
    layout: Layout = "row"
    keep: Sequence[str] = ()  # the fields that Reset leaves
    private: "Callable[[Page[S]], Private | None] | None" = None  # None says that it has said why

    # Or a page that draws itself, and says what a scene shows of it.
    lead: str | Callable[[S], str] = ""
    draw: "Callable[[Page[S]], None] | None" = None
    pictured: Callable[[S, S], Pictured] | None = None  # of the settings, and the step's own
    scene_frames: Callable[[S], tuple[str, str] | None] | None = None  # for the control "free"

    # Whether people's own work is done on it. Then it draws its own heading, and a step that names
    # no parts shows the whole page.
    own_work: bool = False
    to_share: "Callable[[Page[S]], tuple[S, str]] | None" = None  # the settings, and what to say
    as_task: Callable[[S], Json | None] | None = None  # its whole page, in a downloaded lesson
    as_file: Callable[[S], File] | None = None  # what Share offers in place of too long a link
    on_a_site: Callable[[], BoardPage | Lesson] | None = None  # what a static site has of it
    arrival: Callable[[Query], Arrival] = Arrival  # brings an older kind of address up to date
    invites: bool = False  # whether it offers the lessons in `INVITATIONS`
    results: Sequence[str] = ()  # as for a view, on a page that draws itself

    @property
    def route(self) -> str:
        return PAGES[self.key].route

    @property
    def has_pictures(self) -> bool:
        return bool(self.views or self.pictured)


class Topics(Mapping[str, Topic[Any]]):
    """All topics by key, in the menu's order. Each loads on first use, for a fast first visit."""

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


class Page(SettingsHolder[S]):
    """One visitor's settings on the topic that is on show. They follow from the address.

    A lesson's step gets a Page of its own, so that playing one leaves the visitor's settings alone.
    """

    def __init__(self, topic: Topic[S], topics: Topics, host: str, place: Place | None) -> None:
        super().__init__(topic.key, topic.settings())
        self.topic, self.topics, self.place = topic, topics, place
        self.host = host  # the page whose route is in the address. A lesson stays under one
        self.home = self.settings  # what an address without settings shows
        self.fault = ""  # why that is not the lesson's step
        self.is_finished = False  # whether the lesson was left at its end
        self.query: Query = {}
        if place and place.address:
            with self.reporting():
                query = picture_query(topic.arrival, place.address.query)
                # A step that names no particular work shows the visitor's own.
                own = self.draws_itself and not query
                self.home = self._settings_at(last_query(self.name, wait=True) if own else query)
            self.fault, self.error = self.error or "", None
        self.settings = self.home

    def adopt(self, settings: S) -> None:
        """Make these the page's settings, and put them into the address."""
        if settings != self.settings:
            max_length = self.place.max_token_length if self.place else link.MAX_TOKEN_LENGTH
            token = parcels.encoded(self.name, settings, max_length)
            is_bare = self.topic.own_work and settings == self.home
            self.query = {} if is_bare else link.shortcut_to(settings) or {link.PARAMETER: token}
            self.settings = settings
            bar().revise(Address(self.host, self.address))

    @property
    def draws_itself(self) -> bool:
        """Whether the whole page is drawn. In a lesson, only one with `own_work` can be."""
        if not (place := self.place):
            return True
        is_whole = place.address and place.step.names_nothing(answered=bool(place.answer))
        return bool(is_whole and self.topic.own_work and not self.fault)

    @property
    def address(self) -> Query:
        return {**(self.place.query if self.place else {}), **self.query}

    @property
    def parcels(self) -> list[str]:
        """The names of the parcels that the page's address refers to."""
        tokens = (self.address.get(name, "") for name in ("lesson", link.PARAMETER))
        return [name for token in tokens if token[:1].isdigit() for name in parcels.names_in(token)]

    @property
    def memory_key(self) -> str:
        return address_key(RESUME if self.place else self.name)

    def note_address(self) -> None:
        """Store the page's address in the tab, so that the menu leads back to it."""
        kept().write(self.memory_key, urlencode({} if self.is_finished else self.address))

    def follow(self, query: Query) -> None:
        wanted = (link.PARAMETER, self.topic.settings.shortcut)
        if (query := {k: text for k, text in query.items() if k in wanted}) != self.query:
            with self.reporting():
                self.settings, self.query = self._settings_at(query), query

    def _settings_at(self, query: Query) -> S:
        token, kind = query.get(link.PARAMETER), self.topic.settings
        linked = self.home if token is None else parcels.decoded(token, self.name, kind)
        return linked.under_shortcut(query)
