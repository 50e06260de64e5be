"""The Network page: train a real network, and certify how much of its KL is only symmetry."""

from zviz.kit.views.runner import run_topic
from zviz.topics.network import training, widths
from zviz.topics.network.own_table import own_table
from zviz.topics.network.settings import NetworkSettings

run_topic(
    "network",
    NetworkSettings,
    "How much of a real network's KL is only symmetry?",
    [training.VIEW, widths.VIEW],
    private=own_table,
)
