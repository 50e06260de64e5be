"""Declare a setting once, with its default and range; checking and saving follow from that."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from zviz.space.rule import Rule
from zviz.space.scenario import Scenario
from zviz.text import quoted, significant

T = TypeVar("T")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
Part = TypeVar("Part", bound="Settings | Rule")


@dataclasses.dataclass(frozen=True)
class Settings:
    """The base of all settings. Each field is checked on creation, wherever it came from."""

    shortcut: ClassVar[str] = ""  # a field that can be typed into the address, as in ?seed=7
    largest_field: ClassVar[int] = 200_000  # in bytes of JSON, where it is too large for a link
    has_long_links: ClassVar[bool] = False  # whether such a field may follow a link's #

    def __post_init__(self) -> None:
        for name, (read, subject) in self._readers().items():
            object.__setattr__(self, name, read(getattr(self, name), subject))

    @classmethod
    @cache
    def _readers(cls) -> dict[str, tuple[Callable[[Any, str], Any], str]]:
        fields = dataclasses.fields(cls)
        return {f.name: (f.metadata["read"], f"The setting {quoted(f.name)}") for f in fields}

    @classmethod
    @cache
    def defaults(cls) -> dict[str, Any]:
        return cls().to_json()

    def at_shortcut(self, value: int) -> Self:
        return dataclasses.replace(self, **{self.shortcut: value})

    def under_shortcut(self, query: Mapping[str, str]) -> Self:
        """Apply the query's shortcut, such as ?seed=7. It overrules a link that it was added to."""
        if (field := self.shortcut) not in query:
            return self
        if not re.fullmatch("[0-9]{1,18}", query[field]):
            raise ValueError(f"The {field} must be a whole number, not {quoted(query[field])}.")
        value, limits = int(query[field]), self.declared(field)
        in_range(value, f"The {field}", limits["low"], limits["high"])
        return self if getattr(self, field) == value else self.at_shortcut(value)

    def for_a_class(self) -> Self:
        """These settings without what only their author should see."""
        return self

    def outside_a_scene(self) -> Self:
        """These settings for the full page, without what a lesson's step hides or renames."""
        return self

    @property
    def link_caveat(self) -> str | None:
        """What a link to these settings leaves out, if anything."""
        return None

    def to_json(self) -> dict[str, Any]:
        return {field.name: _plain(getattr(self, field.name)) for field in dataclasses.fields(self)}

    @classmethod
    def from_json(cls, data: object) -> Self:
        if not isinstance(data, Mapping):
            raise ValueError("The settings are missing.")
        unknown = data.keys() - {field.name for field in dataclasses.fields(cls)}
        if unknown:
            raise ValueError(f"This version of zviz has no setting {quoted(min(unknown))}.")
        return cls(**data)

    @classmethod
    def declared(cls, name: str) -> Mapping[str, Any]:
        """A field's `low` and `high`, or its `options`, for the control that edits it."""
        return next(field.metadata for field in dataclasses.fields(cls) if field.name == name)


def custom(default: T, read: Callable[[Any, str], T], **limits: object) -> T:
    """Declare a field that is checked by `read(value, name)`.

    `read` takes a value or its JSON form, and returns the value or raises a ValueError. `name` is
    what the message calls the value.
    """
    return dataclasses.field(default=default, metadata={"read": read, **limits})


def flag(default: bool) -> bool:
    return choice(default, (False, True))


def choice(default: T, options: Iterable[T]) -> T:
    allowed = tuple(options)

    def read(value: Any, name: str) -> T:
        for option in allowed:
            if option == value and isinstance(option, bool) == isinstance(value, bool):
                return option
        raise ValueError(f"{name} cannot be {quoted(value)}.")

    return custom(default, read, options=allowed)


def several(default: tuple[str, ...], options: tuple[str, ...]) -> tuple[str, ...]:
    def read(value: Any, name: str) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or any(each not in options for each in value):
            raise ValueError(f"{name} cannot be {quoted(value)}.")
        return tuple(option for option in options if option in value)

    return custom(default, read, options=options)


def text(default: str, max_length: int) -> str:
    def read(value: Any, name: str) -> str:
        if not isinstance(value, str) or len(value) > max_length or not value.isprintable():
            raise ValueError(f"{name} takes up to {max_length} characters.")
        return value

    return custom(default, read)


def prose(default: str, max_length: int) -> str:
    """Declare a text field that, unlike `text`, may have several lines and any kind of space."""
    return custom(default, lambda value, name: checked_prose(value, name, max_length))


def checked_prose(value: Any, name: str, max_length: int) -> str:
    if not isinstance(value, str) or len(value) > max_length:
        raise ValueError(f"{name} must be a text of up to {max_length:,} characters.")
    return _CONTROL_CHARACTERS.sub("", value)


def view_key(default: str) -> str:
    """Declare the field that names the view on show. The page checks it, as it knows its views."""
    return text(default, 40)


def integer(default: int, low: int, high: int) -> int:
    return custom(default, lambda value, name: whole(value, name, low, high), low=low, high=high)


def number(default: float, low: float, high: float) -> float:
    return custom(default, lambda value, name: in_range(value, name, low, high), low=low, high=high)


def space(default: Scenario, max_size: int) -> Scenario:
    def read(value: Any, name: str) -> Scenario:
        scenario = value if isinstance(value, Scenario) else Scenario.from_json(value)
        if len(scenario) > max_size:
            raise ValueError(f"This page holds up to {max_size:,} configurations.")
        return scenario

    return custom(default, read)


def optional(kind: type[Part]) -> Part | None:
    def read(value: Any, name: str) -> Any:
        return value if value is None or isinstance(value, kind) else kind.from_json(value)

    return custom(None, read)


def in_range(value: Any, name: str, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        ends = f"{significant(low)} to {significant(high)}"
        given = significant(value) if isinstance(value, float) else quoted(value)
        raise ValueError(f"{name} must be a number from {ends}, not {given}.")
    return float(value)


def whole(value: Any, name: str, low: float, high: float) -> int:
    if in_range(value, name, low, high) % 1:
        raise ValueError(f"{name} must be a whole number, not {value}.")
    return int(value)


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return value.to_json() if hasattr(value, "to_json") else value
