"""A column of numbers as spreadsheets in different countries write them."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np

from zviz.core.checks import Floats
from zviz.text import parse_number, quoted

_PLAIN = re.compile(r"[0-9.eE+\-\n]*")
_SPACED = re.compile(r"(?<=[0-9])[ '’\xa0\u2009\u202f](?=[0-9]{3}(?![0-9/]))")
_EITHER = re.compile(r"[+\-−]?[1-9][0-9]{0,2}([.,])[0-9]{3}")  # 1,234: about one, or a thousand?
_GROUPED = re.compile(r"[+\-−]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]*)?")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}[-. ]+[A-Z][a-z]{2}")
_OTHER_MARK = {".": ",", ",": "."}
_LIKE_A_NUMBER = re.compile(r"\W*\d[\d\s.,'’]*(e[+−-]?\d+)?\W*", re.IGNORECASE)
_MISSING = {"", "?", ".", "-", "–", "—", "na", "n/a", "#n/a", "<na>", "nan", "null"}


class CellError(ValueError):
    def __init__(self, position: int, cause: str) -> None:
        super().__init__(cause)
        self.position = position


def is_missing(text: str) -> bool:
    return len(text) < 5 and text.casefold() in _MISSING


def looks_like_a_number(text: str) -> bool:
    return bool(_LIKE_A_NUMBER.fullmatch(text[:40]))


def mostly_numbers(texts: Sequence[str]) -> bool:
    return 2 * sum(map(looks_like_a_number, texts)) >= len(texts)


def parse_column(texts: Sequence[str], *, point_is_decimal: bool) -> Floats:
    """`point_is_decimal` says whether the file's kind settles what 1.234 means."""
    settled = point_is_decimal or not any(map(_EITHER.fullmatch, texts))
    if settled and (plain := _plain_column(texts)) is not None:
        return plain
    cells = [_SPACED.sub("", text) for text in texts]
    either = {at: match[1] for at, cell in enumerate(cells) if (match := _EITHER.fullmatch(cell))}
    marks = {_decimal_mark(cell) for at, cell in enumerate(cells) if at not in either} - {""}
    if either and not marks:
        used = set(either.values())
        # If all are of this kind, either reading gives them the same proportions.
        alike = all(at in either or cell == "0" for at, cell in enumerate(cells))
        if len(used) == 1 and (alike or (point_is_decimal and used == {"."})):
            marks = used
    if either and len(marks) != 1:
        at, mark = next(iter(either.items()))
        raise CellError(
            at,
            f"{quoted(texts[at])} is ambiguous. Write {cells[at].replace(mark, '')} for a count, "
            f"or {cells[at]}0 for a decimal.",
        )
    values = np.empty(len(cells))
    for at, cell in enumerate(cells):
        mark = min(marks) if at in either else _decimal_mark(cell)
        if _GROUPED.fullmatch(cell):
            cell = cell.replace(_OTHER_MARK[mark], "")
        values[at] = _parsed(at, cell)
    return values


def _plain_column(texts: Sequence[str]) -> Floats | None:
    if not _PLAIN.fullmatch("\n".join(texts)):
        return None
    try:
        values = np.fromiter(map(float, texts), np.float64, len(texts))
        for text in set(compress(texts, (values == 0) | np.isinf(values))):
            parse_number(text)  # refuses what overflowed or vanished
    except ValueError:
        return None
    return values + 0.0


def _decimal_mark(cell: str) -> str:
    if grouped := _GROUPED.fullmatch(cell):
        return _OTHER_MARK[grouped[1]]
    return "," if "," in cell else "." if "." in cell else ""


def _parsed(position: int, cell: str) -> float:
    if not cell:
        raise CellError(position, "the cell is empty.")
    try:
        return parse_number(cell)
    except ValueError as error:
        dated = f"{quoted(cell)} is a date. A spreadsheet may have made it from a fraction."
        raise CellError(position, dated if _DATE.fullmatch(cell) else str(error)) from None
