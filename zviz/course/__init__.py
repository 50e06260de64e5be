"""Lessons as data, and ours. kit/player.py plays them, and offline/ exports them."""
