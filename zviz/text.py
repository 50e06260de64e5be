"""Numbers as people read and type them. `kit/web/common/format.js` rounds by the same rules."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any

UNITS = {"nats": 1.0, "bits": math.log(2)}

_WIDE = Context(prec=400)
_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?"
_TYPED = re.compile(rf"([+-]?{_DECIMAL})\s*(?:/\s*({_DECIMAL}))?\s*(%?)", re.IGNORECASE)


def fixed(value: float | None, digits: int = 3, rounding: str = ROUND_HALF_UP) -> str:
    """A number to `digits` decimals, with a real minus sign. Never NaN or −0.000."""
    if value is None or math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    rounded = Decimal(float(value)).quantize(Decimal(10) ** -digits, rounding, _WIDE)
    return f"{'−' if rounded < 0 else ''}{rounded.copy_abs():f}"


def rounded_up(value: float, digits: int = 3) -> str:
    """Like `fixed`, but rounded up, as a certificate must not look better than it is."""
    return fixed(value, digits, ROUND_CEILING)


def at_least(nats: float, digits: int = 1) -> str:
    """Like `fixed`, but rounded down, as a lower bound must not look larger than it is."""
    return fixed(nats, digits, ROUND_FLOOR)


def divergence(nats: float | None, unit: str = "nats", digits: int = 3) -> str:
    return fixed(None if nats is None else nats / UNITS[unit], digits)


def probability(value: float) -> str:
    """A probability as a short text, which is never 0 for a mass that is not."""
    if 0 < value < 0.0005:
        return f"{value:.1e}".replace("e-0", "e-")
    return short(value)


def listed(masses: Iterable[float]) -> str:
    return f"({', '.join(map(probability, masses))})"


def typeable(value: float) -> str:
    """A short decimal or fraction that is this number, but for the noise of rounding."""
    fraction, decimal = Fraction(value).limit_denominator(1000), f"{value:.12g}"
    is_fraction = len(decimal) > 8 and math.isclose(fraction, value, rel_tol=1e-12)
    return str(fraction) if is_fraction else decimal


def equals_sign(total: str, *parts: str) -> str:
    """≈ where the rounded parts do not add up to the rounded total."""
    try:
        whole, *pieces = (Decimal(each.replace("−", "-")) for each in (total, *parts))
    except ArithmeticError:
        return "="
    return "=" if whole == sum(pieces) else "≈"


def equation(terms: Any) -> str:
    """A split's three terms, as one line."""
    total, *parts = map(divergence, (terms.total, terms.selection, terms.realization))
    sum_of = "selection {} + realization {} nats".format(*parts)
    return f"KL {total} {equals_sign(total, *parts)} {sum_of}"


def quoted(value: object, limit: int = 40) -> str:
    """Someone's input, cut short and made printable, for a message."""
    text = str(value)
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in text[:limit])
    return f"“{shown}{'…' if len(text) > limit else ''}”"


def first_few(items: Sequence[object], most: int = 8) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


def parse_number(typed: str) -> float:
    """A decimal with a point or a comma, a fraction such as 1/3, or a percentage."""
    plain = typed.strip().replace("−", "-").replace("⁄", "/").replace(",", ".")
    match = _TYPED.fullmatch(plain) if len(plain) <= 400 else None
    if match is None:
        raise ValueError(f"{quoted(typed)} is not a number. Write it as 0.25, 1/4 or 25%.")
    top, bottom, percent = match.groups()
    divisor = float(bottom or 1) * (100 if percent else 1)
    if divisor == 0:
        raise ValueError(f"{quoted(typed)} divides by zero.")
    value = float(top) / divisor
    vanished = value == 0 and top.lower().partition("e")[0].strip("+-0.") != ""
    if vanished or not math.isfinite(value):
        raise ValueError(f"{quoted(typed)} is too large or too small to compute with.")
    return value + 0.0


def file_stem(words: str) -> str:
    """Words as a file's name on any system. A long one ends with a whole word, if one is near."""
    return str(re.findall(r".{30,60}(?=-|$)|.{0,60}", "-".join(re.findall(r"[^\W_]+", words)))[0])


def short(value: float, digits: int = 3) -> str:
    """Like `fixed`, without trailing zeros."""
    return fixed(value, digits).rstrip("0").rstrip(".")


def significant(value: float, digits: int = 12) -> str:
    """A number to `digits` significant digits: by default, all that someone may have set."""
    return re.sub("^-", "−", f"{value + 0.0:,.{digits}g}").replace("e-0", "e-")


def precisely(value: float) -> str:
    """Three decimals, or two digits of a number that those would hide."""
    return significant(value, 2) if 1e-9 < abs(value) < 0.01 else fixed(value)


def operands(
    values: Sequence[float],
    compute: Callable[..., Iterable[float]],
    results: Sequence[float],
    show: Callable[[float], str] = fixed,
    write: Callable[[float, int], str] = short,
) -> list[str]:
    """The inputs of a worked line, with the fewest digits that give its printed results.

    `compute` is the line's arithmetic, `show` prints a result, and `write` prints an input.

    >>> operands([1 / 3, 30], lambda a, b: [a * b], [10])
    ['0.33333', '30']
    """

    def agrees(found: float, result: float) -> bool:
        # On the very edge of a rounding, a calculator and a float may fall on different sides.
        nearby = {show(found + error) for error in (-1e-12, 1e-12)}
        return found == result or nearby == {show(result)}

    for digits in range(3, 18):
        texts = [write(value, digits) for value in values]
        read = (float(each.replace("−", "-").replace("∞", "inf")) for each in texts)
        if all(map(agrees, compute(*read), results)):
            break
    return texts
