"""The Symmetry page: one function has many sets of weights, and the KL charges for the choice."""

from zviz.topics.catalog import run

run("symmetry")
