"""The boxes in which a rule is typed. They keep a draft while it has a mistake."""

from contextlib import suppress
from dataclasses import dataclass
from html import escape

import streamlit as st

from zviz.core.rules.mistakes import GRAMMAR, RuleError, Typed
from zviz.core.rules.ranges import typed_ranges
from zviz.kit.page import prose
from zviz.kit.page.internals import on_new_value, successor_key
from zviz.kit.page.state import Page
from zviz.space.examples import EXAMPLES
from zviz.space.rule import Rule
from zviz.space.rule_problem import obstacle
from zviz.space.typeset import typeset
from zviz.topics.build.settings import BuildSettings

_BOXES = {
    "parameters": ("Parameters", "w in 1..3, b in 0..1 step 0.25"),
    "inputs": ("Inputs", "optional: x in 0..4"),
    "behavior": ("Behavior", "w*x >= b"),
    "target": ("Target", "optional: gives risks"),
    "prior": ("Prior", "weights; blank is uniform"),
    "posterior": ("Posterior", "weights; blank is the prior"),
    "compare": ("Second map", "optional: to compare"),
}
_KEY = "build-rule"
_CONTEXT = 50
_ROOM_FOR_VALUES = 14  # letters, as they are listed below their box
_BEGIN = "Type the parameters and the behavior of your rule. The other boxes may stay empty."
_LANGUAGE = {
    "Parameters and inputs": "Write w in 1..3, w in 0..1 step 0.25, w in {1, 2, 5}, w in {0, 2, …, "
    "10} or w, b in [0..5). Every combination of the parameters is a configuration.",
    "Behavior": "A formula. Configurations share a behavior if it has the same value on every "
    "input. Yes is 1, and no is 0 or −1.",
    "Target": "The right answer on each input. A behavior's risk is the share of inputs on which "
    "it gives another.",
    "Prior and posterior": "Weights, as formulas of the parameters. Each is divided by its sum.",
    "Second map": "Another behavior formula. Compare maps, below the board, splits the same total "
    "by both.",
    "Formulas": "Write them as on paper: 2x, |x|, e^x, √x, x mod 2, 1[x > 0] and 1 <= x < 3. Join "
    "conditions by and, or, xor and not, or choose by a if c else b. The functions are min, max, "
    "sign, floor, round, ln, log2, tanh and ReLU.",
}


class _UnfinishedError(ValueError):
    """No mistake: a box that every rule needs is still empty."""


@dataclass
class BoxDraft:
    serial: int
    rule: Rule | None  # another rule than this one came from elsewhere, and replaces the draft
    texts: dict[str, str]
    problem: ValueError | None = None
    example: Rule | None = None  # the one that the texts were begun from


def rule_help(rule: Rule) -> None:
    onward = obstacle(rule) or "“Learn it from samples” makes this rule the problem there."
    with st.popover("How to write a rule", type="tertiary"):
        prose.definitions({**_LANGUAGE, "On the Bounds page": onward})


def has_mistake() -> bool:
    draft: BoxDraft | None = st.session_state.get(_KEY)
    return bool(draft and draft.problem)


def own_rule_button() -> None:
    def empty() -> None:
        draft: BoxDraft = st.session_state[_KEY]
        draft.serial, draft.texts = draft.serial + 1, dict.fromkeys(_BOXES, "")
        draft.problem = _UnfinishedError(_BEGIN)

    st.button("Start a rule of your own", type="tertiary", on_click=empty)


def rule_boxes(page: Page[BuildSettings], rule: Rule) -> None:
    draft: BoxDraft = st.session_state.setdefault(_KEY, BoxDraft(0, None, {}))
    if draft.rule != rule:
        draft.serial, draft.rule, draft.problem = draft.serial + 1, rule, None
        draft.texts, draft.example = rule.texts, _example_like(rule, draft.example)
    keys = {box: successor_key(f"{_KEY}-{box}", draft.serial) for box in _BOXES}

    def on_edit(_: str) -> None:
        typed = {box: st.session_state.get(keys[box], draft.texts[box]) for box in keys}
        draft.texts = without_leftovers(typed, draft.example)
        if draft.texts != typed:
            # Set, not replaced, as the person may already be typing in the next box.
            st.session_state.update({keys[box]: "" for box in keys if not draft.texts[box]})
            draft.example = None
        if not page.settings.recipe or page.settings.recipe.rule != draft.rule:
            return
        try:
            if not (draft.texts["parameters"].strip() and draft.texts["behavior"].strip()):
                raise _UnfinishedError(_BEGIN)
            rule = Rule(**draft.texts, grammar=GRAMMAR)
            settings = page.settings.with_rule(rule)
        except ValueError as error:
            draft.problem = error.with_traceback(None)  # which would keep its arrays
        else:
            draft.rule, draft.problem = rule, None
            page.change(lambda _: settings)

    def discard() -> None:
        draft.rule = None

    as_read = typeset(rule)
    with st.container(key="rule-boxes"):
        for box, (label, hint) in _BOXES.items():
            with st.container(key=f"rule-box-{box}", gap=None):
                st.text_input(
                    label,
                    draft.texts[box],
                    key=keys[box],
                    placeholder=hint,
                    autocomplete="off",
                    on_change=on_new_value(keys[box], draft.texts[box], on_edit),
                )
                # Markdown, but of the person's text it holds only names: letters, digits and _.
                lines = as_read.get(box, []) if draft.texts[box] == rule.texts[box] else []
                st.markdown(",&emsp;".join(f"${line}$" for line in lines) or "&nbsp;")
    st.html(_widths(draft.texts))
    with st.container(key="rule-mistake" if draft.problem else "unseen-mistake", horizontal=True):
        if draft.problem:
            st.html(_complaint(draft.problem))
            st.button("Discard these edits", f"{_KEY}-discard", on_click=discard)


def _example_like(rule: Rule, before: Rule | None) -> Rule | None:
    return next((each.rule for each in EXAMPLES.values() if each.rule == rule), before)


def without_leftovers(texts: dict[str, str], example: Rule | None) -> dict[str, str]:
    """Once a parameter of the example is gone, so is all else that still reads as the example."""
    with suppress(ValueError):
        names = typed_ranges(Typed("parameters", texts["parameters"]))
        if example and not example.plan.parameters.keys() <= names.keys():
            return {box: "" if text == example.texts[box] else text for box, text in texts.items()}
    return texts


def _widths(texts: dict[str, str]) -> str:
    """Each box has room for its text, and takes a row of its own if it must."""
    lengths = {box: len(text) or len(_BOXES[box][1]) for box, text in texts.items()}
    lengths["parameters"] += _ROOM_FOR_VALUES
    rules = (
        f"div:has(> .st-key-rule-box-{box}) {{ --letters: {n} }}" for box, n in lengths.items()
    )
    return f"<style>{' '.join(rules)}</style>"


def _complaint(problem: ValueError) -> str:
    pointer = ""
    if isinstance(problem, RuleError) and problem.span[1]:
        text, (start, end) = problem.typed.text, problem.span
        before = ("…" if start > _CONTEXT else "") + text[max(0, start - _CONTEXT) : start]
        after = text[end : end + _CONTEXT] + ("…" if len(text) > end + _CONTEXT else "")
        parts = map(escape, (before, text[start:end], after))
        pointer = "<code>{}<mark>{}</mark>{}</code> ".format(*parts)
    words = escape(f"{problem} The board still shows the last rule that worked.")
    role = "status" if isinstance(problem, _UnfinishedError) else "alert"
    return f'<div class="zv-message" role="{role}">{pointer}{words}</div>'
