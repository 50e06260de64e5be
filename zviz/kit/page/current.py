"""Finds the page that is on show from the address, and keeps it in the session."""

from typing import Any
from urllib.parse import urlencode

import streamlit as st

from zviz.kit.lessons.place import Place
from zviz.kit.page.address import bar
from zviz.kit.page.topic import Page, Topic, Topics
from zviz.kit.store.addresses import address_key
from zviz.kit.store.kept import kept


def current_page(host: Topic[Any], topics: Topics) -> Page[Any]:
    """The page that the address names: that of `host`, or of a lesson's step under its route."""
    query, place, trouble = bar().read(host.key), None, None
    try:
        place = Place.in_query(query)
        topic = topics[place.address.page] if place and place.address else host
        query, set_aside = topic.arrival(query)
        if set_aside:
            kept().write(address_key(host.key), urlencode(set_aside))
        place = Place.in_query(query)
    except ValueError as error:
        trouble = str(error)
    topic = topics[place.address.page] if place and place.address else host
    page: Page[Any] | None = st.session_state.get("page")
    epoch = place and place.epoch
    if not page or page.host != host.key or epoch != (page.place and page.place.epoch):
        if page and not (page.place and place):
            page.note_address()
        page = st.session_state["page"] = Page(topic, topics, host.key, place)
    page.place, page.is_finished = place, False
    page.follow(query)
    page.error = trouble or page.error
    return page
