from streamlit.testing.v1 import AppTest

from tests.reference import ROOT
from zviz.kit.page import internals


def test_a_missing_part_of_streamlit_stops_the_app_and_is_named(monkeypatch):
    monkeypatch.delattr(internals.Runtime, "is_active_session")
    monkeypatch.setattr(internals, "missing", internals.missing.__wrapped__)
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120).run()
    assert "lacks is_active_session" in app.error[0].value
    assert app.exception
