"""Tabs serve test after test. One that has Streamlit and Plotly compiled saves seconds a visit."""

import os
from collections import defaultdict
from contextlib import contextmanager

from tests.browser.visitor import LAPTOP, Visitor, slow_line
from tests.catalog import link_to_play
from zviz.course.lesson import Lesson, Step

_DEVICE = ("has_touch", "is_mobile")  # what cannot change in an open tab
_EMPTY_PAGE = link_to_play(Lesson(steps=[Step("Between two tests")]))
_FORGET = "[sessionStorage, localStorage].forEach((area) => area.clear())"


def _put_down_the_mouse(page):
    page.mouse.up()
    page.mouse.move(0, 0)


def _look_as(page, viewport=LAPTOP, color_scheme="null", reduced_motion="reduce", **device):
    assert device.keys() <= {*_DEVICE}
    page.set_viewport_size(dict(zip(("width", "height"), viewport, strict=True)))
    page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion)


def _device_of(look):
    return tuple(name for name in _DEVICE if look.get(name))


class Tabs:
    def __init__(self, browser):
        self._browser = browser
        self._idle = defaultdict(list)
        self._regulars = {}

    def _new(self, device):
        page = self._browser.new_context(**dict.fromkeys(device, True)).new_page()
        if os.environ.get("ZVIZ_SLOW_LINE"):
            slow_line(page)
        return page

    @contextmanager
    def lent(self, *, cold, for_file, **look):
        """A blank tab, with nothing left of earlier visits but the browser's caches."""
        # A file opens in another process, which would end the one that has compiled so much.
        idle = [] if cold else self._idle[_device_of(look), for_file]
        page = idle.pop() if idle else self._new(_device_of(look))
        _look_as(page, **look)
        yield page
        if cold or page.is_closed():
            page.context.close()
            return
        for other in set(page.context.pages) - {page}:
            other.close()
        page.evaluate(f"addEventListener('pagehide', () => {_FORGET})")
        _put_down_the_mouse(page)
        page.goto("about:blank")
        idle.append(page)

    def regular(self, home, **look):
        """A visitor who stays in the app for good, on a page without views and with no work."""
        if (device := _device_of(look)) not in self._regulars:
            idle = self._idle[device, False]
            page = idle.pop() if idle else self._new(device)
            self._regulars[device] = Visitor(page, home + _EMPTY_PAGE)
        visitor = self._regulars[device]
        _put_down_the_mouse(visitor.page)
        visitor.page.keyboard.press("Escape")
        visitor.go(_EMPTY_PAGE)
        visitor.page.evaluate(f"{_FORGET}; dispatchEvent(new StorageEvent('storage'))")
        _look_as(visitor.page, **look)
        return visitor

    def dismiss_regulars(self):
        """After a failure, which may have left them in any state."""
        while self._regulars:
            self._regulars.popitem()[1].page.context.close()
