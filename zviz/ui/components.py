"""Mounts the views in web/, and applies the changes that they send back."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime import Runtime

from zviz.settings.fields import Settings
from zviz.ui.assets import asset, bundle
from zviz.ui.state import Page

S = TypeVar("S", bound=Settings)

# The library is sent once and cached. Each view is this stub and its own data, which keeps the
# message for a change small.
_STUB = """
export default function (component) {
  const mount = () => window.zviz.mount(component);
  if (window.zviz) mount();
  else document.addEventListener("zviz-ready", mount, { once: true });
  return () => {
    document.removeEventListener("zviz-ready", mount);
    window.zviz?.unmount(component.parentElement);
  };
}
"""


@lru_cache(maxsize=1)
def _registered(runtime: Runtime) -> tuple[Callable[..., Any], Callable[..., Any]]:
    styles = json.dumps(asset("style.css"))
    library = f"""{bundle("host.js")}
if (!document.getElementById("zviz-style")) {{
  document.head.append(element("style", {{ id: "zviz-style" }}, {styles}));
}}
document.dispatchEvent(new Event("zviz-ready"));
export default function () {{}}
"""
    # No shadow root, so that embedders and tests find the readouts with querySelector.
    return (
        st.components.v2.component("zviz_library", js=library, isolate_styles=False),
        st.components.v2.component("zviz_view", js=_STUB, isolate_styles=False),
    )


def load_library() -> None:
    _registered(Runtime.instance())[0](key="library")


def mount(
    page: Page[S],
    kind: str,
    key: str,
    payload: Mapping[str, Any],
    epoch: Callable[[S], str] = lambda _: "",
) -> None:
    """Show the view `kind` of web/host.js. What it commits are new values for `page`'s fields.

    A commit is dropped if the `epoch` has changed since, as when the lesson has moved on.
    """
    key = f"{page.name}-{kind}-{key}"
    acknowledged = f"{key}-acknowledged"

    def on_commit() -> None:
        commit = st.session_state.get(key, {}).get("commit")
        if isinstance(commit, dict) and commit.get("id") != st.session_state.get(acknowledged):
            st.session_state[acknowledged] = str(commit.get("id"))[:40]
            if commit.get("epoch", "") == epoch(page.settings):
                page.change(lambda settings: _changed(settings, commit.get("changes")))

    data = {
        "kind": kind,
        "epoch": epoch(page.settings),
        "acknowledged": st.session_state.get(acknowledged, ""),
        "payload": json.dumps(payload, allow_nan=False, separators=(",", ":")),
    }
    _registered(Runtime.instance())[1](key=key, data=data, on_commit_change=on_commit)


def _changed(settings: S, changes: object) -> S:
    names = {field.name for field in dataclasses.fields(settings)}
    if not isinstance(changes, dict) or not changes.keys() <= names:
        raise ValueError("The page sent a change that this server does not know. Reload the page.")
    return dataclasses.replace(settings, **changes)
