"""What a link shows, as data for the app's own drawing code."""

from dataclasses import replace
from typing import Any

from zviz import work
from zviz.course.address import Address
from zviz.files import link
from zviz.kit.board.payload import board_payload
from zviz.kit.board.settings import BoardSettings
from zviz.kit.page.controls import Remark
from zviz.kit.views.picture import packed, packed_sweep
from zviz.kit.views.view import Frame, View, given
from zviz.offline.catalog import SETTINGS, VIEWS
from zviz.text import quoted
from zviz.topics.build.overview import overview_payload
from zviz.topics.build.settings import BuildSettings
from zviz.topics.exercises.controls import exercise_board, exercise_heading
from zviz.topics.exercises.settings import ExerciseSettings
from zviz.topics.split.board import split_payload
from zviz.topics.split.settings import SplitSettings


def scene_at(address: Address, epoch: str, *, glide: bool) -> dict[str, Any]:
    """The `kind` of view, its `payload`, and a `caption` in place of what needs Python."""
    kind = SETTINGS[address.page]
    token = address.query.get(link.PARAMETER)
    settings = link.decode(token, address.page, kind) if token else kind()
    settings = settings.under_shortcut(address.query)
    if settings.link_caveat:
        raise ValueError("It needs a table, which no link holds.")
    if isinstance(settings, SplitSettings):
        payload = split_payload(settings, home=settings, epoch=epoch, glide=glide)
        return {"kind": "board", "payload": payload, "caption": ""}
    if isinstance(settings, ExerciseSettings):
        caption = "{}: {} Only the app can check an answer.".format(*exercise_heading(settings))
        return {"kind": "board", "payload": exercise_board(settings, epoch), "caption": caption}
    if isinstance(settings, BuildSettings):
        return _space(settings, epoch)
    key = vars(settings)["view"]
    if (address.page, key) not in VIEWS:
        raise ValueError(f"Its page has no view {quoted(key)}.")
    view = VIEWS[address.page, key]
    remarks = (each.text for each in given(view.controls, settings) if isinstance(each, Remark))
    return {"kind": "live", "payload": _sweeps(view, settings), "caption": " ".join(remarks)}


def _space(settings: BuildSettings, epoch: str) -> dict[str, Any]:
    rule = settings.recipe.rule.to_json() if settings.recipe and settings.recipe.rule else {}
    typed = (f"{box}: {text}" for box, text in rule.items() if text and box != "compare")
    if settings.has_sliders:
        board = BoardSettings(settings.shown, settings.unit, settings.locked, settings.editing)
        kind, payload = "board", board_payload(board, home=board, epoch=epoch, edit_prior=True)
    else:
        overview = overview_payload(replace(settings, panel="charts"), settings.finite_space)
        kind, payload = "overview", {"overview": overview, "settings": {}}
    return {"kind": kind, "payload": payload, "caption": " · ".join(typed)}


def _sweeps(view: View[Any], settings: Any) -> dict[str, Any]:
    def drawn(at: Any) -> Frame:
        work.report()
        frame = view.frame(at)
        return replace(frame, charts=[replace(chart, handle=None) for chart in frame.charts])

    frame, sliders = drawn(settings), given(view.sliders, settings)
    on_a_plane = any(chart.square and chart.boxed for chart in frame.charts[:1])
    return {
        "view": view.key,
        "layout": "plane" if on_a_plane else "row",
        "alone": True,
        "sliders": [slider.described(settings, slider.field) for slider in sliders],
        "frame": packed([frame]),
        "sweeps": [packed_sweep(slider, settings, slider.field, drawn) for slider in sliders],
    }
