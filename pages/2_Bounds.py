"""The Bounds page: what the split does to a generalization guarantee, and when that fails."""

from zviz.topics.catalog import run

run("bounds")
