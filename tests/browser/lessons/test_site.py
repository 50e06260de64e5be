"""The static site, served under a sub-path by a server that knows nothing of zviz."""

import gzip
import io
import json
import re
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from zviz import cli
from zviz.course import lecture_steps
from zviz.course.address import link_to
from zviz.course.lesson import PAGE, Lesson, Step
from zviz.course.ours import OURS
from zviz.files import link
from zviz.kit.page import downloads
from zviz.offline.export import links_under, web_page
from zviz.topics.catalog import TOPICS

OWN = Lesson(
    "Week 3: <b>café</b> & more",
    (
        Step("Board", link=link_to("split"), controls=("sliders",), pictures=("posterior", "bar")),
        Step("Tiles", link=lecture_steps.PERCEPTRONS.link, controls=("strength",)),
        Step("Words"),
        Step("Chart", link=link_to("bounds", view="coverage"), controls=("delta",)),
    ),
)
OWN_PAGE = "lesson-week-3-b-café-b-more.html"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("web")
    (file := root / "own.json").write_bytes(OWN.to_file())
    assert cli.main(["site", str(root / "ml" / "zviz"), "--lesson", str(file)]) == 0
    return root / "ml" / "zviz"


@pytest.fixture(scope="module")
def site(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder.parents[1])) as web:
        threading.Thread(target=web.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{web.server_port}/ml/zviz/"
        web.shutdown()


def fetched(visitor):
    return visitor.page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")


def test_the_first_page_is_light_and_its_address_holds_what_is_on_it(visit, site, folder):
    assert len(gzip.compress((folder / "index.html").read_bytes())) <= 150_000
    student = visit(site, **PHONE)
    student.expect_readouts(tolerance=5e-4, total=0.713)
    student.type_value("θ2", "0.3")
    student.page.get_by_role("button", name="Landscape").click()
    assert fetched(student) == []
    friend = visit(student.page.url)
    friend.expect_readouts(total=student.readout("total"))
    expect(friend.slider("Q on the landscape")).to_be_visible()
    expect(friend.page.get_by_role("contentinfo")).to_contain_text("Only the full app")
    friend.assert_accessible()


def test_every_page_has_the_menu_a_preview_and_only_links_that_lead_somewhere(visit, folder):
    pages = {page.name: page.read_text(encoding="utf-8") for page in folder.glob("*.html")}
    assert {"index.html", "build.html", OWN_PAGE, *(f"{key}.html" for key in OURS)} < pages.keys()
    for text in pages.values():
        menu = re.search("<nav.*?</nav>", text)[0]
        assert all(name in pages for name in re.findall('href="(.*?)"', menu))
        assert re.search('<meta property="og:description" content="[^"]{30,}">', text)
        assert len(text) < 2e6  # none holds Plotly
    assert "<b>café" not in pages["lessons.html"] + pages[OWN_PAGE]
    from_disk = visit((folder / "course.html").as_uri())
    expect(from_disk.page.locator(".js-plotly-plot").first).to_be_visible()


@pytest.mark.parametrize(
    ("step", "slider"), [(1, "Q(θ1)"), (2, "How strongly Q favors one behavior"), (4, "δ")]
)
def test_a_moved_scene_has_a_link_and_plotly_comes_only_for_a_chart(visit, site, step, slider):
    def numbers(visitor):
        return visitor.page.locator("[data-readout]").evaluate_all(
            "all => all.map(e => e.dataset.value)"
        )

    student = visit(site)
    student.page.get_by_role("link", name="Lessons").click()
    student.page.get_by_role("link", name=OWN.title).click()
    student.turn_to(step)
    control = student.page.get_by_role("slider", name=slider).first
    expect(control).to_be_visible()
    before, address = numbers(student), student.page.url
    control.press("End")
    student.until(lambda: student.page.url != address and numbers(student) != before)
    assert any("plotly-" in each for each in fetched(student)) == (step == 4)
    friend = visit(student.page.url, **PHONE)
    friend.until(lambda: numbers(friend) == numbers(student))
    friend.page.goto(re.sub(r"(space|strength|at\.delta)=", r"\1=9", friend.page.url))
    expect(friend.page.locator(".zv-lost")).to_contain_text("This link is damaged")
    assert numbers(friend) == before


def test_the_lectures_last_screen_leads_to_the_exercises(visit, visit_file, site):
    student = visit(f"{site}lecture.html#v=1&step={len(OURS['lecture'].steps)}", **PHONE)
    student.page.get_by_role("link", name="Open Exercises").click()
    expect(student.page.get_by_role("heading")).to_contain_text("1 of 14")

    last = Lesson(steps=(lecture_steps.HOMEWORK,))
    data, notes = web_page("", last, TOPICS, lambda *_: None, links_under("https://a.example/z"))
    way = visit_file(data).page.get_by_role("link", name="Open Exercises")
    assert (way.get_attribute("href"), notes) == ("https://a.example/z/Exercises", [])
    data, (note,) = web_page("", last, TOPICS, lambda *_: None)
    assert "has no address" in note
    expect(visit_file(data).page.locator(".zv-words")).to_contain_text("Ask your lecturer")


def test_the_command_overwrites_no_page_that_is_not_its_own(visit, tmp_path, capsys):
    (hers := tmp_path / "index.html").write_text("My course")
    assert cli.main(["site", str(tmp_path)]) != 0
    assert "index.html that zviz did not write" in capsys.readouterr().err
    assert (hers.read_text(), len([*tmp_path.iterdir()])) == ("My course", 1)


def test_the_zip_has_only_the_ticked_lessons_and_one_that_is_cut_off_says_so(visit, own_server):
    her = visit(f"{own_server.url}/Lessons")
    for title in ("Public", "Secret exam"):
        lesson = Lesson(title, (Step(f"{title} words"),))
        her.page.goto(f"{own_server.url}/Lessons?s={link.encode(PAGE, lesson)}")
        her.press("Keep it among my lessons")
        her.until(lambda: "edit=" in her.page.url)
    her.page.goto(f"{own_server.url}/Lessons")
    her.page.get_by_role("checkbox", name="Public").check()
    own_server.stop()  # so that it has drawn no lesson, and takes long enough
    own_server.start()
    her.press("Download the site as a zip")
    expect(her.page.get_by_text("Drawing step").first).to_be_visible()
    own_server.stop()
    own_server.start()
    expect(her.page.get_by_role("alert").last).to_contain_text("before your file was ready")
    her.page.wait_for_selector("[data-test-connection-state=CONNECTED]")
    archive = zipfile.ZipFile(io.BytesIO(her.download("Download the site as a zip")))
    assert {"index.html", "lesson-public.html"} < {*archive.namelist()}
    assert not any(b"Secret exam" in archive.read(name) for name in archive.namelist())
    expect(her.page.get_by_text("before your file was ready")).to_have_count(0)


def test_a_file_that_is_larger_than_a_message_arrives_in_pieces(arrive, monkeypatch):
    pieces, data = [], bytes(range(256)) * 3
    monkeypatch.setattr(downloads, "_PIECE", 100)
    monkeypatch.setattr(downloads, "mount", lambda _, key, payload: pieces.append(payload))
    downloads.deliver("large.bin", data)
    assert len(pieces) > 2
    page = arrive("/").page
    with page.expect_download() as started:
        page.evaluate(
            """(all) => JSON.parse(all).reverse().forEach(
                (piece) => zviz.views.downloads(document.createElement("div")).load(piece))""",
            json.dumps(pieces),
        )
    assert started.value.path().read_bytes() == data


@pytest.mark.parametrize(
    ("fragment", "slider", "value"),
    [
        (
            '#v=1&step=1&space=[["θ1","θ2","θ3","θ4"],["A","A","B","B"],[0.25,0.25,0.25,0.25],'
            "[0.125,0.125,0.5,0.25],[]]&locked=1&unit=bits",
            "Q(θ3)",
            "0.5",
        ),
        ("#v=1&step=2&strength=0.4&concentration=0", "How strongly", "0.4"),
    ],
)
def test_a_released_link_to_a_moved_scene_opens(visit, site, fragment, slider, value):
    student = visit(site + OWN_PAGE + fragment)
    expect(student.page.get_by_role("slider", name=slider)).to_have_value(value)


def test_the_address_of_a_result_leads_to_its_stop(visit, site):
    reader = visit(f"{site}index.html?paper=H.1", **PHONE)
    expect(reader.page.locator("h1")).to_contain_text("Example H.1")
    expect(reader.page.locator("[data-number=selection]")).to_have_text("0.020")
