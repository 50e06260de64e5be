"""Mounts the views in web/, and applies the changes that they send back."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

import streamlit as st

from zviz.fields import Settings
from zviz.kit.page.assets import bundle, player_styles
from zviz.kit.page.internals import server, uninterrupted
from zviz.kit.page.messages import Fields, M, checked
from zviz.kit.store import parcels
from zviz.kit.store.kept import NotHereYetError

S = TypeVar("S", bound=Settings)

_HEARD = "heard-from-the-library"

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
def _registered(_: object) -> tuple[Callable[..., Any], Callable[..., Any]]:
    styles = json.dumps(
        player_styles("room/room.css", "worksheet/worksheet.css", "editor/editor.css")
    )
    library = f"""{bundle("host/host.js")}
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
    """Until a commit shows that the browser has it. Sending it is a sixth of a run."""
    if _HEARD not in st.session_state:
        _registered(server())[0](key="library")


def mount(
    kind: str,
    key: str,
    payload: Mapping[str, object],
    on_commit: Callable[[Fields], None] | None = None,
    epoch: Callable[[], str] = str,
    *,
    stretches: bool = True,
) -> None:
    """Show the view `kind` of web/host/host.js. `on_commit` hears what the person did there, once.

    A commit is dropped if the `epoch` has changed since, as when another picture is on show.
    """
    key = f"{kind}-{key}"
    acknowledged = f"{key}-acknowledged"

    @uninterrupted()
    def receive() -> None:
        commit = st.session_state.get(key, {}).get("commit")
        if isinstance(commit, dict) and commit.get("id") != st.session_state.get(acknowledged):
            changes, st.session_state[_HEARD] = commit.get("changes"), True
            try:
                if on_commit and isinstance(changes, dict) and commit.get("epoch") == epoch():
                    on_commit(dict(changes))
            except NotHereYetError:
                return  # the browser sends it again, after what it needs
            st.session_state[acknowledged] = str(commit.get("id"))[:40]

    data = {
        "kind": kind,
        "key": key,
        "epoch": epoch(),
        "acknowledged": st.session_state.get(acknowledged, ""),
        # As text, since Streamlit would load pandas to ask whether a dict is a table.
        "payload": json.dumps(payload, allow_nan=False, separators=(",", ":")),
    }
    width = "stretch" if stretches else "content"
    _registered(server())[1](key=key, data=data, width=width, on_commit_change=receive)


def hearing(kind: type[M], hear: Callable[[M], None]) -> Callable[[Fields], None]:
    """An `on_commit` for commits of one type."""
    return lambda commit: None if (known := checked(kind, commit)) is None else hear(known)


def changed(settings: S, commit: Fields) -> S:
    if not commit.keys() <= {field.name for field in dataclasses.fields(settings)}:
        raise ValueError("The page sent a change that this server does not know. Reload the page.")
    values: dict[str, Any] = parcels.resolved(commit, type(settings))
    return dataclasses.replace(settings, **values)
