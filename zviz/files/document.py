"""The envelope of zviz's JSON files: a format and its version."""

import json
from typing import Any

_MOST_LISTS = 800_000


def read_json(text: str | bytes) -> Any:
    # Empty lists and objects cost far more memory than text, and a real file has few.
    opened = (text.count(each) if isinstance(text, str) else text.count(ord(each)) for each in "[{")
    if sum(opened) > _MOST_LISTS:
        raise ValueError("The JSON file holds too many lists to come from zviz.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"The JSON file is damaged or cut short at {place}.") from None
    except (ValueError, RecursionError):
        raise ValueError("The JSON file is damaged.") from None


def read_document(document: object, format_name: str, newest: int, kind: str) -> dict[str, Any]:
    if not isinstance(document, dict):
        document = {}
    version: Any = document.get("version")
    if document.get("format") != format_name or type(version) not in (int, float) or version < 1:
        raise ValueError(f"This JSON file is not a {kind} saved by zviz.")
    if version > newest:
        raise ValueError(
            f"This file comes from a newer version of zviz: this one reads formats up to {newest}."
        )
    return dict(document)
