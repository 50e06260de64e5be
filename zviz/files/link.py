"""A page's settings as one query parameter: `s=<version>.<base64url of zlib of JSON>`."""

import base64
import json
import re
import zlib
from collections.abc import Mapping
from typing import TypeVar
from urllib.parse import urlencode

from zviz.fields import Settings
from zviz.text import quoted

S = TypeVar("S", bound=Settings)

PARAMETER = "s"
VERSION = 1
MAX_LINK_LENGTH = 8_000  # proxies often stop at 8 KB
MAX_TOKEN_LENGTH = MAX_LINK_LENGTH - 200  # the rest is for the address
MAX_UNPACKED_BYTES = 200_000
MAX_FRAGMENT_LENGTH = 64_000

_CUT_SHORT = "This link is truncated: its end is missing. Ask for the whole link."
DAMAGED = "This link is damaged: some of its characters were changed."


class TooLargeForLinkError(ValueError):
    """The settings are valid, but only a file can hold them."""


def encode(page: str, settings: Settings) -> str:
    return encode_fields(page, changed_fields(settings))


def changed_fields(settings: Settings) -> dict[str, object]:
    """The fields that differ from their defaults. Links omit the rest, so no default may change."""
    defaults = settings.defaults()
    return {name: value for name, value in settings.to_json().items() if value != defaults[name]}


def encode_fields(
    page: str, fields: Mapping[str, object], max_length: int = MAX_TOKEN_LENGTH
) -> str:
    document = {"page": page, "settings": fields}
    contents = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    if len(contents) <= MAX_UNPACKED_BYTES and len(token := packed(contents)) <= max_length:
        return token
    raise TooLargeForLinkError(
        f"This is too large for a link, which has room for {max_length:,} characters of settings."
    )


def packed(contents: bytes) -> str:
    compressed = zlib.compress(contents, 9 if len(contents) <= 4 * MAX_UNPACKED_BYTES else 1)
    return f"{VERSION}.{base64.urlsafe_b64encode(compressed).decode().rstrip('=')}"


def fragment(parcels: Mapping[str, str]) -> str:
    """What a long link holds after its #, which reaches no server and no proxy."""
    text = f"#{urlencode({'v': VERSION, **parcels})}" if parcels else ""
    if len(text) > MAX_FRAGMENT_LENGTH:
        limit = f"{MAX_FRAGMENT_LENGTH:,} characters"
        raise TooLargeForLinkError(f"This lesson is too large for a link ({limit}).")
    return text


def shortcut_to(settings: Settings) -> dict[str, str]:
    """A query such as ?seed=7 that gives exactly these settings, or {} if there is none."""
    field = settings.shortcut
    says_all = field and settings == type(settings)().at_shortcut(getattr(settings, field))
    return {field: str(getattr(settings, field))} if says_all else {}


def shortest_query(page: str, settings: Settings) -> dict[str, str]:
    """The shortest query that opens these settings, in later releases too."""
    return shortcut_to(settings) or {PARAMETER: encode(page, settings)}


def decode(token: str, page: str, kind: type[S]) -> S:
    """The settings in a link to `page`, or a ValueError that says what is wrong with the link."""
    return settings_of(fields_for(token, page), kind)


def settings_of(fields: Mapping[str, object], kind: type[S]) -> S:
    try:
        return kind.from_json(fields)
    except ValueError as error:
        raise ValueError(f"This link cannot be opened. {error}") from None


def page_of(token: str) -> str:
    return _document(token)[0]


def fields_of(token: str) -> dict[str, object]:
    """A token's fields as they are written, unchecked."""
    return _document(token)[1]


def fields_for(token: str, page: str) -> dict[str, object]:
    made_for, fields = _document(token)
    if made_for != page:
        raise ValueError(f"This link was made for another page, {quoted(made_for)}.")
    return fields


def _document(token: str) -> tuple[str, dict[str, object]]:
    if len(token) > MAX_TOKEN_LENGTH:
        raise ValueError(
            f"This link is too long: its settings have {len(token):,} characters, and the limit "
            f"is {MAX_TOKEN_LENGTH:,}."
        )
    contents = unpacked(token, MAX_UNPACKED_BYTES)
    try:
        document = json.loads(contents)
    except (ValueError, RecursionError):
        raise ValueError(DAMAGED) from None
    if not isinstance(document, dict) or not isinstance(document.get("page"), str):
        raise ValueError(DAMAGED)
    if not isinstance(document.get("settings"), dict):
        raise ValueError("This link cannot be opened. The settings are missing.")
    return document["page"], document["settings"]


def unpacked(text: str, limit: int) -> bytes:
    version, _, body = text.partition(".")
    if not re.fullmatch("[1-9][0-9]{0,8}", version):
        raise ValueError(DAMAGED if text else _CUT_SHORT)
    if int(version) > VERSION:
        raise ValueError(
            f"This link comes from a newer version of zviz: its format is {version}, and this "
            f"one reads up to {VERSION}. Update zviz to open it."
        )
    # Messages and mail often leave punctuation stuck to the end of a link.
    body = body.rstrip(".,;:!?)]>'\"… =")
    if not re.fullmatch("[A-Za-z0-9_-]*", body):
        raise ValueError(DAMAGED)
    whole_bytes = body[:-1] if len(body) % 4 == 1 else body
    inflater = zlib.decompressobj()
    try:
        contents = inflater.decompress(base64.urlsafe_b64decode(whole_bytes + "=="), limit + 1)
    except zlib.error:
        raise ValueError(DAMAGED) from None
    if len(contents) > limit:
        raise ValueError(f"This link is too large: it unpacks to over {limit:,} bytes.")
    if not inflater.eof:
        raise ValueError(_CUT_SHORT)
    return contents
