"""Two tabs edit one lesson at random, on a slow line and through a restart.

ZVIZ_WALK_SEED chooses other edits.
"""

import json
import random
from collections import Counter
from functools import partial
from itertools import count

from playwright.sync_api import expect

from tests.browser.visitor import slow_line
from tests.walks import SEED
from zviz.course.lesson import Lesson, Step

EDITS = 30  # before the restart, while the server is away, and after it
STORED = """Object.entries(localStorage).filter(([key]) => key.includes("lessons/own/"))
    .map(([, text]) => text)"""
ORDER = "[...document.querySelectorAll('.zv-outline li')].map((row) => row.dataset.id).join()"
slow = partial(slow_line, is_bursty=False, latency_ms=300)


class Model:
    """A list of steps. Each edit returns its undoing, which says whether it could still be done."""

    def __init__(self, titles):
        self._numbers = count()
        self.steps = [self._step(title) for title in titles]

    def _step(self, title):
        return {"number": next(self._numbers), "title": title, "text": ""}

    def _place_of(self, step):
        at = self.steps.index(step)
        return self.steps[at - 1] if at else None, at

    def _put(self, step, before, at):
        self.steps.insert(self.steps.index(before) + 1 if before in self.steps else at, step)

    def type(self, step, field, letters):
        old, new = step[field], step[field] + letters
        step[field] = new

        def undo():
            if is_untouched := step in self.steps and step[field] == new:
                step[field] = old
            return is_untouched

        return undo

    def add(self):
        self.steps.append(step := self._step("New step"))
        as_added = dict(step)

        def undo():
            if is_untouched := as_added in self.steps:
                self.steps.remove(step)
            return is_untouched

        return undo

    def remove(self, step):
        place = self._place_of(step)
        self.steps.remove(step)
        return lambda: self._put(step, *place) or True

    def move_down(self, step):
        place = self._place_of(step)
        self.steps.remove(step)
        self.steps.insert(place[1] + 1, step)
        before, _ = self._place_of(step)

        def undo():
            if is_untouched := step in self.steps and self._place_of(step)[0] is before:
                self.steps.remove(step)
                self._put(step, *place)
            return is_untouched

        return undo


def act(rng, tab, model, undoings):
    """Do one thing in the tab and in the model, and say what it was."""
    kind = rng.choice(["type"] * 4 + ["undo"] * 3 + ["add", "remove", "move"])
    if kind == "undo" and undoings:
        tab.press("Undo")
        return "undone" if undoings.pop()() else "left alone"
    if kind == "add" or len(model.steps) < 3:
        tab.press("Add a step of words alone")
        undoings.append(model.add())
        return "add"
    step = model.steps[at := rng.randrange(len(model.steps) - (kind == "move"))]
    tab.steps().nth(at).click()
    if kind in ("remove", "move"):
        tab.press("Remove the step" if kind == "remove" else "Move down")
        undoings.append((model.remove if kind == "remove" else model.move_down)(step))
        return kind
    field, letters = rng.choice(["title", "text"]), "".join(rng.choices("abcdef", k=3))
    tab.box(field.title()).press("Control+End")
    tab.page.keyboard.type(letters)
    undoings.append(model.type(step, field, letters))
    return "type"


def test_the_stored_lesson_is_what_a_plain_list_would_be(first_tab, another_tab, restart):
    rng, model, done = random.Random(SEED), Model("ABC"), Counter()
    first = first_tab("/Lessons", prepare=slow)
    first.upload(Lesson(steps=[Step(title) for title in "ABC"]).to_file())
    first.until(lambda: "?edit=" in first.page.url)
    tabs = {first: [], another_tab(first, first.page.url, slow): []}

    def edit_a_while():
        for _ in range(EDITS):
            tab = rng.choice(list(tabs))
            done["unanswered"] += not tab.page.evaluate("zviz.isSettled()")
            done[act(rng, tab, model, tabs[tab])] += 1
            # Two steps may have one title, so only their ids show that the other tab has heard.
            tab.until(lambda: len({each.page.evaluate(ORDER) for each in tabs}) == 1)
            for each in tabs:
                expect(each.steps()).to_have_text([step["title"] for step in model.steps])

    edit_a_while()
    restart(first, edit_a_while)
    edit_a_while()
    (stored,) = map(json.loads, first.page.evaluate(STORED))
    words = [(step["title"], step.get("text", "")) for step in stored["steps"]]
    assert words == [(step["title"], step["text"]) for step in model.steps]
    assert done["unanswered"] > EDITS
    assert SEED or min(done[kind] for kind in ("undone", "left alone", "remove", "move")) > 0
    for tab in tabs:
        tab.steps().last.click()
        expect(tab.page.locator(".zv-screen h3")).to_have_text(model.steps[-1]["title"])
