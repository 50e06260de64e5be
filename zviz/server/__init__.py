"""What `zviz` adds around Streamlit."""
