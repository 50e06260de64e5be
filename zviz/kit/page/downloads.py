"""Buttons for files, which are made when someone asks and from the settings of that moment.

st.download_button's file belongs to the run that drew it: the next run drops it, and until then it
holds the old numbers. Here the request queues behind the changes, and the answer holds the file.
"""

import base64
import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

import streamlit as st

from zviz.kit.page.bridge import hearing, mount
from zviz.kit.page.messages import FilesCommit, FilesPayload


class File(NamedTuple):
    label: str
    name: str
    make: Callable[[], bytes | str]  # a ValueError is shown beside the button


def downloads(key: str, files: Sequence[File]) -> None:
    request = f"downloads-{key}-request"

    def note(commit: FilesCommit) -> None:
        st.session_state[request] = commit["label"]

    wanted, delivery = st.session_state.pop(request, None), None
    for file in (each for each in files if each.label == wanted):
        try:
            delivery = {**_delivery(file.name, file.make()), "label": file.label}
        except ValueError as error:
            delivery = {"refusal": str(error), "label": file.label}
    payload = FilesPayload(files=[file.label for file in files], delivery=delivery)
    mount("downloads", key, payload, hearing(FilesCommit, note))


def deliver(name: str, data: bytes) -> None:
    """Save a file that this run has made, where that takes long enough to show progress."""
    delivery = {**_delivery(name, data), "unasked": secrets.token_hex(4)}
    mount("downloads", "delivery", FilesPayload(files=[], delivery=delivery))


def _delivery(name: str, made: bytes | str) -> dict[str, str]:
    data = made.encode() if isinstance(made, str) else made
    return {"name": name, "base64": base64.b64encode(data).decode()}
