"""The envelope of zviz's JSON files: a format and its version."""

import json
from typing import Any


def read_document(text: str, format_name: str, newest: int, kind: str) -> dict[str, Any]:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"The JSON file is damaged or cut short at {place}.") from None
    except (ValueError, RecursionError):
        raise ValueError("The JSON file is damaged.") from None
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
