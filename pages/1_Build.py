"""The Build page: the board on a space that is hand-made, generated or imported."""

from zviz.topics.catalog import run

run("build")
