"""Finite spaces: immutable, and checked once."""
