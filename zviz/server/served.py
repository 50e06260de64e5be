"""The script that `zviz` gives to `streamlit run`: app.py, inside our middleware."""

import streamlit as st
from starlette.middleware import Middleware

from zviz.kit.page.internals import STATIC_FILES
from zviz.location import SITE
from zviz.server.compression import CompressedFiles

app = st.App(SITE / "app.py", middleware=[Middleware(CompressedFiles, folder=STATIC_FILES)])
