"""Upload or paste a table."""

import threading
from collections.abc import Callable
from typing import Any

import streamlit as st

from zviz.files.grid import MAX_BYTES, MAX_ROWS
from zviz.kit import prose
from zviz.kit.state import Page

# Reading takes many times a file's size in memory.
_one_at_a_time = threading.Lock()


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
    # A new uploader after each file, so that the same file can be opened again once corrected.
    upload_key = f"{key}-file-{st.session_state.setdefault(f'{key}-uploads', 0)}"

    def deliver(data: bytes | str) -> None:
        with page.reporting(), _one_at_a_time:
            on_data(data)

    def on_upload() -> None:
        if (file := st.session_state[upload_key]) is not None:
            st.session_state[f"{key}-uploads"] += 1
            deliver(file.getvalue())

    upload, paste = st.columns(2)
    with upload:
        st.file_uploader(label, key=upload_key, on_change=on_upload)
        prose.aside(f"{limits} Up to {MAX_BYTES >> 20} MB, also when unpacked.")
    with paste, st.form(f"{key}-form", border=False):
        st.text_area("Or paste cells, with their header", key=f"{key}-text")
        st.form_submit_button(
            "Read the pasted table", on_click=lambda: deliver(st.session_state[f"{key}-text"])
        )
