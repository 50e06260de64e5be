"""A step's words as web/player/words.js shows them."""

import re
from typing import Any

from zviz.course.lesson import Step
from zviz.course.ours import OURS
from zviz.kit.page.glossary import with_meanings
from zviz.kit.page.messages import Json

_OUR_STEPS = {step for lesson in OURS.values() for step in lesson.steps}
_TAPPED = {"role": "button", "tabindex": "0"}


def words_of(step: Step) -> Json:
    from zviz.course.markup import trees_of  # its libraries would slow the first page's first visit

    def typeset(text: str) -> list[Any]:
        return [text] * bool(text) if step.plain else trees_of(text.strip())

    def explained(text: str) -> list[Any]:
        """Another author may mean other things by our words."""
        trees, marked, seen = typeset(text), [], set[str]()
        if step not in _OUR_STEPS:
            return trees
        for bold in re.findall(r"\*\*(.+?)\*\*", text):  # the text itself explains these
            with_meanings(bold, seen)
        for tree in trees:
            pieces = with_meanings(tree, seen) if isinstance(tree, str) else [(tree, "")]
            marked += [["dfn", {**_TAPPED, "data-meaning": m}, w] if m else w for w, m in pieces]
        return marked

    return {
        "parts": list(map(explained, step.parts)),
        "answer": explained(step.answer),
        **{name: typeset(getattr(step, name)) for name in ("question", "moral")},
        "options": list(map(typeset, step.offered_guesses)),
        "replies": list(map(typeset, step.replies)),
        "right": step.right,
    }
