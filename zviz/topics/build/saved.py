"""The Build page's work as a JSON file."""

import json
import re

from zviz.files import grid
from zviz.files.document import read_document, read_json
from zviz.files.encoding import decoded
from zviz.files.exports import configurations_csv_size
from zviz.space.generated import FiniteSpace
from zviz.topics.build.settings import BuildSettings

FORMAT = "zviz-scenario"
VERSION = 1

_ESTIMATE_ERROR = 0.05
_JSON_START = re.compile(r'\s*\{\s*"')


def to_file(settings: BuildSettings) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "settings": settings.to_json()}
    indent = 1 if settings.has_sliders or settings.recipe else None
    return json.dumps(document, ensure_ascii=False, indent=indent, separators=(",", ":")).encode()


def reopening_warning(settings: BuildSettings, space: FiniteSpace) -> str:
    share = configurations_csv_size(space) / grid.MAX_BYTES
    if share < 1 - _ESTIMATE_ERROR:
        return ""
    outlook = "will" if share > 1 + _ESTIMATE_ERROR else "may"
    way_out = "The JSON file will." if settings.recipe else "Nor may the JSON: keep your own table."
    limit = grid.MAX_BYTES >> 20
    return (
        f"The configurations come to about {share * limit:.0f} MB as CSV, and Import takes "
        f"{limit} MB, so that file {outlook} not open here again. {way_out}"
    )


def from_file(data: bytes | str) -> tuple[BuildSettings, list[str]]:
    """The work in a saved file, and notes on how it was read."""
    grid.check_size(len(data))
    text, notes = decoded(data)
    return _from_json(text), notes


def is_saved_file(data: bytes | str) -> bool:
    """Whether a file starts as JSON does. If not, it may be a table."""
    # Without the bytes that a byte order mark or a wide encoding adds.
    start = data[:200] if isinstance(data, str) else data[:800].decode("ascii", "ignore")
    return bool(_JSON_START.match(start.replace("\0", "").removeprefix("\ufeff")))


def _from_json(text: str) -> BuildSettings:
    document = read_document(read_json(text), FORMAT, VERSION, "scenario")
    settings = document.get("settings")
    if not isinstance(settings, dict) or not (settings.get("scenario") or settings.get("recipe")):
        raise ValueError("The file holds neither a scenario nor a recipe.")
    return BuildSettings.from_json({"preset": None, **settings})
