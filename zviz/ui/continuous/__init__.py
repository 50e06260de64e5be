"""The views of the Continuous page."""
