"""All that the Python code assumes of Streamlit beyond its documentation.

The style sheets, web/host.js and web/clicker.js also name parts of Streamlit's page. Browser tests
cover all of it, and requirements.txt admits only the version that they have run on.
"""

from functools import lru_cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def server() -> object:
    """What is registered belongs to one server, and tests start many in one process."""
    return Runtime.instance()


def went_back() -> bool:
    """Whether Back or Forward started this run. A popstate listener would tell too late."""
    return getattr(get_script_run_ctx(), "is_history_navigation", True)


def stop_if_unwanted() -> None:
    """Streamlit ends a run that its visitor has left, or overtaken, when the run looks at it."""
    st.session_state.get("anything")


def plotly_address() -> str:
    """Where the plotly package's own script is served, from the root of the app."""
    return _served_plotly(server())


@lru_cache(maxsize=1)
def _served_plotly(_: object) -> str:
    # A component's folder is served as it is, which is documented. The route to it is not.
    package = find_spec("plotly")
    folder = Path((package and package.origin) or "").with_name("package_data")
    name = declare_component("plotly", path=folder).name
    return f"component/{name}/plotly.min.js?v={version('plotly')}"
