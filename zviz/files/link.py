"""A page's settings as one query parameter: `s=<version>.<base64url of zlib of JSON>`."""

import base64
import json
import re
import zlib
from collections.abc import Mapping
from typing import Any, TypeVar

from zviz.fields import Settings
from zviz.text import quoted

S = TypeVar("S", bound=Settings)

PARAMETER = "s"
VERSION = 1
MAX_LINK_LENGTH = 8_000  # proxies often stop at 8 KB
MAX_TOKEN_LENGTH = MAX_LINK_LENGTH - 200  # the rest is for the address
MAX_UNPACKED_BYTES = 200_000

_CUT_SHORT = "This link is truncated: its end is missing. Ask for the whole link."
_DAMAGED = "This link is damaged: some of its characters were changed."


class TooLargeForLinkError(ValueError):
    """The settings are valid, but only a file can hold them."""


def encode(page: str, settings: Settings) -> str:
    """Fields at their default are left out, so a released default never changes."""
    defaults = settings.defaults()
    changed = {name: value for name, value in settings.to_json().items() if value != defaults[name]}
    return encode_fields(page, changed)


def encode_fields(page: str, fields: Mapping[str, object]) -> str:
    document = {"page": page, "settings": fields}
    unpacked = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    if len(unpacked) <= MAX_UNPACKED_BYTES:
        body = base64.urlsafe_b64encode(zlib.compress(unpacked, 9)).decode().rstrip("=")
        if len(token := f"{VERSION}.{body}") <= MAX_TOKEN_LENGTH:
            return token
    raise TooLargeForLinkError(f"This is too large for a link ({MAX_LINK_LENGTH:,} characters).")


def shortest_query(page: str, settings: Settings) -> dict[str, str]:
    """The shortest query that opens these settings, in later releases too."""
    if field := settings.shortcut:
        value = getattr(settings, field)
        if settings == type(settings)().at_shortcut(value):
            # Of all opening examples, only the first page's is promised to stay.
            return {} if (field, value) == ("step", 0) else {field: str(value)}
    return {PARAMETER: encode(page, settings)}


def decode(token: str, page: str, kind: type[S]) -> S:
    """The settings in a link to `page`, or a ValueError that says what is wrong with the link."""
    document = _document(token)
    if document["page"] != page:
        raise ValueError(f"This link was made for another page, {quoted(document['page'])}.")
    try:
        return kind.from_json(document.get("settings"))
    except ValueError as error:
        raise ValueError(f"This link cannot be opened. {error}") from None


def page_of(token: str) -> str:
    return str(_document(token)["page"])


def fields_of(token: str) -> Mapping[str, object]:
    """As they are written, unchecked."""
    return dict(_document(token)["settings"])


def _document(token: str) -> dict[str, Any]:
    document = _unpack(token)
    if not isinstance(document, dict) or not isinstance(document.get("page"), str):
        raise ValueError(_DAMAGED)
    return document


def _unpack(token: str) -> Any:
    if len(token) > MAX_TOKEN_LENGTH:
        raise ValueError(f"This link is too long: the limit is {MAX_LINK_LENGTH:,} characters.")
    version, _, body = token.partition(".")
    if not re.fullmatch("[1-9][0-9]{0,8}", version):
        raise ValueError(_DAMAGED if token else _CUT_SHORT)
    if int(version) > VERSION:
        raise ValueError(
            f"This link comes from a newer version of zviz: its format is {version}, and this "
            f"one reads up to {VERSION}. Update zviz to open it."
        )
    # Messages and mail often leave punctuation stuck to the end of a link.
    body = body.rstrip(".,;:!?)]>'\"… =")
    if not re.fullmatch("[A-Za-z0-9_-]*", body):
        raise ValueError(_DAMAGED)
    whole_bytes = body[:-1] if len(body) % 4 == 1 else body
    inflater = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(whole_bytes + "==")
        unpacked = inflater.decompress(packed, MAX_UNPACKED_BYTES + 1)
    except zlib.error:
        raise ValueError(_DAMAGED) from None
    if len(unpacked) > MAX_UNPACKED_BYTES:
        raise ValueError(
            f"This link is too large: it unpacks to over {MAX_UNPACKED_BYTES:,} bytes."
        )
    if not inflater.eof:
        raise ValueError(_CUT_SHORT)
    try:
        return json.loads(unpacked)
    except (ValueError, RecursionError):
        raise ValueError(_DAMAGED) from None
