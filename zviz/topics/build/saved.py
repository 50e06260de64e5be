"""The Build page's work as a JSON file, and opening a file of any kind."""

import json
import re

from zviz.files import grid
from zviz.files.document import read_document
from zviz.files.scenario_table import read_scenario
from zviz.space.scenario import Scenario
from zviz.topics.build.settings import BuildSettings

FORMAT = "zviz-scenario"
VERSION = 1

_JSON_START = re.compile(r'\s*\{\s*"')


def to_file(settings: BuildSettings) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "settings": settings.to_json()}
    indent = 1 if settings.has_sliders or settings.recipe else None
    return json.dumps(document, ensure_ascii=False, indent=indent, separators=(",", ":")).encode()


def may_be_too_large_to_reopen(scenario: Scenario) -> bool:
    """Judged without writing the file: the labels, and two full-length numbers a row."""
    labels = len("".join((*scenario.names, *scenario.behaviors)).encode())
    return labels + 52 * len(scenario) > grid.MAX_BYTES


def open_file(data: bytes | str, current: BuildSettings) -> tuple[BuildSettings, list[str]]:
    """The work in a saved file or a table, and notes on how it was read."""
    grid.check_size(data)
    if isinstance(data, str) or not grid.is_workbook(data):
        text = grid.decoded(data)
        if _JSON_START.match(text):
            return _from_json(text), []
    scenario, notes = read_scenario(data)
    return current.holding(scenario), notes


def _from_json(text: str) -> BuildSettings:
    # Empty lists and objects cost far more memory than text, and a real file has few.
    if text.count("[") + text.count("{") > 4 * grid.MAX_ROWS:
        raise ValueError("The JSON file holds too many lists to be a zviz scenario.")
    document = read_document(text, FORMAT, VERSION, "scenario")
    settings = document.get("settings")
    if not isinstance(settings, dict) or not (settings.get("scenario") or settings.get("recipe")):
        raise ValueError("The file holds neither a scenario nor a recipe.")
    return BuildSettings.from_json({"preset": None, **settings})
