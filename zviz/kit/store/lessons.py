"""The visitor's own lessons, as their browser keeps them. One of them is open in each tab."""

import secrets
import time
from dataclasses import replace
from typing import Any, NamedTuple

from zviz import work
from zviz.course.lesson import MAX_STEPS, Lesson, Step
from zviz.kit.store.kept import kept
from zviz.text import quoted

MAX_LESSONS = 40

_LESSONS, _REMOVED, _OPEN = "lessons/own/", "lessons/removed/", "tab/lessons/open"
_SELECTED, _LAST_SELECTED = "tab/lessons/step", "lessons/step"
_UNDONE = {"lesson": MAX_LESSONS, "step": 2 * MAX_STEPS}


class Removed(NamedTuple):
    key: str
    what: str


def _by_age(prefix: str) -> dict[str, dict[str, Any]]:
    """The newest first."""
    kept().need("lessons/", "tab/lessons/")
    found = {key: kept().read(key) for key in kept().entries if key.startswith(prefix)}
    readable = {key: each for key, each in found.items() if isinstance(each, dict)}
    return dict(sorted(readable.items(), key=lambda pair: str(pair[1].get("at")), reverse=True))


def _now() -> str:
    return f"{time.time():.3f}"


def titles() -> dict[str, str]:
    """By key, in the order of the alphabet. Two of one title are told apart by a number."""
    named: dict[str, str] = {}
    pairs = ((str(each.get("title") or "Untitled"), key) for key, each in _by_age(_LESSONS).items())
    for title, key in sorted(pairs):
        count = sum(each.partition(" (")[0] == title.partition(" (")[0] for each in named.values())
        named[key] = f"{title} ({count + 1})" if title in named.values() else title
    return named


def open_key() -> str:
    """This tab's, or else the one that was changed last. Empty for a lesson not yet begun."""
    keys = _by_age(_LESSONS)
    chosen = kept().read(_OPEN)
    return str(chosen) if chosen == "" or str(chosen) in keys else next(iter(keys), "")


def choose(key: str) -> None:
    kept().write(_OPEN, key)


def selected_step() -> int:
    own = kept().read(_SELECTED)
    number = kept().read(_LAST_SELECTED) if own is None else own
    return max(0, number) if type(number) is int else 0


def stay_with(key: str) -> None:
    """Keep this tab on its lesson and its step's number, whatever another one opens.

    It writes nothing that tabs share, as each would answer the other's write with its own for ever.
    """
    choose(key)
    kept().write(_SELECTED, selected_step())


def select_step(number: int) -> None:
    kept().write(_SELECTED, number)
    kept().write(_LAST_SELECTED, number)  # a new tab opens where a draft may be waiting


def lesson_at(key: str) -> Lesson:
    """Checked as its file would be."""
    if not (text := kept().entries.get(key)):
        return Lesson()
    return work.SHARED.get(
        text, lambda: Lesson.from_document(kept().read(key)), lambda _: 10_000 + 12 * len(text)
    )


def save(key: str, lesson: Lesson) -> None:
    """Under a new key if it is empty. It becomes the open one."""
    if not key and len(titles()) >= MAX_LESSONS:
        raise ValueError(
            f"A browser keeps {MAX_LESSONS} lessons. Save one as a file, and remove it."
        )
    lesson_at(key)  # one that cannot be read is never written over
    key = key or f"{_LESSONS}{int(time.time()):x}{secrets.token_hex(3)}"
    kept().write(key, {**lesson.to_document(), "at": _now()})
    choose(key)


def remove(key: str) -> None:
    lesson = kept().read(key)
    kept().write(key, None)  # first, so that a full storage has room for the copy
    _set_aside({"from": key, "lesson": lesson})


def set_aside_step(number: int, step: Step) -> None:
    """One that was just removed from the open lesson."""
    _set_aside({"from": open_key(), "number": number, "step": step.to_json()})


def _set_aside(what: dict[str, object]) -> None:
    kind = "step" if "step" in what else "lesson"
    for key in [k for k, each in _by_age(_REMOVED).items() if kind in each][_UNDONE[kind] - 1 :]:
        kept().write(key, None)
    kept().write(_REMOVED + secrets.token_hex(6), {**what, "at": _now()})


def last_removed() -> Removed | None:
    for key, each in _by_age(_REMOVED).items():
        kind = "step" if "step" in each else "lesson"
        if isinstance(each.get(kind), dict):
            return Removed(key, f"the {kind} {quoted(each[kind].get('title') or 'Untitled')}")
    return None


def restore(key: str) -> int:
    """Into its lesson, which it opens, or else as a new one. Returns the number of the step."""
    each, number = _by_age(_REMOVED).get(key), 0
    if each and "step" in each:
        home = str(each.get("from")) if str(each.get("from")) in titles() else ""
        steps = list((lesson := lesson_at(home)).steps)
        number = min(each["number"], len(steps)) if type(each.get("number")) is int else len(steps)
        steps.insert(number, Step.from_json(each["step"]))
        save(home, replace(lesson, steps=tuple(steps)))
    elif each:
        home = str(each.get("from"))
        save(home if home.startswith(_LESSONS) else "", Lesson.from_document(each["lesson"]))
    kept().write(key, None)
    return max(0, number)
