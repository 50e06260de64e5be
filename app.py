"""The first page: the paper's example H.1 on the live board."""

from zviz.topics.catalog import run

run("split")
