"""Every view of the app, found by looking into the topics' folders."""

from importlib import import_module
from pkgutil import walk_packages

from zviz import topics

_MODULES = [import_module(each.name) for each in walk_packages(topics.__path__, "zviz.topics.")]
VIEWS = {
    (module.__name__.split(".")[2], module.VIEW.key): module.VIEW
    for module in _MODULES
    if hasattr(module, "VIEW")
}
