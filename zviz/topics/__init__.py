"""A folder for each page: its settings, and a file for each view."""
