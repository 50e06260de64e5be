"""Results in, Plotly figures out. Nothing here computes.

Figures are plain dictionaries: a sweep needs dozens, and go.Figure would spend longer checking
them than the mathematics takes. The tests check them instead.
"""
