import pytest
from streamlit.testing.v1 import AppTest

from tests.reference import ROOT
from zviz.files import link
from zviz.location import PAGES
from zviz.offline.catalog import VIEWS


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
