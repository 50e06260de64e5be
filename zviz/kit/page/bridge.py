"""Mounts the views in web/, and applies the changes that they send back."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Literal, TypeVar

import streamlit as st

from zviz.fields import Settings
from zviz.kit.page.assets import asset, bundle, later_bundle, player_styles
from zviz.kit.page.internals import server, uninterrupted
from zviz.kit.page.messages import Fields, M, checked
from zviz.kit.store import parcels
from zviz.kit.store.kept import NotHereYetError

S = TypeVar("S", bound=Settings)

# As in host/editors.js.
_EDITORS = ("form", "preview", "library", "setter", "sheet", "space", "worksheet")
_HEARD, _EDITORS_WANTED = "scripts-that-the-browser-has", "editors-are-wanted"

# The scripts are sent once and cached. Each view is this stub and its own data, which keeps the
# message for a change small.
_STUB = """
export default function (component) {
  const mount = () => {
    if (!window.zviz?.views[component.data.kind]) return;
    document.removeEventListener("zviz-ready", mount);
    window.zviz.mount(component);
  };
  document.addEventListener("zviz-ready", mount);
  mount();
  return () => {
    document.removeEventListener("zviz-ready", mount);
    window.zviz?.unmount(component.parentElement);
  };
}
"""


def _announced(styles: str) -> str:
    """The JavaScript that ends a script: it adds the styles, and wakes the views that wait."""
    return f"""document.head.append(element("style", {{}}, {json.dumps(styles)}));
document.dispatchEvent(new Event("zviz-ready"));"""


@lru_cache(maxsize=1)
def _registered(_: object) -> dict[str, Callable[..., Any]]:
    editors, shared = later_bundle("host/editors.js", after="host/host.js")
    scripts = {
        "view": _STUB,
        "library": f"""{bundle("host/host.js")}
if (!window.zviz.shared) {{
window.zviz.shared = {shared};
{_announced(player_styles("room/room.css"))}
}}
export default function () {{}}""",
        "editors": f"""function start() {{
if (!window.zviz?.shared || window.zviz.views.sheet) return;
const {shared} = window.zviz.shared;
{editors}
{_announced(asset("worksheet/worksheet.css") + asset("editor/editor.css"))}
}}
document.addEventListener("zviz-ready", start);
start();
export default function () {{}}""",
    }
    # No shadow root, so that embedders and tests find the readouts with querySelector.
    register = st.components.v2.component
    return {k: register(f"zviz_{k}", js=js, isolate_styles=False) for k, js in scripts.items()}


def load_script(name: Literal["library", "editors"]) -> None:
    """Send a script with each run, until a commit shows that the browser has it.

    The editors' script is sent only once a page has mounted an editor.
    """
    is_wanted = name == "library" or _EDITORS_WANTED in st.session_state
    if is_wanted and name not in st.session_state.get(_HEARD, ()):
        _registered(server())[name](key=name)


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
    acknowledged, scripts = f"{key}-acknowledged", ["library"]
    if kind in _EDITORS:
        scripts.append("editors")
        st.session_state[_EDITORS_WANTED] = True

    @uninterrupted()
    def receive() -> None:
        commit = st.session_state.get(key, {}).get("commit")
        if isinstance(commit, dict) and commit.get("id") != st.session_state.get(acknowledged):
            changes = commit.get("changes")
            st.session_state.setdefault(_HEARD, set()).update(scripts)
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
    _registered(server())["view"](key=key, data=data, width=width, on_commit_change=receive)


def hearing(kind: type[M], hear: Callable[[M], None]) -> Callable[[Fields], None]:
    """Wrap `hear` as an `on_commit` that ignores commits which do not fit the type `kind`."""
    return lambda commit: None if (known := checked(kind, commit)) is None else hear(known)


def changed(settings: S, commit: Fields) -> S:
    if not commit.keys() <= {field.name for field in dataclasses.fields(settings)}:
        raise ValueError("The page sent a change that this server does not know. Reload the page.")
    values: dict[str, Any] = parcels.resolved(commit, type(settings))
    return dataclasses.replace(settings, **values)
