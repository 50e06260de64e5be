"""The Continuous page."""
