"""The Symmetry page: one function has many sets of weights, and the KL charges for the choice."""

from zviz.kit.views.runner import run_topic
from zviz.topics.symmetry import count, favor, overlap, shuffle, spread
from zviz.topics.symmetry.settings import SymmetrySettings

run_topic(
    "symmetry",
    SymmetrySettings,
    "One function, many sets of weights",
    [shuffle.VIEW, count.VIEW, spread.VIEW, overlap.VIEW, favor.VIEW],
    keep=["activation"],
)
