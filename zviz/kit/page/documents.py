"""Mounts an editor from web/, and answers each revision of its document that it sends.

The browser alone edits and stores the document. An answer is only shown, and never changes it.
"""

import json
from collections.abc import Callable, Mapping

import streamlit as st

from zviz.kit.page.bridge import mount
from zviz.kit.page.messages import DocumentCommit, Fields, Json, checked


def mount_editor(
    kind: str,
    payload: Json,
    check: Callable[[Fields], Mapping[str, object]],
    *,
    largest: int,
    on_commit: Callable[[Fields], None] = lambda _: None,
    stretches: bool = True,
) -> None:
    """Show the view `kind`, with what `check` finds in the last revision that it sent.

    `check` is a pure function, and a ValueError from it becomes the answer's `refusal`. A document
    of more than `largest` characters is refused unread. `on_commit` hears what else a commit holds,
    which is meant for the address.
    """

    def hear(commit: Fields) -> None:
        if known := checked(DocumentCommit, commit):
            fits = len(json.dumps(known["sent"], ensure_ascii=False)) <= largest
            st.session_state[_key(kind)] = known["revision"][:40], known["sent"] if fits else None
        on_commit(commit)

    answer: dict[str, object] | None = None
    if _key(kind) in st.session_state:
        revision, sent = st.session_state[_key(kind)]
        try:
            if sent is None:
                raise ValueError(f"This is too large to check: the limit is {largest >> 10:,} kB.")
            answer = {**check(sent), "revision": revision}
        except ValueError as error:
            answer = {"refusal": str(error), "revision": revision}
    mount(kind, "main", {**payload, "answer": answer}, hear, stretches=stretches)


def last_sent(kind: str) -> Fields:
    """The document that an editor sent last, for a button that plays, shares or exports it."""
    return st.session_state.get(_key(kind), ("", None))[1] or {}


def _key(kind: str) -> str:
    return f"sent-by-{kind}"
