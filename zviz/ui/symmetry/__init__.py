"""The views of the Symmetry page."""
