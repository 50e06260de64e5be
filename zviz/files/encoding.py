"""Bytes as text."""

from charset_normalizer import from_bytes

_ADVICE = "Save it as xlsx, or as CSV in UTF-8."
_WINDOWS = "cp1252"


def decoded(data: bytes | str) -> tuple[str, list[str]]:
    """The text, and a note if its encoding was a guess."""
    notes = []
    if isinstance(data, bytes):
        # Judged by its letters, a short "crème" or "año" passes for some other alphabet. So only
        # these four are tried, and the first that decodes is taken.
        match = from_bytes(
            data,
            cp_isolation=["utf_8", "utf_16", "utf_32", _WINDOWS],
            threshold=1e9,
            steps=1,
            chunk_size=1,
            preemptive_behaviour=False,
        ).best()
        if match is None:
            raise ValueError(f"The file's encoding is neither Unicode nor Windows-1252. {_ADVICE}")
        if match.encoding == _WINDOWS:
            notes = ["The text was read as Windows-1252. If names look wrong, save it as UTF-8."]
        data = str(match)
    if "\0" in data:
        raise ValueError(f"This is not a text table. {_ADVICE}")
    return data.removeprefix("\ufeff"), notes
