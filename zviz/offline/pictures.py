"""What a link shows, as data for the app's own drawing code."""

from dataclasses import replace
from typing import Any

from zviz import work
from zviz.course.address import Address
from zviz.files import link
from zviz.kit.lessons.place import picture_query
from zviz.kit.page.controls import Remark
from zviz.kit.page.messages import Exported, LivePayload
from zviz.kit.page.topic import Topics
from zviz.kit.views.picture import packed, packed_sweep
from zviz.kit.views.runner import view_of
from zviz.kit.views.view import Frame, View, given
from zviz.text import quoted


def picture_at(address: Address, topics: Topics, epoch: str, *, glide: bool) -> Exported:
    topic = topics[address.page]
    query = picture_query(topic, address.query)
    token = query.get(link.PARAMETER)
    settings = link.decode(token, topic.key, topic.settings) if token else topic.settings()
    settings = settings.under_shortcut(query)
    if settings.link_caveat:
        raise ValueError("It needs a table, which no link holds.")
    if topic.exported:
        return topic.exported(settings, epoch, glide)
    if (view := view_of(topic, settings)).key != settings.view:
        raise ValueError(f"Its page has no view {quoted(settings.view)}.")
    remarks = (each.text for each in given(view.controls, settings) if isinstance(each, Remark))
    return Exported(kind="live", payload=_sweeps(view, settings), caption=" ".join(remarks))


def _sweeps(view: View[Any], settings: Any) -> LivePayload:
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
