"""The Network page: train a real network, and certify how much of its KL is only symmetry."""

from zviz.topics.catalog import run

run("network")
