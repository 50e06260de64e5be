"""Upload or paste a table."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

import streamlit as st
from streamlit.typing import UploadedFile

from zviz import work
from zviz.files.grid import MAX_BYTES, MAX_ROWS, check_size
from zviz.files.package import unpacked_size
from zviz.kit.page import prose
from zviz.kit.page.internals import free_upload, successor_key, visitor_has_left
from zviz.kit.page.state import Page

T = TypeVar("T")

# Reading takes many times a file's size in memory, so large files take turns.
_LARGE_FILES = work.Queue()
_SMALL_BYTES = 256 << 10


class _VisitorLeft(BaseException):
    """Not an Exception, so that no reader takes it for a fault of the file."""


def uploader(
    label: str, key: str, on_data: Callable[[bytes], None], max_bytes: int = MAX_BYTES
) -> None:
    # A new uploader after each file, so that the same file can be opened again once corrected.
    counter = f"{key}-uploads"
    key = successor_key(f"{key}-file", st.session_state.setdefault(counter, 0))

    def on_upload() -> None:
        # A browser that lags names the file again, and finds it freed.
        if isinstance(file := st.session_state[key], UploadedFile):
            st.session_state[counter] += 1
            free_upload(file.file_id)
            with file:
                on_data(file.getvalue())

    st.file_uploader(label, key=key, on_change=on_upload, max_upload_size=max_bytes >> 20)


def table_input(
    page: Page[Any],
    key: str,
    on_data: Callable[[bytes | str], None],
    *,
    label: str = "Upload a CSV, TSV or xlsx file",
    limits: str = f"Up to {MAX_ROWS:,} rows.",
) -> None:
    """`on_data` gets the file's bytes or the pasted text. A ValueError from it is shown."""
    key = f"{page.name}-{key}"

    def deliver(data: bytes | str) -> None:
        with page.reporting():
            check_size(data)
            in_turn(data, on_data)

    upload, paste = st.columns(2)
    with upload:
        uploader(label, key, deliver)
        prose.aside(f"{limits} Up to {MAX_BYTES >> 20} MB.")
    with paste, st.form(f"{key}-form", border=False):
        st.text_area("Or paste cells, with their header", key=f"{key}-text")
        st.form_submit_button(
            "Read the pasted table", on_click=lambda: deliver(st.session_state[f"{key}-text"])
        )


def in_turn(data: bytes | str, read: Callable[[bytes | str], T]) -> T:
    def stop_if_left(share: float, text: str) -> None:
        if visitor_has_left():
            raise _VisitorLeft

    turn = _LARGE_FILES.turn() if unpacked_size(data) > _SMALL_BYTES else nullcontext()
    try:
        with work.working(work.SHARED, stop_if_left), turn:
            return read(data)
    except _VisitorLeft:
        raise ValueError("The connection broke while the table was read. Open it again.") from None
