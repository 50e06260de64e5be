"""Build's picture, a board or an overview, with one Undo across both (web/board/bench.js)."""

from dataclasses import fields
from typing import Any

import streamlit as st

from zviz.core.finite.spaces import MAX_CONFIGURATIONS
from zviz.kit.board.payload import board_payload
from zviz.kit.page.bridge import Commit, changed, mount
from zviz.kit.page.state import Page
from zviz.space.generated import FiniteSpace
from zviz.space.scenario import BOARD_CONFIGURATIONS, Scenario
from zviz.topics.build.overview import overview_payload
from zviz.topics.build.settings import BuildSettings

_FIELDS = [field.name for field in fields(BuildSettings)]
_TABLES_KEPT = 20


def bench(page: Page[BuildSettings], space: FiniteSpace) -> None:
    settings = page.settings
    if settings.has_sliders:
        home = settings.home
        payload = board_payload(settings, home=home, epoch="build", also=_FIELDS, edit_prior=True)
        payload["options"]["imports"] = st.session_state.get("build-imports", 0)
    else:
        payload = {"overview": overview_payload(settings, space), "settings": _for_undo(settings)}
        payload["overview"]["about"] += "Click a column to look inside."
    mount("bench", "main", payload, lambda commit: page.change(lambda now: _apply(now, commit)))


def _large_tables() -> dict[str, Scenario]:
    tables: dict[str, Scenario] = st.session_state.setdefault("build-large-tables", {})
    return tables


def _for_undo(settings: BuildSettings) -> dict[str, Any]:
    """A large table stays in the session, and the browser's Undo holds a ticket for it."""
    plain = {name: getattr(settings, name) for name in _FIELDS}
    plain["recipe"] = settings.recipe and settings.recipe.to_json()
    if len(settings.scenario) <= BOARD_CONFIGURATIONS:
        return {**plain, "scenario": settings.scenario.to_json()}
    tables, ticket = _large_tables(), str(hash(settings.scenario))
    tables[ticket] = tables.pop(ticket, settings.scenario)
    while len(tables) > _TABLES_KEPT or sum(map(len, tables.values())) > 2 * MAX_CONFIGURATIONS:
        del tables[next(iter(tables))]
    return {**plain, "scenario": ticket}


def _apply(settings: BuildSettings, commit: Commit) -> BuildSettings:
    if isinstance(ticket := commit.get("scenario"), str):
        if ticket not in _large_tables():
            raise ValueError("The server no longer holds that large table. Import it again.")
        commit["scenario"] = _large_tables()[ticket]
    return changed(settings, commit)
