"""Boxes of text, and tables of them. What is typed is a draft, which the browser keeps.

A draft holds only the boxes that were typed in. It lasts until Python takes it, or it is discarded.
"""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import streamlit as st

from zviz.core.rules.mistakes import RuleError
from zviz.kit.page.bridge import hearing, mount
from zviz.kit.page.controls import Control
from zviz.kit.page.messages import FormCommit, FormPayload, Verdict
from zviz.kit.page.state import Page

Texts = Mapping[str, str]

_DISCARD = "discard"
_CONTEXT = 50
_LAST_EDIT = "settings-that-a-form-made"
_KEYS_REMEMBERED = 8


class DraftError(ValueError):
    """A refusal that offers a button, empties some boxes, or is `calm` as nothing is wrong yet."""

    def __init__(
        self, cause: object, *, remedy: str = "", emptied: Sequence[str] = (), calm: bool = False
    ) -> None:
        super().__init__(str(cause))
        self.remedy, self.emptied, self.calm = remedy, emptied, calm


@dataclass(frozen=True)
class Box:
    """Or, in a form with rows, a column. A file arrives as base64, and its `limit` is in bytes.

    Several arrive as JSON: a list of pairs, each a name and its base64.
    """

    key: str
    label: str
    text: str = ""
    _: KW_ONLY
    kind: Literal["line", "lines", "formula", "menu", "checks", "file", "files", "fixed"] = "line"
    hint: str = ""
    limit: int = 10_000
    options: Mapping[str, str] = field(default_factory=dict)
    echo: Sequence[object] = ()  # how its text was read, as trees of MathML


@dataclass(frozen=True)
class Form(Control):
    """`take` gets the draft and the button that sent it, if any. It may return words to show.

    If it raises a ValueError, the draft stays with that message.
    """

    key: str
    boxes: Sequence[Box]
    take: Callable[[Texts, str], str | None]
    _: KW_ONLY
    about: object = ""  # a draft belongs to this, and waits out of sight while it is another
    # If an edit by this form, or by another that has a subject, changes `about` and leaves this as
    # it was, the draft moves along.
    subject: object = None
    rows: Sequence[Sequence[str]] | None = None  # each named by its first cell
    buttons: Sequence[str] = ()
    sends: Literal["button", "change", "typing"] = "change"
    look: Literal["column", "inline", "row", "bare row", "flow"] = "column"
    unsent: str = ""  # what to say of a draft that was not taken
    emptier: str = ""  # the label of a button that empties every box
    is_private: bool = False  # then the draft lasts only as long as the tab

    @property
    def draft(self) -> str:
        """Its key in the browser's storage."""
        about = hashlib.blake2b(repr(self.about).encode(), digest_size=6).hexdigest()
        return f"{'tab/' * self.is_private}draft/{self.key}/{about}"

    def _keys(self, page: Page[Any]) -> list[str]:
        """Those that its draft has had, and last the present one."""
        if self.subject is None:
            return [self.draft]
        draft, trail, edit = self.draft, f"keys-{self.key}", st.session_state.get(_LAST_EDIT)
        subject, seen, keys = st.session_state.get(trail, (None, None, []))
        if keys[-1:] != [draft]:
            follows = self.subject == subject and edit is not seen and edit == [page.settings]
            keys = [*keys[-_KEYS_REMEMBERED:], draft] if follows else [draft]
        st.session_state[trail] = self.subject, edit, keys
        return list(keys)

    def draw(self, page: Page[Any]) -> None:
        *formerly, draft = keys = self._keys(page)

        def hear(commit: FormCommit) -> None:
            verdict: Verdict = {"id": commit["id"], "problem": ""}
            page.error = page.notice = None
            try:
                if commit["draft"] not in keys:
                    raise ValueError("The page changed before this arrived.")
                if commit["button"] != _DISCARD:
                    verdict["said"] = self.take(commit["typed"], commit["button"]) or ""
                if self.subject is not None:
                    st.session_state[_LAST_EDIT] = [page.settings]  # a new list for each edit
            except ValueError as error:
                verdict = _refusal(commit["id"], error)
            st.session_state[f"verdict-{self.key}"] = verdict

        payload: FormPayload = {
            "draft": draft,
            "formerly": formerly,
            "boxes": [{**vars(box), "options": list(box.options.items())} for box in self.boxes],
            "rows": self.rows,
            "buttons": self.buttons,
            "sends": self.sends,
            "look": self.look,
            "unsent": self.unsent,
            "emptier": self.emptier,
            "verdict": st.session_state.get(f"verdict-{self.key}"),
        }
        kind, fits = "form" if self.rows is None else "sheet", self.look in ("inline", "bare row")
        mount(kind, self.key, payload, hearing(FormCommit, hear), stretches=not fits)


def was_refused(key: str) -> bool:
    return bool(st.session_state.get(f"verdict-{key}", {}).get("problem"))


def _refusal(sent: str, error: ValueError) -> Verdict:
    verdict: Verdict = {"id": sent, "problem": str(error)}
    if isinstance(error, DraftError):
        verdict |= {"remedy": error.remedy, "emptied": error.emptied, "calm": error.calm}
    mistake = error.__cause__ or error
    if isinstance(mistake, RuleError) and mistake.span[1]:
        text, (start, end) = mistake.typed.text, mistake.span
        before = "…" * (start > _CONTEXT) + text[max(0, start - _CONTEXT) : start]
        after = text[end : end + _CONTEXT] + "…" * (len(text) > end + _CONTEXT)
        verdict["marked"] = before, text[start:end], after
    return verdict


def edited_rows(rows: Sequence[Texts], typed: Texts) -> list[dict[str, str]]:
    """A sheet's rows under its draft, whose keys are a row's name, a line break and a column.

    A new row's name is a tab and a number. A row is removed under its name with no column.
    """
    columns = list(rows[0])
    named = {row[columns[0]]: row for row in rows}
    added = {key.partition("\n")[0] for key, text in typed.items() if key[:1] == "\t" and text}
    named |= {name: {} for name in sorted(added, key=lambda name: (len(name), name))}
    return [
        {each: typed.get(f"{name}\n{each}", row.get(each, "")).strip() for each in columns}
        for name, row in named.items()
        if not typed.get(f"{name}\n")
    ]
