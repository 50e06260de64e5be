"""Streamlit widgets that show a field of a page's settings, and change it.

Each takes its range or options from the field. Pass `on_change` where a new value means more
than setting that one field.
"""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from zviz.ui.state import Page

OnChange = Callable[[Any], None] | None


def bound(key: str, value: object, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value` and report a new one."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def _bound_to(page: Page[Any], field: str, on_change: OnChange) -> dict[str, Any]:
    report = on_change or (lambda value: page.update(**{field: value}))
    return bound(f"{page.name}-{field}", getattr(page.settings, field), report)


def _options(page: Page[Any], field: str, names: Mapping[Any, str] | None) -> dict[str, Any]:
    shown = names or {option: str(option) for option in page.settings.declared(field)["options"]}
    return {"options": list(shown), "format_func": lambda option: shown.get(option, "")}


def select(
    page: Page[Any],
    field: str,
    label: str,
    names: Mapping[Any, str] | None = None,
    *,
    on_change: OnChange = None,
    **style: Any,
) -> None:
    options = _options(page, field, names)
    st.selectbox(label, **options, **_bound_to(page, field, on_change), filter_mode=None, **style)


def tabs(
    page: Page[Any],
    field: str,
    label: str,
    names: Mapping[Any, str] | None = None,
    *,
    on_change: OnChange = None,
) -> None:
    """One view at a time. Unlike st.tabs, the choice is in the link."""
    st.segmented_control(
        label,
        **_options(page, field, names),
        **_bound_to(page, field, on_change),
        required=True,
        wrap=True,
        label_visibility="collapsed",
    )


def number(
    page: Page[Any], field: str, label: str, *, on_change: OnChange = None, **style: Any
) -> None:
    limits, kind = page.settings.declared(field), type(getattr(page.settings, field))
    low, high = kind(limits["low"]), kind(limits["high"])
    st.number_input(label, low, high, required=True, **_bound_to(page, field, on_change), **style)


def toggle(page: Page[Any], field: str, label: str, **style: Any) -> None:
    st.toggle(label, **_bound_to(page, field, None), **style)


def reset_button(page: Page[Any], *, keep: tuple[str, ...] = ()) -> None:
    """Back to the page's first example, but for the fields in `keep`."""

    def fresh(settings: Any) -> Any:
        return type(settings)(**{field: getattr(settings, field) for field in keep})

    st.button("Reset", key=f"{page.name}-reset", on_click=lambda: page.change(fresh))
