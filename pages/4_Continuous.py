"""The Continuous page: fibers as curves in a plane of two parameters."""

from zviz.kit.views.runner import run_topic
from zviz.topics.continuous import flatness, gradient, move, volume
from zviz.topics.continuous.settings import ContinuousSettings

run_topic(
    "continuous",
    ContinuousSettings,
    "Slide along a fiber, and the behavior stays",
    [move.VIEW, gradient.VIEW, flatness.VIEW, volume.VIEW],
    layout="plane",
    keep=["map", "experiment"],
)
