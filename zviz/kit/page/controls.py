"""Controls as data. Each shows a field of a page's settings, and changes it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Literal

import streamlit as st

from zviz.fields import in_range, whole
from zviz.kit.page import prose
from zviz.kit.page.holder import SettingsHolder
from zviz.kit.page.internals import on_new_value, successor_key, uninterrupted
from zviz.text import quoted

WIDGET_USED = "widget-used"
_THE_FIELD = object()


def _bound(
    key: str, shown: object, on_change: Callable[[Any], None], labels: Hashable = None
) -> dict[str, Any]:
    """The arguments that make a widget report a new value. Give it `shown` as its first value.

    A widget that disagrees with `shown` is replaced, not set: in a closed popover it would miss
    that, and later report its old value as a change. So is one whose `labels` change, as it would
    report its old label.
    """
    serial, before = st.session_state.get(f"{key}-serial", (0, labels))
    if st.session_state.get(f"{key}-{serial}", shown) != shown or before != labels:
        serial += 1
    st.session_state[f"{key}-serial"] = serial, labels
    key = successor_key(key, serial)

    def changed(value: object) -> None:
        st.session_state[WIDGET_USED] = True
        on_change(value)

    return {"key": key, "on_change": on_new_value(key, shown, changed)}


class Control:
    def draw(self, page: SettingsHolder[Any]) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class FieldControl(Control):
    """A control that shows and changes one field of the settings.

    To show something else, give `shown`, as a value or a function of the settings. To change
    something else, give `edit(settings, value)`.
    """

    field: str
    label: str
    _: KW_ONLY
    shown: Any = _THE_FIELD
    edit: Callable[[Any, Any], Any] | None = None
    width: int | Literal["stretch"] = "stretch"
    placeholder: str | None = None

    def value(self, settings: Any) -> Any:
        if callable(self.shown):
            return self.shown(settings)
        return getattr(settings, self.field) if self.shown is _THE_FIELD else self.shown

    def applied(self, settings: Any, value: Any) -> Any:
        return self.edit(settings, value) if self.edit else replace(settings, **{self.field: value})

    def _wiring(
        self, page: SettingsHolder[Any], shown: object, labels: Hashable = None
    ) -> dict[str, Any]:
        def changed(value: object) -> None:
            if value is not None:
                page.change(lambda settings: self.applied(settings, value))

        return _bound(f"{page.name}-{self.field}", shown, changed, labels)


@dataclass(frozen=True)
class Number(FieldControl):
    step: float = 1
    limits: tuple[float, float] | None = None  # by default, the field's
    digits: int = 10

    def ends(self, settings: Any) -> tuple[float, float]:
        if self.limits:
            return self.limits
        declared = settings.declared(self.field)
        return declared["low"], declared["high"]

    def applied(self, settings: Any, value: Any) -> Any:
        # Checked here, as a number that the browser refuses would stay in its box.
        read = whole if isinstance(self.value(settings), int) else in_range
        return super().applied(settings, read(value, quoted(self.label), *self.ends(settings)))

    def draw(self, page: SettingsHolder[Any]) -> None:
        value = self.value(page.settings)
        shown = None if value is None else float(value)
        st.number_input(
            self.label,
            value=shown,
            step=float(self.step),
            format=f"%.{self.digits}g",
            placeholder=self.placeholder,
            width=self.width,
            **self._wiring(page, shown),
        )


@dataclass(frozen=True)
class Menu(FieldControl):
    names: Mapping[Any, str]
    labelled: bool = True

    def applied(self, settings: Any, value: Any) -> Any:
        return super().applied(settings, value) if value in self.names else settings

    def draw(self, page: SettingsHolder[Any]) -> None:
        options, value = list(self.names), self.value(page.settings)
        st.selectbox(
            self.label,
            options,
            options.index(value) if value in options else None,
            format_func=lambda option: self.names.get(option, ""),
            filter_mode="contains" if len(options) > 20 else None,
            placeholder=self.placeholder,
            label_visibility="visible" if self.labelled else "collapsed",
            width=self.width,
            **self._wiring(page, value if value in options else None, (*self.names.items(),)),
        )


class Tabs(Menu):
    """A menu that is drawn as a row of tabs. Unlike with st.tabs, the choice is in the link."""

    def draw(self, page: SettingsHolder[Any]) -> None:
        value = self.value(page.settings)
        st.segmented_control(
            self.label,
            list(self.names),
            default=value,
            format_func=lambda option: self.names.get(option, ""),
            required=True,
            wrap=True,
            label_visibility="collapsed",
            **self._wiring(page, value, (*self.names.items(),)),
        )


class Toggle(FieldControl):
    def draw(self, page: SettingsHolder[Any]) -> None:
        value = self.value(page.settings)
        st.toggle(self.label, value, **self._wiring(page, value))


@dataclass(frozen=True)
class Several(FieldControl):
    options: Sequence[str]

    def draw(self, page: SettingsHolder[Any]) -> None:
        picked = self.value(page.settings)
        st.multiselect(
            self.label, self.options, picked, **self._wiring(page, picked, (*self.options,))
        )


@dataclass(frozen=True)
class Action(Control):
    """A button. A click waits until Python has all that was done before it."""

    label: str
    act: Callable[[], object]
    _: KW_ONLY
    look: Literal["primary", "secondary", "tertiary"] = "secondary"
    disabled: bool = False
    once: bool = False  # whether a double click counts as one
    key: str = ""  # where two have one label

    def draw(self, page: SettingsHolder[Any]) -> None:
        @uninterrupted()
        def pressed() -> None:
            with page.reporting():
                self.act()

        key = f"once-{self.label}" if self.once else self.key or None
        st.button(self.label, key, on_click=pressed, type=self.look, disabled=self.disabled)


@dataclass(frozen=True)
class Button(Control):
    label: str
    edit: Callable[[Any], Any]
    key: str = ""  # its name in lessons. It then changes one field

    def draw(self, page: SettingsHolder[Any]) -> None:
        Action(self.label, lambda: page.adopt(self.edit(page.settings))).draw(page)


@dataclass(frozen=True)
class Remark(Control):
    text: str

    def draw(self, page: SettingsHolder[Any]) -> None:
        prose.aside(self.text)


@dataclass(frozen=True)
class Popover(Control):
    """A button that opens a panel of controls. views/runner.py draws it."""

    label: str
    controls: Sequence[Control]
    width: Literal["content", "stretch"] = "content"
    follows_sliders: bool = False  # then it is drawn as it opens, and costs a drag nothing
