"""Copies of a network that compute one function."""
