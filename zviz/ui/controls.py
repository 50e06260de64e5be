"""Streamlit widgets that show a field of a page's settings, and change it.

Each takes its range or options from the field. Pass `on_change` where a new value means more
than setting that one field.
"""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from zviz.ui.state import Page

OnChange = Callable[[Any], None] | None

_TYPES = {"csv": "text/csv", "json": "application/json", "html": "text/html", "tex": "text/plain"}


def bound(
    key: str, shown: object, on_change: Callable[[Any], None], **start: Any
) -> dict[str, Any]:
    """The arguments that make a widget show the value `shown` and report a new one.

    A widget in a closed popover misses values that are set for it, and would later report its old
    one as a change. Such a widget must get `start`, its own argument for a first value: it is then
    replaced instead of set.
    """
    if start:
        serial = st.session_state.setdefault(f"{key}-serial", 0)
        if st.session_state.get(f"{key}-{serial}", shown) != shown:
            serial = st.session_state[f"{key}-serial"] = serial + 1
        key = f"{key}-{serial}"
    elif key not in st.session_state or st.session_state[key] != shown:
        st.session_state[key] = shown
    return {"key": key, "on_change": lambda: on_change(st.session_state[key]), **start}


def _reporter(page: Page[Any], field: str, on_change: OnChange) -> Callable[[Any], None]:
    return on_change or (lambda value: page.update(**{field: value}))


def _bound_to(page: Page[Any], field: str, on_change: OnChange) -> dict[str, Any]:
    value = getattr(page.settings, field)
    return bound(f"{page.name}-{field}", value, _reporter(page, field, on_change), value=value)


def _names(page: Page[Any], field: str, names: Mapping[Any, str] | None) -> Mapping[Any, str]:
    return names or {option: str(option) for option in page.settings.declared(field)["options"]}


def menu(
    key: str,
    label: str,
    names: Mapping[Any, str],
    value: object,
    on_change: Callable[[Any], None],
    **style: Any,
) -> None:
    """A drop-down for what is not simply one field."""
    st.selectbox(
        label,
        list(names),
        format_func=lambda option: names.get(option, ""),
        filter_mode="contains" if len(names) > 20 else None,
        **bound(key, value, on_change, index=list(names).index(value) if value in names else None),
        **style,
    )


def select(
    page: Page[Any],
    field: str,
    label: str,
    names: Mapping[Any, str] | None = None,
    *,
    on_change: OnChange = None,
    **style: Any,
) -> None:
    value, report = getattr(page.settings, field), _reporter(page, field, on_change)
    menu(f"{page.name}-{field}", label, _names(page, field, names), value, report, **style)


def tabs(
    page: Page[Any],
    field: str,
    label: str,
    names: Mapping[Any, str] | None = None,
    *,
    on_change: OnChange = None,
    shown: object = None,
) -> None:
    """One view at a time. Unlike st.tabs, the choice is in the link."""
    options, value = _names(page, field, names), shown or getattr(page.settings, field)
    st.segmented_control(
        label,
        list(options),
        format_func=lambda option: options.get(option, ""),
        **bound(f"{page.name}-{field}", value, _reporter(page, field, on_change)),
        required=True,
        wrap=True,
        label_visibility="collapsed",
    )


def number(
    page: Page[Any], field: str, label: str, *, on_change: OnChange = None, **style: Any
) -> None:
    limits, kind = page.settings.declared(field), type(getattr(page.settings, field))
    low, high = kind(limits["low"]), kind(limits["high"])
    st.number_input(label, low, high, **_bound_to(page, field, on_change), **style)


def toggle(page: Page[Any], field: str, label: str, **style: Any) -> None:
    st.toggle(label, **_bound_to(page, field, None), **style)


def reset_button(page: Page[Any], *, keep: tuple[str, ...] = ()) -> None:
    """Back to the page's first example, but for the fields in `keep`."""

    def fresh(settings: Any) -> Any:
        return type(settings)(**{field: getattr(settings, field) for field in keep})

    st.button("Reset", key=f"{page.name}-reset", on_click=lambda: page.change(fresh))


def download(label: str, name: str, make: Callable[[], bytes | str], key: str = "") -> None:
    """The file is made only when someone asks for it."""
    mime = _TYPES[name.rpartition(".")[2]]
    st.download_button(label, make, name, mime, on_click="ignore", key=f"download-{key or name}")
