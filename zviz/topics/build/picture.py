"""Build's picture, a board or an overview. Through it the browser's space reaches the address."""

import secrets
from dataclasses import fields, replace

import streamlit as st

from zviz.files import link
from zviz.kit.board.payload import board_payload
from zviz.kit.page.bridge import changed, mount
from zviz.kit.page.messages import BoardPayload, Fields, Json, OverviewPayload, Pictured
from zviz.kit.page.topic import Page
from zviz.space.generated import FiniteSpace
from zviz.topics.build.overview import overview_payload
from zviz.topics.build.settings import BuildSettings

IMPORTED = "build-imported"  # the work that was imported last

_ARRIVAL = "build-arrival"
_FIELDS = [field.name for field in fields(BuildSettings)]


def draw_picture(page: Page[BuildSettings], space: FiniteSpace) -> None:
    settings, epoch = page.settings, page.name
    payload: BoardPayload | OverviewPayload
    if settings.has_sliders:
        home = settings.home
        payload = board_payload(settings, home=home, epoch=epoch, also=_FIELDS, edit_prior=True)
        payload["options"]["imports"] = str(st.session_state.get(IMPORTED, ""))
    else:
        overview = overview_payload(settings, space)
        overview["about"] += "Click a column to look inside."
        payload = OverviewPayload(overview=overview, settings=_for_undo(page), epoch=epoch)

    def hear(commit: Fields) -> None:
        name = _arrival(page)
        page.change(lambda now: changed(now, commit))
        st.session_state[_ARRIVAL] = _space_of(page.settings), name

    mount("space", "main", {**payload, "arrival": _arrival(page)}, hear, lambda: _arrival(page))


def _space_of(settings: BuildSettings) -> object:
    return settings.scenario, settings.recipe, settings.preset


def _arrival(page: Page[BuildSettings]) -> str:
    """A name that changes when anything but the browser's own commit brings another space.

    It is the commits' epoch, so an edit of the space before cannot undo a preset or an import.
    """
    space, name = st.session_state.get(_ARRIVAL, (None, ""))
    if space != _space_of(page.settings):
        name = secrets.token_hex(4)
        st.session_state[_ARRIVAL] = _space_of(page.settings), name
    return str(name)


def _for_undo(page: Page[BuildSettings]) -> Json:
    """The settings for Undo, as the address has them: a large table is only its parcel's name."""
    token = page.query.get(link.PARAMETER)
    linked = link.fields_of(token) if token else page.settings.to_json()
    recipe = page.settings.recipe
    return {**BuildSettings.defaults(), **linked, "recipe": recipe and recipe.to_json()}


def pictured(settings: BuildSettings, home: BuildSettings) -> Pictured:
    rule = settings.recipe.rule.texts if settings.recipe and settings.recipe.rule else {}
    typed = " · ".join(f"{box}: {text}" for box, text in rule.items() if text and box != "compare")
    if settings.has_sliders:
        start = home if home.has_sliders else settings
        live = board_payload(settings, home=start, epoch="", edit_prior=True)
        return Pictured(kind="board", payload=live, caption=typed)
    overview = overview_payload(replace(settings, panel="charts"), settings.finite_space)
    if overview["steering"]:
        overview["steering"] = {**overview["steering"], "behaviors": []}  # that menu needs Python
    steered = OverviewPayload(overview=overview, settings={}, epoch="")
    return Pictured(kind="overview", payload=steered, caption=typed)
