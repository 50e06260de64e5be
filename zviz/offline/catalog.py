"""Every page's settings, and every view, found by looking into the topics' folders."""

from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from zviz import topics
from zviz.course.lesson import Lesson
from zviz.fields import Settings
from zviz.kit.views.view import View
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.build.settings import BuildSettings
from zviz.topics.continuous.settings import ContinuousSettings
from zviz.topics.exercises.settings import ExerciseSettings
from zviz.topics.network.settings import NetworkSettings
from zviz.topics.split.settings import SplitSettings
from zviz.topics.symmetry.settings import SymmetrySettings

SETTINGS: dict[str, type[Settings]] = {
    "split": SplitSettings,
    "build": BuildSettings,
    "bounds": BoundsSettings,
    "symmetry": SymmetrySettings,
    "continuous": ContinuousSettings,
    "network": NetworkSettings,
    "exercises": ExerciseSettings,
    "lessons": Lesson,
}

_MODULES = [import_module(each.name) for each in walk_packages(topics.__path__, "zviz.topics.")]
VIEWS: dict[tuple[str, str], View[Any]] = {
    (module.__name__.split(".")[2], module.VIEW.key): module.VIEW
    for module in _MODULES
    if hasattr(module, "VIEW")
}
