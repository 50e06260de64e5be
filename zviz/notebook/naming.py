"""A caller's labels, which may be any objects, as names on a board."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

_LONGEST = 100


def as_names(labels: Iterable[Any]) -> tuple[str, ...]:
    """Labels as printable, distinct names. Those that would read alike get their number."""
    texts = list(map(as_name, labels))
    counts = Counter(texts)
    if len(counts) == len(texts):
        return tuple(texts)
    numbered = [f"{text} #{number}" for number, text in enumerate(texts, 1)]
    sparing = [own if counts[text] > 1 else text for text, own in zip(texts, numbered, strict=True)]
    return tuple(sparing if len(set(sparing)) == len(texts) else numbered)


def as_name(label: Any) -> str:
    text = str(label.item() if isinstance(label, np.number) else label)
    shown = "".join(each if each.isprintable() else " " for each in text[:_LONGEST]).strip()
    return (shown or "(blank)") + ("…" if len(text) > _LONGEST else "")


def configuration(names: Sequence[Any] | None, index: int) -> Any:
    return f"θ{index + 1}" if names is None else names[index]
