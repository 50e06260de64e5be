"""What the split does to a generalization guarantee, and when that fails."""

from zviz.kit.page.topic import Topic
from zviz.topics.bounds import (
    best,
    calculator,
    certificate,
    cheats,
    coverage,
    information,
    merging,
    why,
)
from zviz.topics.bounds.own_problem import own_problem
from zviz.topics.bounds.settings import BoundsSettings

TOPIC = Topic(
    key="bounds",
    title="How the split improves a guarantee",
    settings=BoundsSettings,
    views=[
        each.VIEW
        for each in (why, certificate, coverage, cheats, merging, best, calculator, information)
    ],
    layout="beside",
    keep=["source", "rule"],
    private=own_problem,
)
