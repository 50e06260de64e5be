"""A static site: the boards and lessons that zviz exports, under one menu."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape
from urllib.parse import quote

from zviz import work
from zviz.course.address import Address
from zviz.course.lesson import PAGE, Lesson
from zviz.course.ours import ABOUT_OURS, INVITATIONS, OURS, PAPER_KEY, stops_in
from zviz.files.standalone import CREDIT, BoardPage, Surroundings, html_page
from zviz.kit.lessons.whole import MAX_BYTES
from zviz.kit.page.assets import asset, board_styles, plotly_file
from zviz.kit.page.topic import Topics
from zviz.kit.views.wording import counted
from zviz.offline.board import board_page
from zviz.offline.export import web_page
from zviz.text import file_stem, quoted

OWN_PREFIX = "lesson-"

_MOST_LESSONS = 40
_FIRST = "index.html"
_ONLY_IN_THE_APP = (
    "This site is a copy of zviz that needs no server, and except for your answers to exercises, "
    "the address of a page holds what you see on it. Only the full app has live rooms, typed "
    "rules, uploaded tables, the lesson editor, checked answers, and the whole of the pages on "
    "bounds, symmetry, continuous spaces and networks."
)
_LESSONS_LEAD = "Lessons on how the KL divergence of PAC-Bayes splits, with pictures that you move."


def check_lesson_count(count: int) -> None:
    if count > _MOST_LESSONS:
        raise ValueError(f"A site holds up to {_MOST_LESSONS} lessons beside ours.")


def site_files(
    own: Sequence[Lesson], topics: Topics, listener: work.Listener
) -> tuple[dict[str, bytes], list[str]]:
    """The site's files by name, and a sentence for each thing that a step lacks in them."""
    check_lesson_count(len(own))
    pages = {key: topic.on_a_site() for key, topic in topics.items() if topic.on_a_site}
    names = {key: _FIRST if topics[key].route == "/" else f"{key}.html" for key in (*pages, PAGE)}
    menu = {names[key]: label for key, label in topics.labels.items() if key in names}
    ours, theirs = {f"{key}.html": OURS[key] for key in ABOUT_OURS}, _by_file_name(own)
    plotly_name, plotly = plotly_file()
    files, remarks = {".nojekyll": b"", plotly_name: plotly}, []  # the first is for GitHub Pages

    def link_to(address: Address) -> str:
        return names.get(address.page, "")

    def around(current: str) -> Surroundings:
        return Surroundings(_menu(menu, current), styles=asset("player/site.css"))

    lessons = {names[key]: page for key, page in pages.items() if isinstance(page, Lesson)}
    lessons |= ours | theirs
    for number, (name, lesson) in enumerate(lessons.items()):

        def progress(share: float, text: str, done: int = number, of: Lesson = lesson) -> None:
            listener((done + share) / len(lessons), f"{quoted(of.title)}: {text or 'Drawing…'}")

        key = name.removesuffix(".html")
        setting = replace(around(name if name in menu else names[PAGE]), description=_about(key))
        try:
            files[name], lacks = web_page(
                key if name in ours else "", lesson, topics, progress, link_to, plotly_name, setting
            )
        except ValueError as error:
            raise ValueError(f"{quoted(lesson.title)}: {error}") from None
        remarks += [f"{quoted(lesson.title)}: {lack}" for lack in lacks]
        if sum(len(files.get(each, b"")) for each in theirs) > MAX_BYTES:
            raise ValueError(f"Your lessons on one site may take {MAX_BYTES >> 20} MB together.")

    foot = f'<footer class="zv zv-site-foot">{_ONLY_IN_THE_APP}</footer>'
    for key, page in pages.items():
        if isinstance(page, BoardPage):
            setting = replace(around(names[key]), below=foot)
            if topics[key].invites:
                setting = replace(setting, above=setting.above + _invitation())
            files[names[key]] = board_page(page, setting)
    listing = replace(around(names[PAGE]), below=foot, description=_LESSONS_LEAD)
    files[names[PAGE]] = _list_of(theirs | ours, listing)
    return files, remarks


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def _by_file_name(lessons: Sequence[Lesson]) -> dict[str, Lesson]:
    """Name each lesson's page by its title, so that its links outlast a new build of the site."""
    named: dict[str, Lesson] = {}
    for lesson in lessons:
        stem = OWN_PREFIX + file_stem(lesson.title).lower()
        numbered = (f"{stem}-{number}.html" for number in range(2, len(lessons) + 2))
        named[next(each for each in (f"{stem}.html", *numbered) if each not in named)] = lesson
    return named


def _about(key: str) -> str:
    return ABOUT_OURS.get(key, "See where the KL divergence goes, on pictures that you move.")


def _menu(labels: Mapping[str, str], current: str) -> str:
    def entry(name: str, label: str) -> str:
        mark = ' aria-current="page"' if name == current else ""
        return f'<a href="{name}"{mark}>{escape(label)}</a>'

    entries = "".join(entry(name, label) for name, label in labels.items())
    return f'<nav class="zv zv-site-menu" aria-label="Pages">{entries}</nav>'


def _invitation() -> str:
    """The ways into our lessons. As in the app, ?paper=prop2 leads to that stop."""
    links = "".join(
        f'<a class="zv-button{" zv-primary" if asked else ""}" href="{key}.html">'
        f"<span>{asked}</span> {words}</a>"
        for key, (asked, words) in INVITATIONS.items()
    )
    onward = f"""const result = new URLSearchParams(location.search).get("{PAPER_KEY}");
const place = "#v=1&step=" + encodeURIComponent(result || 1);
if (result !== null) location.replace("{PAPER_KEY}.html" + place);"""
    return f'<aside class="zv zv-invitation">{links}</aside><script>{onward}</script>'


def _list_of(lessons: Mapping[str, Lesson], around: Surroundings) -> bytes:
    def card(name: str, lesson: Lesson) -> str:
        key = name.removesuffix(".html")
        about, count = ABOUT_OURS.get(key, ""), stops_in(key, lesson)
        stops = f"It has {counted(count, 'stop')}."
        title = f"<b><bdi>{escape(lesson.title)}</bdi></b>"
        return f'<li><a href="{quote(name)}">{title} {escape(about)} {stops}</a></li>'

    cards = "".join(card(name, lesson) for name, lesson in lessons.items())
    body = f"""<main class="zv"><h1>Lessons</h1><p class="zv-about">{_LESSONS_LEAD}</p>
<ul class="zv-site-lessons">{cards}</ul><p class="zv-about">{CREDIT}</p></main>"""
    return html_page(
        title="Lessons", body=body, data=None, script="", styles=board_styles(), around=around
    )
