"""Train a real network, and certify how much of its KL is only symmetry."""

from zviz.kit.page.topic import Topic
from zviz.topics.network import training, widths
from zviz.topics.network.own_table import own_table
from zviz.topics.network.settings import NetworkSettings

TOPIC = Topic(
    key="network",
    title="How much of a real network's KL is realization?",
    settings=NetworkSettings,
    views=[training.VIEW, widths.VIEW],
    private=own_table,
)
