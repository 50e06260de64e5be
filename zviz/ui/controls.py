"""Streamlit widgets that show a field of a page's settings, and change it.

Each takes its range or options from the field. Pass `on_change` where a new value means more
than setting that one field.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import streamlit as st

from zviz.settings.fields import in_range, whole
from zviz.text import quoted
from zviz.ui.state import Page

OnChange = Callable[[Any], None] | None


def bound(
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
    key = f"{key}-{serial}"
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def _reporter(page: Page[Any], field: str, on_change: OnChange) -> Callable[[Any], None]:
    return on_change or (lambda value: page.update(**{field: value}))


def menu(
    key: str,
    label: str,
    names: Mapping[Any, str],
    value: object,
    on_change: Callable[[Any], None],
    **style: Any,
) -> None:
    """A drop-down for what is not simply one field."""

    def picked(option: object) -> None:
        if option in names:
            on_change(option)

    shown = value if value in names else None
    st.selectbox(
        label,
        list(names),
        None if shown is None else list(names).index(shown),
        format_func=lambda option: names.get(option, ""),
        filter_mode="contains" if len(names) > 20 else None,
        **bound(key, shown, picked, tuple(names.items())),
        **style,
    )


def select(
    page: Page[Any],
    field: str,
    label: str,
    names: Mapping[Any, str],
    *,
    on_change: OnChange = None,
    **style: Any,
) -> None:
    value, report = getattr(page.settings, field), _reporter(page, field, on_change)
    menu(f"{page.name}-{field}", label, names, value, report, **style)


def tabs(
    page: Page[Any], field: str, label: str, names: Mapping[Any, str], *, shown: object = None
) -> None:
    """One view at a time. Unlike st.tabs, the choice is in the link."""
    value, report = shown or getattr(page.settings, field), _reporter(page, field, None)
    st.segmented_control(
        label,
        list(names),
        default=value,
        format_func=lambda option: names.get(option, ""),
        **bound(f"{page.name}-{field}", value, report, tuple(names.items())),
        required=True,
        wrap=True,
        label_visibility="collapsed",
    )


def number(
    page: Page[Any], field: str, label: str, *, on_change: OnChange = None, **style: Any
) -> None:
    limits, report = page.settings.declared(field), _reporter(page, field, on_change)
    value = getattr(page.settings, field)
    number_box(page, field, label, value, (limits["low"], limits["high"]), report, **style)


def number_box(
    page: Page[Any],
    key: str,
    label: str,
    value: float | None,
    limits: tuple[float, float],
    on_change: Callable[[Any], None],
    *,
    step: float = 1,
    digits: int = 10,
    **style: Any,
) -> None:
    """The limits are checked here, as a number that the browser refuses would stay in its box."""

    def typed(entry: float | None) -> None:
        with page.reporting():
            if entry is not None:
                read = whole if isinstance(value, int) else in_range
                on_change(read(entry, quoted(label), *limits))

    shown = None if value is None else float(value)
    wiring = bound(f"{page.name}-{key}", shown, typed)
    st.number_input(label, value=shown, step=float(step), format=f"%.{digits}g", **wiring, **style)


def toggle(page: Page[Any], field: str, label: str) -> None:
    value = getattr(page.settings, field)
    st.toggle(label, value, **bound(f"{page.name}-{field}", value, _reporter(page, field, None)))


def reset_button(page: Page[Any], *, keep: tuple[str, ...] = ()) -> None:
    """Back to the page's first example, but for the fields in `keep`."""

    def fresh(settings: Any) -> Any:
        return type(settings)(**{field: getattr(settings, field) for field in keep})

    st.button("Reset", key=f"{page.name}-reset", on_click=lambda: page.change(fresh))
