"""Declare a setting once, with its default and range; checking and saving follow from that."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, TypeVar

from zviz.scenario import Scenario
from zviz.text import quoted

T = TypeVar("T")


@dataclasses.dataclass(frozen=True)
class Settings:
    """Checks every field on creation, whether it came from a control, a link or a file."""

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            read = field.metadata["read"]
            object.__setattr__(self, field.name, read(getattr(self, field.name), field.name))

    @property
    def link_caveat(self) -> str | None:
        """What a link to these settings leaves out, if anything."""
        return None

    def to_json(self) -> dict[str, Any]:
        # Defaults are written too, so that changing one never changes an old link.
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
    """`read(value, name)` takes a value or its JSON form, and returns it or raises a ValueError."""
    return dataclasses.field(default=default, metadata={"read": read, **limits})


def flag(default: bool) -> bool:
    return choice(default, (False, True))


def choice(default: T, options: Iterable[T]) -> T:
    allowed = tuple(options)

    def read(value: Any, name: str) -> T:
        for option in allowed:
            if option == value and isinstance(option, bool) == isinstance(value, bool):
                return option
        raise ValueError(f"The setting {quoted(name)} cannot be {quoted(value)}.")

    return custom(default, read, options=allowed)


def several(default: tuple[str, ...], options: tuple[str, ...]) -> tuple[str, ...]:
    def read(value: Any, name: str) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or any(each not in options for each in value):
            raise ValueError(f"The setting {quoted(name)} cannot be {quoted(value)}.")
        return tuple(option for option in options if option in value)

    return custom(default, read, options=options)


def text(default: str, max_length: int) -> str:
    def read(value: Any, name: str) -> str:
        if not isinstance(value, str) or len(value) > max_length or not value.isprintable():
            raise ValueError(f"The setting {quoted(name)} takes up to {max_length} characters.")
        return value

    return custom(default, read)


def integer(default: int, low: int, high: int) -> int:
    def read(value: Any, name: str) -> int:
        if in_range(value, name, low, high) % 1:
            raise ValueError(f"The setting {quoted(name)} must be a whole number, not {value}.")
        return int(value)

    return custom(default, read, low=low, high=high)


def number(default: float, low: float, high: float) -> float:
    return custom(default, lambda value, name: in_range(value, name, low, high), low=low, high=high)


def space(default: Scenario, max_size: int) -> Scenario:
    def read(value: Any, name: str) -> Scenario:
        scenario = value if isinstance(value, Scenario) else Scenario.from_json(value)
        if len(scenario) > max_size:
            raise ValueError(f"This page holds up to {max_size:,} configurations.")
        return scenario

    return custom(default, read)


def in_range(value: Any, name: str, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise ValueError(
            f"The setting {quoted(name)} must be a number from {low:,} to {high:,}, "
            f"not {quoted(value)}."
        )
    return float(value)


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return value.to_json() if hasattr(value, "to_json") else value
