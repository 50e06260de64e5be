"""The boxes in which a rule is typed. They keep a draft while it has a mistake."""

from dataclasses import dataclass
from html import escape

import streamlit as st

from zviz.core.rules.mistakes import RuleError
from zviz.kit import prose
from zviz.kit.internals import on_new_value, successor_key
from zviz.kit.state import Page
from zviz.space.rule import Rule
from zviz.space.rule_problem import obstacle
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
_LANGUAGE = {
    "Parameters and inputs": "w in 1..3, or w in 0..1 step 0.25, or w in [1, 2, 5]. Put commas "
    "between several. Every combination of the parameters is a configuration.",
    "Behavior": "A formula. Configurations share a behavior if it has the same value on every "
    "input. Yes is 1, and no is 0.",
    "Target": "The right answer on each input. A behavior's risk is the share of inputs on which "
    "it gives another.",
    "Prior and posterior": "Weights, as formulas of the parameters. Each is divided by its sum.",
    "Second map": "Another behavior formula. Compare maps, below the board, splits the same total "
    "by both.",
    "Formulas": "+ − * / // % ^, comparisons such as 1 <= x < 3, == and !=, and, or, not, "
    "a if c else b, abs, min, max, sign, floor, round, sqrt, exp and log.",
}


@dataclass
class BoxDraft:
    serial: int
    rule: Rule | None  # another rule than this one came from elsewhere, and replaces the draft
    texts: dict[str, str]
    problem: ValueError | None = None


def rule_help(rule: Rule) -> None:
    onward = obstacle(rule) or "“Learn it from samples” makes this rule the problem there."
    with st.popover("How to write a rule", type="tertiary"):
        prose.definitions({**_LANGUAGE, "On the Bounds page": onward})


def has_mistake() -> bool:
    draft: BoxDraft | None = st.session_state.get(_KEY)
    return bool(draft and draft.problem)


def rule_boxes(page: Page[BuildSettings], rule: Rule) -> None:
    draft: BoxDraft = st.session_state.setdefault(_KEY, BoxDraft(0, None, {}))
    if draft.rule != rule:
        draft.serial, draft.rule, draft.problem = draft.serial + 1, rule, None
        draft.texts = rule.to_json()
    keys = {box: successor_key(f"{_KEY}-{box}", draft.serial) for box in _BOXES}

    def on_edit(_: str) -> None:
        draft.texts = {box: st.session_state.get(keys[box], draft.texts[box]) for box in keys}
        if not page.settings.recipe or page.settings.recipe.rule != draft.rule:
            return
        try:
            typed = Rule(**draft.texts)
            settings = page.settings.with_rule(typed)
        except ValueError as error:
            draft.problem = error.with_traceback(None)  # which would keep its arrays
        else:
            draft.rule, draft.problem = typed, None
            page.change(lambda _: settings)

    def discard() -> None:
        draft.rule = None

    with st.container(key="rule-boxes"):
        for box, (label, hint) in _BOXES.items():
            st.text_input(
                label,
                draft.texts[box],
                key=keys[box],
                placeholder=hint,
                autocomplete="off",
                on_change=on_new_value(keys[box], draft.texts[box], on_edit),
            )
    with st.container(key="rule-mistake" if draft.problem else "unseen-mistake", horizontal=True):
        if draft.problem:
            st.html(_complaint(draft.problem))
            st.button("Discard these edits", f"{_KEY}-discard", on_click=discard)


def _complaint(problem: ValueError) -> str:
    pointer = ""
    if isinstance(problem, RuleError) and problem.span[1]:
        text, (start, end) = problem.typed.text, problem.span
        before = ("…" if start > _CONTEXT else "") + text[max(0, start - _CONTEXT) : start]
        after = text[end : end + _CONTEXT] + ("…" if len(text) > end + _CONTEXT else "")
        parts = map(escape, (before, text[start:end], after))
        pointer = "<code>{}<mark>{}</mark>{}</code> ".format(*parts)
    words = escape(f"{problem} The board still shows the last rule that worked.")
    return f'<div class="zv-message" role="alert">{pointer}{words}</div>'
