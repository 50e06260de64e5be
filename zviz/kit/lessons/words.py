"""A step's words as web/player/words.js shows them."""

import re
from collections.abc import Callable
from typing import Any

from zviz.course.lesson import Step
from zviz.course.ours import OURS
from zviz.kit.page.glossary import with_meanings
from zviz.kit.page.messages import Json

_OUR_STEPS = {step for lesson in OURS.values() for step in lesson.steps}
_TAPPED = {"role": "button", "tabindex": "0"}


def title_of(step: Step) -> str:
    """A step's title as plain text, for places that cannot show markup."""
    if step.plain or not step.has_markup_in_title:
        return step.title
    from zviz.course.markup import Typesetter, line_of

    return line_of(Typesetter().title(step.title))


def words_of(step: Step) -> tuple[Json, list[str]]:
    """A step's typeset words, and a remark for their author on each formula that was left unset."""
    from zviz.course.markup import Typesetter  # its libraries would slow a first visit

    setter = Typesetter()

    def typeset(text: str, kind: Callable[[str], list[Any]] = setter.prose) -> list[Any]:
        return [text] if step.plain and text else kind(text.strip())

    def explained(text: str) -> list[Any]:
        """Typeset a text. Only our steps get the glossary, as others may mean other things."""
        trees, marked, seen = typeset(text), [], set[str]()
        if step not in _OUR_STEPS:
            return trees
        for bold in re.findall(r"\*\*(.+?)\*\*", text):  # the text itself explains these
            with_meanings(bold, seen)
        for tree in trees:
            pieces = with_meanings(tree, seen) if isinstance(tree, str) else [(tree, "")]
            marked += [["dfn", {**_TAPPED, "data-meaning": m}, w] if m else w for w, m in pieces]
        return marked

    words = {
        "title": typeset(step.title, setter.title),
        "parts": list(map(explained, step.parts)),
        "answer": explained(step.answer),
        **{name: typeset(getattr(step, name)) for name in ("question", "moral")},
        "options": [typeset(each, setter.guess) for each in step.offered_guesses],
        "replies": list(map(typeset, step.replies)),
        "right": -1 if step.right is None else step.right,
    }
    return words, setter.faults
