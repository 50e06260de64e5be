"""The one list of topics, in the order of the menu."""

from importlib import import_module

from zviz.kit.page.shell import run_topic
from zviz.kit.page.topic import Topics

_FOLDERS = (
    "split",
    "build",
    "bounds",
    "symmetry",
    "continuous",
    "network",
    "exercises",
    "lessons",
)

TOPICS: Topics = {name: import_module(f"zviz.topics.{name}.topic").TOPIC for name in _FOLDERS}


def run(key: str) -> None:
    run_topic(TOPICS[key], TOPICS)
