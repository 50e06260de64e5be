"""Gaussians over continuous fibers."""
