"""A column of numbers as spreadsheets in different countries write them."""

import re
from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from zviz.core.checks import Floats
from zviz.text import parse_number, quoted

DECIMAL_MARKS = {"point": ".", "comma": ","}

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


def first_ambiguous(texts: Sequence[str], *, point_is_decimal: bool) -> int | None:
    """The position of a number such as 3,000, if the rest of its column does not settle it."""
    if not re.search(",[0-9]{3}" if point_is_decimal else "[.,][0-9]{3}", "\n".join(texts)):
        return None
    cells = ["0" if is_missing(text) else _SPACED.sub("", text) for text in texts]
    either = _of_either_kind(cells)
    if not either or _settled_mark(cells, either, "", point_is_decimal=point_is_decimal):
        return None
    return next(iter(either))


def both_readings(text: str) -> dict[str, str]:
    """An ambiguous number under each name of a decimal mark, the count first."""
    own, other = ("comma", "point") if "," in text else ("point", "comma")
    fraction = text.replace(",", ".").rstrip("0").removesuffix(".")
    return {other: re.sub("[.,]", "", text), own: fraction}


def _of_either_kind(cells: Sequence[str]) -> dict[int, str]:
    return {at: match[1] for at, cell in enumerate(cells) if (match := _EITHER.fullmatch(cell))}


def _settled_mark(
    cells: Sequence[str], either: Mapping[int, str], said: str, *, point_is_decimal: bool
) -> str:
    marks = {_decimal_mark(cell) for at, cell in enumerate(cells) if at not in either} - {""}
    used = set(either.values())
    if len(marks) == 1:
        return marks.pop()
    if not marks and point_is_decimal and used == {"."}:
        return "."
    # If all are of this kind, either reading gives them the same proportions.
    alike = len(used) == 1 and all(at in either or cell == "0" for at, cell in enumerate(cells))
    return DECIMAL_MARKS.get(said, used.pop() if alike else "")


def parse_column(texts: Sequence[str], *, point_is_decimal: bool, decimal: str = "") -> Floats:
    """Read a column's numbers. `point_is_decimal` is whether the file's kind settles 1.234.

    `decimal` names the decimal mark, for where neither that nor the column settles it.
    """
    settled = point_is_decimal or not any(map(_EITHER.fullmatch, texts))
    if settled and (plain := _plain_column(texts)) is not None:
        return plain
    cells = [_SPACED.sub("", text) for text in texts]
    either = _of_either_kind(cells)
    usual = _settled_mark(cells, either, decimal, point_is_decimal=point_is_decimal)
    if either and not usual:
        at = next(iter(either))
        readings = " or ".join(both_readings(cells[at]).values())
        raise CellError(at, f"{quoted(texts[at])} may mean {readings}.")
    values = np.empty(len(cells))
    for at, cell in enumerate(cells):
        mark = usual if at in either else _decimal_mark(cell)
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
