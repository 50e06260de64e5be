"""The forms for one step: its words, its guesses, and what its scene shows."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile

import streamlit as st

from zviz.course.lesson import MAX_OPTIONS, MAX_REPLY, MAX_TEXT, MAX_TITLE, SHOWN, Lesson, Step
from zviz.kit.lessons.scenes import Offers, offers_of, settings_at, shown_of
from zviz.kit.page import prose
from zviz.kit.page.controls import Action
from zviz.kit.page.forms import Box, Form, Texts
from zviz.kit.page.messages import Shows
from zviz.kit.page.state import Page

_WORDS = (
    Box("title", "Title", limit=MAX_TITLE),
    Box("text", "Text", limit=MAX_TEXT, kind="lines"),
    Box("question", "Question, if any", limit=MAX_TEXT),
    Box("answer", "Its answer", limit=MAX_TEXT, kind="lines"),
    Box("link", "Link", hint="None, for a step of words alone"),
)
_MARKUP = (
    "Write $\\log 2$ for a formula, **two stars** for bold and *one* for italics. A line with only "
    "--- on it spreads the text over two presses."
)
_PLAIN = "This step is from an older lesson, so its $, * and _ are shown as they are."


@dataclass(frozen=True)
class StepForms:
    page: Page[Lesson]
    lesson_key: str
    number: int

    @property
    def step(self) -> Step:
        if self.number >= len(self.page.settings.steps):
            raise ValueError("This step has been removed.")
        return self.page.settings.steps[self.number]

    def draw(self) -> None:
        step = self.step
        boxes = [replace(box, text=getattr(step, box.key)) for box in _WORDS]
        self._form("words", boxes, self._take_words)
        prose.aside(_PLAIN if step.plain else _MARKUP)
        if step.plain:
            Action("Read them as formulas, bold and italics", partial(self._set, plain=False)).draw(
                self.page
            )
        with st.expander("Guesses to offer"):
            self._guesses()
        with st.expander("What the scene shows"):
            self._shown(answered=False)
        with st.expander("Another picture for the answer"):
            hint = "None, to keep the question's"
            link = Box("answer_link", "The answer's link", step.answer_link, hint=hint)
            self._form("answer-link", [link], self._take_words)
            self._shown(answered=True)

    def _form(
        self, key: str, boxes: Sequence[Box], take: Callable[[Texts], None], view: object = None
    ) -> None:
        # Not the step's number: a draft may outlast a change of order.
        about = self.lesson_key, self.step.title, self.step.link, [box.text for box in boxes]
        Form(
            key,
            boxes,
            lambda typed, _: take(typed),
            about=about,
            subject=(self.number, view),
            sends="typing",
        ).draw(self.page)

    def _set(self, **parts: object) -> None:
        step, steps = self.step, list(self.page.settings.steps)
        for part, value in parts.items():
            if value != getattr(step, part):
                step = step.retyped(part, value)
        steps[self.number] = step
        self.page.adopt(replace(self.page.settings, steps=tuple(steps)))

    def _take_words(self, typed: Texts) -> None:
        self._set(**{k: typed[k] for k in (*(b.key for b in _WORDS), "answer_link") if k in typed})
        # The parts of one view mean nothing in another.
        for answered in (False, True) if {"link", "answer_link"} & typed.keys() else ():
            if found := self._offers(answered):
                named, (offers, usual) = self.step.named(answered=answered), found
                if any({*(named[kind] or ())} - offers[kind].keys() for kind in SHOWN):
                    self._set(
                        **{_field(k, answered): usual[k] if answered else None for k in SHOWN}
                    )

    def _offers(self, answered: bool) -> tuple[Offers, Shows] | None:
        with suppress(ValueError):
            if address := self.step.address(answered=answered):
                topics = self.page.topics
                return offers_of(topics[address.page], settings_at(address, topics))
        return None

    def _guesses(self) -> None:
        def padded(texts: tuple[str, ...]) -> list[str]:
            return [*texts, *[""] * MAX_OPTIONS][:MAX_OPTIONS]

        def take(typed: Texts) -> None:
            def texts(name: str, old: tuple[str, ...]) -> tuple[str, ...]:
                new = [typed.get(f"{name}-{at}", each) for at, each in enumerate(padded(old))]
                return tuple(dropwhile(lambda each: not each, new[::-1]))[::-1]

            step = self.step
            right = numbers.get(typed.get("right", ""), step.right)
            options, replies = texts("guess", step.options), texts("reply", step.replies)
            self._set(options=options, replies=replies, right=right)

        step, numbers = self.step, {str(at): at for at in range(MAX_OPTIONS)}
        boxes = []
        for at, (guess, reply) in enumerate(
            zip(padded(step.options), padded(step.replies), strict=True)
        ):
            said = f"What to tell those who pick guess {at + 1}"
            boxes.append(Box(f"guess-{at}", f"Guess {at + 1}", guess, limit=MAX_TITLE))
            boxes.append(Box(f"reply-{at}", said, reply, limit=MAX_REPLY))
        names = {name: f"Guess {at + 1}" for name, at in numbers.items()}
        right = Box("right", "The right guess", str(step.right), kind="menu", options=names)
        self._form("guesses", [*boxes, right], take)

    def _shown(self, *, answered: bool) -> None:
        if not (found := self._offers(answered)):
            prose.aside("Give the step a link first. Then you can pick the parts of its view here.")
            return
        offers, usual = found

        def take(typed: Texts) -> None:
            picked = {k: typed[k].split(",") for k in SHOWN if k in typed}
            known = {k: tuple(n for n in offers[k] if n in names) for k, names in picked.items()}
            self._set(**{_field(kind, answered): names for kind, names in known.items()})

        named = shown_of(offers, usual, self.step.named(answered=answered))
        boxes = [
            Box(
                kind,
                f"{kind.capitalize()}{' with the answer' * answered}",
                ",".join(name for name in offers[kind] if name in named[kind]),
                kind="checks",
                options=offers[kind],
            )
            for kind in SHOWN
            if offers[kind]
        ]
        self._form(f"shown{'-answer' * answered}", boxes, take, view=offers)


def _field(kind: str, answered: bool) -> str:
    return f"answer_{kind}" if answered else kind
