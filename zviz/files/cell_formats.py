"""The number formats that change what a cell says: percentages, leading zeros and dates."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial

Format = Callable[[str], str]  # from a number as the file writes it, to the text to read

_BUILT_IN = {
    **dict.fromkeys([9, 10], "0%"),
    **dict.fromkeys([*range(14, 18), 22, *range(27, 37), *range(50, 59)], "d"),
    **dict.fromkeys([*range(18, 22), 45, 47], "h"),
    46: "[h]",
}
_LITERAL = re.compile(r'"[^"]*"|\\.')
_LAYOUT = re.compile(r"[_*].|\[[^\]]*\]")  # padding, colors and conditions
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]", re.IGNORECASE)
_DAY_MS = 86_400_000


def number_format(identifier: int, code: str | None, *, from_1904: bool) -> Format:
    code = (_BUILT_IN.get(identifier, "") if code is None else code)[:255]
    positive = _LAYOUT.sub("", code).partition(";")[0]
    active = _LITERAL.sub("", positive)
    if "%" in active:
        return lambda number: f"{(Decimal(plain(number)) * 100).normalize():f}%"
    if "%" in positive:  # only a sign after the number, which is shown as it is
        return lambda number: f"{plain(number)}%"
    if _ELAPSED.search(_LITERAL.sub("", code)):
        return _duration
    if re.search("[dmyhs]", active, re.IGNORECASE):
        date = partial(_date, from_1904=from_1904)
        if re.search("[dy]|mmm", active, re.IGNORECASE):
            return date
        return lambda number: (_duration if 0 <= float(number) < 1 else date)(number)
    if set(active) == {"0"} and len(active) < 40:
        return lambda number: plain(number).zfill(len(active))
    return plain


def plain(number: str) -> str:
    """A number in its shortest form: Excel writes 0.6 as 0.59999999999999998, others 7 as 7.0."""
    return number if number.isdigit() else repr(float(number) + 0.0).removesuffix(".0")


def _date(number: str, *, from_1904: bool) -> str:
    days = float(number)
    # Excel counts a 29 February 1900, which never was.
    zero = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if days < 60 else 30)
    try:
        return str(zero + timedelta(milliseconds=round(days * _DAY_MS))).removesuffix(" 00:00:00")
    except OverflowError:
        return plain(number)


def _duration(number: str) -> str:
    hours, rest = divmod(round(abs(float(number)) * _DAY_MS), _DAY_MS // 24)
    sign = "-" if float(number) < 0 else ""
    return f"{sign}{hours}{str(timedelta(milliseconds=rest)).removeprefix('0')}"
