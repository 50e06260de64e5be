import pytest
from streamlit.testing.v1 import AppTest

from tests.reference import ROOT
from zviz.ui.shell import PAGES


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize("query", [{}, {"s": "1.eNo"}], ids=["plain", "truncated link"])
def test_every_page_runs(name, query):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.switch_page(PAGES[name].file)
    app.query_params.update(query)
    app.run()
    assert not app.exception
    assert any("truncated" in each.proto.body for each in app.get("html")) == bool(query)
