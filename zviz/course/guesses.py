"""A question's guesses, written beside their replies."""

from typing import Any

RIGHT = ""  # in place of the reply to the right guess, which the answer explains


def guesses(replies: dict[str, str]) -> dict[str, Any]:
    """A step's fields for these guesses. Links name a guess by position, so never reorder them."""
    said = tuple(replies.values())
    return {"options": tuple(replies), "replies": said, "right": said.index(RIGHT)}
