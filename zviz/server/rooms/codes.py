"""A room's code and its end both follow from the lecturer's secret.

So a server that has just started, or another replica, can tell her from anyone else.
"""

import hashlib
import re
import secrets
import time

from zviz.server.rooms.limits import LIFE_HOURS, RefusedError

_LETTERS = "23456789bcdfghjkmnpqrstvwxz"  # no two look alike, and they spell no word
_LENGTH = 8
# A code is short, so each try at another secret for it has to be slow.
_ROUNDS = 20_000
_SECRET = re.compile("([0-9a-f]{8,9})-[0-9a-f]{32}")
_CLOCKS_DIFFER = 600

NOT_HERS = "Only the browser that opened this room can lead it."
TOO_OLD = f"This room has closed, as a room lasts up to {LIFE_HOURS} hours."


def new_secret() -> str:
    return f"{int(time.time()):x}-{secrets.token_hex(16)}"


def code_of(secret: str) -> str:
    number = int.from_bytes(hashlib.pbkdf2_hmac("sha256", secret.encode(), b"zviz room", _ROUNDS))
    return "".join(_LETTERS[number // len(_LETTERS) ** at % len(_LETTERS)] for at in range(_LENGTH))


def end_of(secret: str) -> float:
    """The time at which its room closes, which is yet to come."""
    found = _SECRET.fullmatch(secret)
    if not found or (made := int(found[1], 16)) > time.time() + _CLOCKS_DIFFER:
        raise RefusedError(403, NOT_HERS)
    if (end := made + 3600 * LIFE_HOURS) < time.time():
        raise RefusedError(410, TOO_OLD)
    return end


def tag_of(phone: str) -> str:
    """What the lecturer's browser knows a phone by. It cannot vote with that."""
    return hashlib.blake2b(phone.encode(errors="replace"), digest_size=5).hexdigest()
