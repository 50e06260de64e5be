"""Text on the page. Nothing here reads Markdown or HTML, so people's names are safe in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape

import streamlit as st


@dataclass(frozen=True)
class Note:
    title: str
    text: str
    working: tuple[str, ...] = ()
    tone: str = "plain"  # or "selection" or "realization"


def heading(title: str, lead: str) -> None:
    st.html(f'<h1>{escape(title)}</h1><p class="zv-lead" aria-live="polite">{escape(lead)}</p>')


def section(title: str, cards: Sequence[Note] = (), remark: str = "") -> None:
    below = f'<p class="zv-lead">{escape(remark)}</p>' if remark else ""
    st.html(f"<h2>{escape(title)}</h2>{_notes(cards) if cards else ''}{below}")


def paragraph(text: str) -> None:
    st.html(f'<p class="zv-text">{escape(text)}</p>')


def aside(text: str) -> None:
    st.html(f'<p class="zv-text zv-lead">{escape(text)}</p>')


def message(text: str, *, error: bool = False, solved: bool = False) -> None:
    kind, role = "zv-message zv-solved" if solved else "zv-message", "alert" if error else "status"
    st.html(f'<div class="{kind}" role="{role}">{escape(text)}</div>')


def definitions(meanings: Mapping[str, str]) -> None:
    items = (f"<dt>{escape(word)}</dt><dd>{escape(text)}</dd>" for word, text in meanings.items())
    st.html(f'<dl class="zv-glossary" tabindex="0">{"".join(items)}</dl>')


def notes(cards: Iterable[Note]) -> None:
    """Short notes side by side, each with its arithmetic if it has any."""
    st.html(_notes(cards))


def _notes(cards: Iterable[Note]) -> str:
    def markup(note: Note) -> str:
        lines = escape("\n".join(note.working))
        working = f'<p class="zv-working">{lines}</p>' if lines else ""
        return (
            f'<section class="zv-note zv-{note.tone}"><h3>{escape(note.title)}</h3>'
            f"<p>{escape(note.text)}</p>{working}</section>"
        )

    return f'<div class="zv zv-notes">{"".join(map(markup, cards))}</div>'
