"""The Bounds page: what the split does to a generalization guarantee, and when that fails."""

from zviz.kit.views.runner import run_topic
from zviz.topics.bounds import best, calculator, certificate, cheats, coverage, merging, why
from zviz.topics.bounds.own_problem import own_problem
from zviz.topics.bounds.settings import BoundsSettings

run_topic(
    "bounds",
    BoundsSettings,
    "What does the split buy?",
    [
        why.VIEW,
        certificate.VIEW,
        coverage.VIEW,
        cheats.VIEW,
        merging.VIEW,
        best.VIEW,
        calculator.VIEW,
    ],
    layout="beside",
    keep=("source", "rule"),
    private=own_problem,
)
