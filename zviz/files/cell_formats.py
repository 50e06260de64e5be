"""The number formats that change what a cell says: percentages, leading zeros and dates."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal

Format = Callable[[str], str]  # from a number as the file writes it, to the text to read

_BUILT_IN = {9: "0%", 10: "0%"} | dict.fromkeys([*range(14, 23), *range(27, 37), 45, 46, 47], "d")
_LITERAL = re.compile(r'"[^"]*"|\\.')
_LAYOUT = re.compile(r"[_*].|\[[^\]]*\]")  # padding, colors and conditions
_DAY_ZERO = datetime(1899, 12, 30)


def number_format(identifier: int, code: str | None) -> Format:
    code = (_BUILT_IN.get(identifier, "") if code is None else code)[:255]
    positive = _LAYOUT.sub("", code).partition(";")[0]
    active = _LITERAL.sub("", positive)
    if "%" in active:
        return lambda number: f"{(Decimal(plain(number)) * 100).normalize():f}%"
    if "%" in positive:  # only a sign after the number, which is shown as it is
        return lambda number: f"{plain(number)}%"
    if re.search("[dmyhs]", active, re.IGNORECASE):
        return _date
    if set(active) == {"0"} and len(active) < 40:
        return lambda number: plain(number).zfill(len(active))
    return plain


def plain(number: str) -> str:
    """Excel writes 0.6 as 0.59999999999999998, and other programs write 7 as 7.0."""
    return number if number.isdigit() else repr(float(number) + 0.0).removesuffix(".0")


def _date(number: str) -> str:
    try:
        return str(_DAY_ZERO + timedelta(float(number))).removesuffix(" 00:00:00")
    except OverflowError:
        return plain(number)
