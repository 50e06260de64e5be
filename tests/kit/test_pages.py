import pytest
from streamlit.testing.v1 import AppTest

from tests.catalog import VIEWS
from tests.reference import ROOT
from zviz.files import link
from zviz.kit.page import internals
from zviz.kit.store.kept import Kept
from zviz.location import PAGES


@pytest.fixture(autouse=True)
def browser_keeps_nothing(monkeypatch):
    monkeypatch.setattr(Kept, "need", lambda *_, **__: None)


def opened(name, query):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.switch_page(PAGES[name].file)
    app.query_params.update(query)
    app.run()
    assert not app.exception
    return app


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize("query", [{}, {"s": "1.eNo"}], ids=["plain", "truncated link"])
def test_every_page_runs(name, query):
    app = opened(name, query)
    assert any("truncated" in each.proto.body for each in app.get("html")) == bool(query)


@pytest.mark.parametrize("name", sorted({page for page, _ in VIEWS}))
def test_a_page_lists_all_views_of_its_topic_and_names_an_unknown_one(name):
    app = opened(name, {"s": link.encode_fields(name, {"view": "gone"})})
    tabs = {view.tab for (page, _), view in VIEWS.items() if page == name}
    assert set(app.button_group[0].options) == tabs
    assert any("no view “gone”" in each.proto.body for each in app.get("html"))


def test_a_missing_part_of_streamlit_stops_the_app_and_is_named(monkeypatch):
    monkeypatch.delattr(internals.Runtime, "is_active_session")
    monkeypatch.setattr(internals, "missing", internals.missing.__wrapped__)
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120).run()
    assert "lacks is_active_session" in app.error[0].value
    assert app.exception
