"""The Exercises page: challenges on the board, checked by the core."""

from zviz.topics.catalog import run

run("exercises")
