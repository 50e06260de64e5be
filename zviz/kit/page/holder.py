"""The part of a page that a control works on: its settings, and the messages above them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from zviz.fields import Settings

S = TypeVar("S", bound=Settings)


class SettingsHolder(Generic[S]):
    """Holds the settings of a page. Change them from callbacks, which run before the page does."""

    def __init__(self, name: str, settings: S) -> None:
        self.name, self.settings = name, settings
        self.error: str | None = None
        self.notice: str | None = None

    def adopt(self, settings: S) -> None:
        """Make these the page's settings."""
        self.settings = settings

    def change(self, edit: Callable[[S], S]) -> None:
        """Apply `edit`. If it raises a ValueError, that is shown and the settings stay."""
        with self.reporting():
            self.adopt(edit(self.settings))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        self.error = self.notice = None
        try:
            yield
        except ValueError as error:
            self.error = str(error)
