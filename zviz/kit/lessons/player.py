"""Plays a lesson under any page's route. The browser turns it, and tells Python where it is.

Python answers with that scene and the next one, so a turn waits for nothing.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from zviz import work
from zviz.course.address import Address
from zviz.course.lesson import MAX_STEPS
from zviz.course.ours import INVITATIONS, OURS, PAPER_KEY
from zviz.course.paper_steps import label_of, stop_of
from zviz.files import link
from zviz.kit.lessons import scenes
from zviz.kit.lessons.place import Place
from zviz.kit.page.address import Query, bar, presenting
from zviz.kit.page.bridge import changed, hearing, mount
from zviz.kit.page.controls import Action
from zviz.kit.page.current import current_page
from zviz.kit.page.internals import is_partial_run, plotly_address, stop_if_unwanted
from zviz.kit.page.messages import Fields, Json, Picture, PlayerCommit, PlayerPayload
from zviz.kit.page.share import close_share, is_sharing
from zviz.kit.page.topic import Page
from zviz.kit.store import parcels
from zviz.kit.store.addresses import last_query
from zviz.kit.store.kept import NotHereYetError, kept

_HAS = "frames-in-the-browser"
_HELD = "scenes-in-the-browser"
_AHEAD = "next-scene-is-wanted"
_ATTEMPT = "attempt-at-a-task"
_WAS_SHARING = "share-was-open"
_LARGEST_ATTEMPT = 64 << 10


def start(page: Page[Any], query: Mapping[str, str], *, present: bool = False) -> None:
    st.session_state.pop(_HELD, None)
    with page.reporting():
        if place := Place.in_query(query):
            bar().go(Address(page.host, place.query), present=present)


def invitation(page: Page[Any]) -> None:
    def hear(commit: Fields) -> None:
        start(page, {"lesson": str(commit.get("lesson"))})

    mount("invitation", "main", {"offers": INVITATIONS}, hear)


def ways_to_results(page: Page[Any], results: Sequence[str]) -> None:
    """Name the paper's results that a page shows, each as a button that leads to its stop."""
    with st.container(key="results", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html('<p class="zv-credit">In the paper:</p>', width="content")
        for name in results:
            go = partial(start, page, {"lesson": PAPER_KEY, "stop": str(stop_of(name))})
            Action(label_of(name), go, look="tertiary").draw(page)


def play(first: Page[Any]) -> None:
    def around(page: Page[Any]) -> object:
        return page.error, page.notice, page.draws_itself and (page.place and page.place.epoch)

    drawn = around(first)
    st.session_state[_WAS_SHARING] = is_sharing()

    @st.fragment
    def player() -> None:
        page = first
        if is_partial_run():
            try:
                page = current_page(first.topics[first.host], first.topics)
            except NotHereYetError:
                st.rerun()
            if around(page) != drawn or kept().has_news or st.session_state[_WAS_SHARING]:
                st.rerun()
        if place := page.place:
            with work.working(work.SHARED, lambda share, text: stop_if_unwanted()):
                payload = _payload(page, place)
            mount("player", "main", payload, hearing(PlayerCommit, lambda said: _hear(page, said)))

    player()


def _payload(page: Page[Any], place: Place) -> PlayerPayload:
    """The payload with this scene and the next. The next is drawn only on request, to save time."""
    staged = {place.number: scenes.staged(place.step, page.topics)}
    if (after := place.number + 1) < len(place.lesson.steps):
        make = scenes.staged if st.session_state.pop(_AHEAD, False) else scenes.as_far_as_made
        staged[after] = make(place.lesson.steps[after], page.topics)
    frames = {key: packed for each in staged.values() for key, packed in each.frames.items()}
    own, pictures = None, staged[place.number].scene["pictures"]
    if pictures and page.draws_itself:
        own = Picture(**{**pictures[0], "kind": "page", "caption": ""})
    elif pictures and place.address and page.settings != page.home:
        with suppress(ValueError):  # then the step's own picture stays
            own, more = scenes.picture_of(
                page.topics,
                page.name,
                page.settings,
                page.home,
                place.named,
                pictures[-bool(place.answer)]["quotes"],
            )
            frames |= more
    has, held = st.session_state.get(_HAS, ()), st.session_state.get(_HELD, ())
    carried = [] if place.reference in OURS else parcels.names_in(place.reference)
    return {
        "lesson": scenes.outline_of(place.reference, place.lesson),
        "place": {"number": place.number, "answer": place.answer},
        "scenes": {n: each.scene for n, each in staged.items() if (place.reference, n) not in held},
        "own": own,
        "frames": {key: packed for key, packed in frames.items() if key not in has},
        "verdict": _verdict_at(place),
        "plotly": plotly_address(),
        "room": {"presenting": presenting(), "parcels": carried},
    }


def _verdict_at(place: Place) -> Json | None:
    attempt, task = st.session_state.get(_ATTEMPT, {}), place.step.task
    if not task or attempt.get("task") != task.id:
        return None
    return {**task.verdict_on(attempt), "attempt": str(attempt.get("number"))[:20]}


def _hear(page: Page[Any], commit: PlayerCommit) -> None:
    st.session_state[_HAS] = [key[:20] for key in commit.get("has", [])[:100]]
    st.session_state[_AHEAD] = commit.get("ahead")
    reference = commit.get("lesson", page.place and page.place.reference)
    st.session_state[_HELD] = {(reference, number) for number in commit.get("held", [])[:MAX_STEPS]}
    if "attempt" in commit and len(repr(commit["attempt"])) <= _LARGEST_ATTEMPT:
        st.session_state[_ATTEMPT] = commit["attempt"]
    if "lesson" not in commit:
        return
    with page.reporting():
        words = {k: str(commit.get(k, "")) for k in ("lesson", "stop", "answer")}
        if not (place := Place.in_query(words)):
            return
        close_share()
        state, then = commit.get("state", {}), commit.get("then")
        page.is_finished = bool(then) and place.number == len(place.lesson.steps) - 1
        if then == "leave":
            bar().go(Address(page.host, last_query(page.host, wait=True)))
        elif then == "open" and (address := place.address):
            bar().go(Address(address.page, _full_page_query(page, place, address, state)))
        else:
            bar().go(Address(page.host, {**place.query, **_picture_query(page, place, state)}))


def _full_page_query(
    page: Page[Any], place: Place, address: Address, state: dict[str, object]
) -> Query:
    """The query that opens a picture on its full page, without what its scene hides or renames."""
    shown = changed(scenes.settings_at(address, page.topics), state)
    if (whole := shown.outside_a_scene()) != shown:
        return {link.PARAMETER: parcels.encoded(address.page, whole)}
    if picture := _picture_query(page, place, state):
        return picture
    is_own = page.topics[address.page].own_work and not address.query
    return last_query(address.page, wait=True) if is_own else dict(address.query)


def _picture_query(page: Page[Any], place: Place, state: dict[str, object]) -> Query:
    """The query that holds the visitor's changes to the step's picture, or {} if there are none."""
    if page.place and page.place.epoch == place.epoch and page.draws_itself:
        return page.query
    if not (state and place.address):
        return {}
    home = scenes.settings_at(place.address, page.topics)
    if (settings := changed(home, state)) == home:
        return {}
    return {link.PARAMETER: parcels.encoded(place.address.page, settings, place.max_token_length)}
