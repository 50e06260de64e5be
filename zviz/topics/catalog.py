"""The one list of topics, by their folders, with their labels in the order of the menu."""

from importlib import import_module

from zviz.kit.page.shell import run_topic
from zviz.kit.page.topic import Topics

_LABELS = {
    "split": "The split",
    "build": "Build",
    "bounds": "Bounds",
    "symmetry": "Symmetry",
    "continuous": "Continuous",
    "network": "Network",
    "exercises": "Exercises",
    "lessons": "Lessons",
}

TOPICS = Topics(_LABELS, lambda folder: import_module(f"zviz.topics.{folder}.topic").TOPIC)


def run(key: str) -> None:
    run_topic(TOPICS[key], TOPICS)
