"""The Bounds page."""
