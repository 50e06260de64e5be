"""A part of a page whose controls rerun only that part, which halves the cost of a change."""

from collections.abc import Callable

import streamlit as st

from zviz.kit.page.address import bar
from zviz.kit.page.controls import WIDGET_USED
from zviz.kit.page.holder import S
from zviz.kit.page.internals import is_partial_run
from zviz.kit.page.share import is_sharing
from zviz.kit.page.topic import Page
from zviz.kit.store.kept import NotHereYetError, kept


def rerun_alone(
    page: Page[S], draw: Callable[[], None], around: Callable[[S], object] = lambda _: None
) -> None:
    """Call `draw` as a fragment, whose controls rerun only that part of the page.

    `around` gives all that the rest shows of the settings. If that changes, the whole page reruns.
    """

    def elsewhere() -> object:
        return page.error, page.notice, page.settings if is_sharing() else around(page.settings)

    drawn = elsewhere()
    st.session_state.pop(WIDGET_USED, None)

    @st.fragment
    def part() -> None:
        # A widget that is used in the same instant as the part has its change sent with the part's.
        is_local = WIDGET_USED not in st.session_state and elsewhere() == drawn
        if is_partial_run() and (kept().has_news or not is_local):
            st.rerun()
        bar().write(page.host)
        try:
            draw()
        except NotHereYetError:
            if is_partial_run():
                st.rerun()

    part()
