"""One function has many sets of weights, and the KL charges for the choice."""

from zviz.kit.page.topic import Topic
from zviz.topics.symmetry import count, favor, overlap, shuffle, spread
from zviz.topics.symmetry.settings import SymmetrySettings

TOPIC = Topic(
    key="symmetry",
    title="One function, many sets of weights",
    settings=SymmetrySettings,
    views=[shuffle.VIEW, count.VIEW, spread.VIEW, overlap.VIEW, favor.VIEW],
    keep=["activation"],
)
