"""Fibers as curves in a plane of two parameters."""

from zviz.kit.page.topic import Topic
from zviz.topics.continuous import flatness, gradient, move, volume
from zviz.topics.continuous.settings import ContinuousSettings

TOPIC = Topic(
    key="continuous",
    title="Slide along a fiber, and the behavior stays",
    settings=ContinuousSettings,
    views=[move.VIEW, gradient.VIEW, flatness.VIEW, volume.VIEW],
    layout="plane",
    keep=["map", "experiment"],
)
