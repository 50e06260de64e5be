"""The first page as plain Streamlit would have it: st.slider and three Plotly charts."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from zviz import decompose

st.set_page_config(layout="wide")
size = 48 if st.query_params.get("size") == "48" else 4
controls, *panels = st.columns(4)
weights = np.array([controls.slider(f"Q(θ{i + 1})", 0.0, 1.0, 0.5) for i in range(size)]) + 1e-9
prior, posterior = np.full(size, 1 / size), weights / weights.sum()
split = decompose(posterior=posterior, prior=prior, behaviors=np.arange(size) * 2 // size)
for number, masses in enumerate([prior, split.symmetrized, posterior]):
    panels[number].plotly_chart(go.Figure(go.Bar(y=masses)), key=f"chart-{number}")
panels[0].metric("KL", f"{split.total:.3f}")
