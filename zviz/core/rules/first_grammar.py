"""Text of the first grammar, rewritten so that today's reads it as the first did."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from zviz.core.rules.lattice import Steps
from zviz.core.rules.mistakes import GRAMMAR, RuleError, Typed
from zviz.core.rules.ranges import typed_ranges

_STACKED = re.compile(r"[²³](?=\s*(?:[²³^]|\*\*))")


def rewritten_formula(old: Typed, read: Callable[[Typed], object]) -> str:
    """Rewrite a formula of the first grammar until `read` takes it.

    The loop ends, as each rewriting makes the text longer or removes a ^, and a box has a limit.
    """
    text = _STACKED.sub(lambda raised: f"^{'²³'.index(raised[0]) + 2}", old.text)
    while True:
        try:
            read(Typed(old.role, text))
        except RuleError as error:
            if error.as_first_read is None:
                raise
            text = error.as_first_read
        else:
            return text


def rewritten_ranges(old: Typed) -> str:
    meant = typed_ranges(old)
    with suppress(RuleError):
        if typed_ranges(replace(old, grammar=GRAMMAR)) == meant:
            return old.text
    listed = {name: ", ".join(map(_written, parts)) for name, parts in meant.items()}
    return ", ".join(f"{name} in [{values}]" for name, values in listed.items())


def _written(steps: Steps) -> str:
    start, last = _exactly(steps.start), _exactly(steps.start + steps.step * (steps.count - 1))
    return start if steps.count == 1 else f"{start}..{last} step {_exactly(steps.step)}"


def _exactly(value: Fraction) -> str:
    decimal = f"{float(value):.15g}"
    return decimal if Fraction(decimal) == value else str(value)
