from streamlit.testing.v1 import AppTest

from tests.reference import ROOT
from zviz.kit.page import internals


def test_a_missing_part_of_streamlit_stops_the_app_and_is_named(monkeypatch):
    monkeypatch.delattr(internals.Runtime, "is_active_session")
    monkeypatch.setattr(internals, "missing", internals.missing.__wrapped__)
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120).run()
    assert "lacks is_active_session" in app.error[0].value
    assert app.exception


def overtaken_controls():
    from contextlib import nullcontext
    from types import SimpleNamespace

    import streamlit as st
    from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

    from zviz.kit.page.controls import Action
    from zviz.kit.page.internals import on_new_value

    def act(*_):
        get_script_run_ctx().script_requests.request_rerun(RerunData())  # the visitor's next act
        st.session_state["finished"] = st.session_state.get("finished", 0) + 1

    Action("Act", act).draw(SimpleNamespace(reporting=nullcontext))
    st.checkbox("Tick", key="tick", on_change=on_new_value("tick", False, act))


def test_the_next_act_does_not_end_a_callback_half_done():
    app = AppTest.from_function(overtaken_controls, default_timeout=120).run()
    assert app.button[0].click().run().session_state["finished"] == 1
    assert app.checkbox[0].check().run().session_state["finished"] == 2
