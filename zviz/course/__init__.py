"""Lessons as data, and ours. kit/lessons/player.py plays them, and offline/ exports them."""
