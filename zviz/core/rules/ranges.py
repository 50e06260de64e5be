"""Names and their values, from a text such as "w, b in 1..3, c in {0, 2, …, 10}"."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from zviz.core.rules.lattice import Steps, name_refusal
from zviz.core.rules.mistakes import Typed
from zviz.core.rules.tokens import NAME, NUMBER

_HEAD = re.compile(rf"(?:^|[,;\s])\s*({NAME}(?:\s*,\s*{NAME})*)(?:\s+in\b|\s*[∈=:])", re.IGNORECASE)
_VALUE = rf"([-+−–]?)\s*({NUMBER})(?:\s*/\s*({NUMBER}))?"
_DOTS = r"(?:\.\.\.?|[…⋯])"
_STEP = rf"\s*(?:step|by)\s*{_VALUE}"
_ITEM = re.compile(rf"{_VALUE}(?:\s*(?:{_DOTS}|to)\s*{_VALUE}(?:{_STEP})?)?", re.IGNORECASE)
_COMMA_BY_DOTS = re.compile(rf"(?:,\s*)?{_DOTS}(?:\s*,)?")
_STEP_OUTSIDE = re.compile(rf"([\[\])}}])({_STEP})", re.IGNORECASE)
_GROUP = re.compile(r"[^\[\]{}()]+")
_PIECE = re.compile(r"[^,;\s](?:[^,;]*[^,;\s])?")
_DECIMAL_COMMA = re.compile(r"\d,\d+\s*(?:\.\.|step)|(?:\.\.|step)\s*[^\s,]?\d+,\d")
_HOW = "Write w in 1..3, or w in 0..1 step 0.25, or w in [1, 2, 5]."


def typed_ranges(typed: Typed) -> dict[str, list[Steps]]:
    text, heads = typed.text, list(_HEAD.finditer(typed.text))
    if before := text[: heads[0].start() if heads else None].strip():
        start = text.index(before)
        raise typed.mistake(
            f"{{}} is not a name with its values. {_HOW}", start, start + len(before)
        )
    if comma := _DECIMAL_COMMA.search(text):
        advice = "Write decimals with a point, or add a space."
        raise typed.mistake(f"the comma in {{}} is ambiguous. {advice}", *comma.span())
    # Both keep every length, so that a mistake is still marked in its place.
    plain = _COMMA_BY_DOTS.sub(lambda dots: dots[0].replace(",", " "), text)
    plain = _STEP_OUTSIDE.sub(r"\2\1", plain)
    ranges: dict[str, list[Steps]] = {}
    for head, end in zip(heads, [*(each.start() for each in heads[1:]), len(text)], strict=False):
        groups = _GROUP.finditer(plain, head.end(), end)
        values = [steps for group in groups for steps in _in_brackets(typed, group)]
        for name in re.compile(NAME).finditer(text, *head.span(1)):
            if cause := name_refusal(name[0], ranges):
                raise typed.mistake(f"{{}} {cause}", *name.span())
            ranges[name[0]] = values
        if not sum(each.count for each in values):
            raise typed.mistake(f"{{}} has no values. {_HOW}", *head.span(1))
    return ranges


def _in_brackets(typed: Typed, group: re.Match[str]) -> list[Steps]:
    """The values between two brackets, of which a round one leaves its end out."""
    text, (start, end) = group.string, group.span()
    values: list[Steps] = []
    last = None  # where the last piece ends, if it is a range
    for piece in _PIECE.finditer(text, start, end):
        values, last = _continued(typed, values, piece)
    opener = text[start - 1] if start > group.pos else ""
    closer = text[end] if end < group.endpos else ""
    if opener == "]" and not text[group.pos : start - 1].strip():  # ]0..5[, as in France
        opens = True, closer in ("[", ")")
    else:
        opens = opener == "(", bool(opener) and opener in "[(" and closer in ("[", ")")
    is_tuple = opener + closer == "()"
    if not values or not any(opens) or typed.grammar == 1 or (is_tuple and last is None):
        return values
    span, (first, *others) = (start - 1, min(end + 1, group.endpos)), values
    if is_tuple:
        typed.doubt("Write [0..5] with both ends, [0..5) without the last, or (0..5].", span)
    if others or last is None:
        typed.doubt("Write a list as [0, 4], or a range without its end as [0..4).", span)
    reaches_end = first.start + first.step * (first.count - 1) == last
    skipped = 1 if opens[0] else 0
    count = first.count - skipped - (1 if opens[1] and reaches_end else 0)
    return [Steps(first.start + first.step * skipped, first.step, max(0, count))]


def _continued(
    typed: Typed, before: list[Steps], piece: re.Match[str]
) -> tuple[list[Steps], Fraction | None]:
    """The values so far with one more piece, and where that piece ends if it is a range."""
    span = piece.span()
    if piece[0].startswith("±") and len(size := _numbers(typed, piece[0][1:].strip(), span)) == 1:
        return [*before, *(Steps(each, Fraction(1), 1) for each in (-size[0], size[0]))], None
    first, *rest = _numbers(typed, piece[0], span)
    if not rest:
        return [*before, Steps(first, Fraction(1), 1)], None
    last, *given = rest
    is_listed = "," in typed.text[slice(*span)]  # as in {1, …, 6}
    if not given and typed.grammar > 1 and (shown := _by_example(typed, before, first, last, span)):
        return [*before[: len(before) - shown[0]], shown[1]], last
    step = given[0] if given else Fraction(-1 if is_listed and last < first else 1)
    if not step or (last - first) / step < 0:
        raise typed.mistake("the steps of {} never lead to its end.", *span)
    if not given and (last - first) % 1:
        raise typed.mistake("{} needs a step, as in 0..1 step 0.25.", *span)
    return [*before, Steps(first, step, (last - first) // step + 1)], last


def _by_example(
    typed: Typed, before: list[Steps], first: Fraction, last: Fraction, span: tuple[int, int]
) -> tuple[int, Steps] | None:
    """Read 0, 2, …, 10: how many earlier values show the step, and the range. Or else None."""
    count = next((at for at, each in enumerate(before[::-1]) if each.count != 1), len(before))
    examples = [*(each.start for each in before[len(before) - count :]), first]
    if not count or (step := first - examples[-2]) * (last - first) <= 0:
        return None
    is_even = all(b - a == step for a, b in pairwise(examples))
    if step == 1 and not is_even:
        return None
    # 1, 10, …, 100 is as likely to multiply.
    ratio = first / examples[0] if count == 1 and examples[0] else 0
    multiplies = ratio >= 5 and any(first * ratio**power == last for power in range(1, 20))
    if multiplies or not is_even or (last - first) % step:
        typed.doubt(
            "The values before it leave its step open. Give the step, as in "
            "2..10 step 2, or list every value.",
            span,
        )
    steps = Steps(examples[0], step, 0)
    return count, replace(steps, count=(last - steps.start) // step + 1)


def _numbers(typed: Typed, text: str, span: tuple[int, int]) -> list[Fraction]:
    """The start, and the end and the step where they are given."""
    if not (item := _ITEM.fullmatch(text)):
        raise typed.mistake(f"{{}} is neither a number nor a range. {_HOW}", *span)

    def value(sign: str, top: str, bottom: str | None) -> Fraction:
        if bottom and not Fraction(bottom):
            raise typed.mistake("{} divides by zero.", *span)
        size = Fraction(top) / Fraction(bottom or 1)
        if size and not 1e-300 < size < 1e300:
            raise typed.mistake("{} is too large or too small to compute with.", *span)
        return size if sign in ("", "+") else -size

    parts = [item.groups()[at:to] for at, to in pairwise(range(0, 10, 3))]
    return [value(*each) for each in parts if each[1]]
