"""The Continuous page: fibers as curves in a plane of two parameters."""

from zviz.topics.catalog import run

run("continuous")
