"""The views of the Bounds page, one a module."""
