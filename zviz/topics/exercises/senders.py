"""Who sent a hand-in, as its name and the course site's path tell it."""

import re
import unicodedata

# Moodle writes "Ines Munoz_4411_assignsubmission_file_", and Canvas "munozines_LATE_4411_900002_".
_MOODLE = re.compile(r"_([0-9]{1,12})_assignsubmission_")
_CANVAS = re.compile(
    r"(?:^|/)[^/0-9][^/]*?_([0-9]{1,20})_[0-9]{5,20}_[^/]*\.\w+(?:/|$)", re.IGNORECASE
)
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def account_in(path: str) -> str:
    """The id that Moodle or Canvas has put in a file's path, or nothing."""
    found = _MOODLE.search(path) or _CANVAS.search(path.replace("\\", "/"))
    return found[1] if found else ""


def spelled_alike(name: str) -> str:
    """Normalize a name, so that "Inés Muñoz", "ines munoz" and "Munoz, Ines" give one text."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_UNACCENTED)
    bare = re.sub("[\u0300-\u036f'’.]", "", letters)
    return " ".join(sorted(re.sub(r"[-,]", " ", bare).split()))
