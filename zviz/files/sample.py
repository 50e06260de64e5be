"""The few rows of a table that a preview shows, and the rows that were left out."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from zviz.files.grid import Row
from zviz.text import first_few

SHOWN_ROWS = 3  # at each end
_OPENED_ROWS = 10
_SHOWN_LENGTH = 24


@dataclass(frozen=True)
class Gap:
    """Rows that are not shown, and the number of the row from which to show more."""

    count: int
    start: int


Excerpt = Sequence[Row | Gap]


@dataclass(frozen=True)
class Sample:
    """Enough of a table to show what was read. No two columns have the same name."""

    names: tuple[str, ...]
    rows: Excerpt  # with those that were left out, so that no row moves when it is unticked
    count: int


@dataclass(frozen=True)
class Omitted:
    """The numbers of the rows that were left out for one reason, and the first few rows."""

    sentence: str
    numbers: Sequence[int]
    rows: list[Row]
    yields_to_a_tick: bool

    @classmethod
    def of(
        cls, reason: str, rows: Sequence[Row], *, yields_to_a_tick: bool = False
    ) -> tuple["Omitted", ...]:
        """A tuple with one entry for these rows, or an empty one if there are none."""
        numbers, first = [number for number, _ in rows], list(map(_cut, rows[:SHOWN_ROWS]))
        sentence = f"Left out, as {reason}: {row_list(numbers)}."
        return (cls(sentence, numbers, first, yields_to_a_tick),) if rows else ()

    @property
    def count(self) -> int:
        return len(self.numbers)


def row_list(numbers: Sequence[int]) -> str:
    return f"{'rows' if len(numbers) > 1 else 'row'} {first_few(numbers, 4)}"


def excerpt(rows: Sequence[Row], start: int | None = None) -> Excerpt:
    """The first and the last rows, and a few more from the row with the number `start`."""
    count = len(rows)
    wanted = {*range(SHOWN_ROWS), *range(count - SHOWN_ROWS, count)}
    opened = None if start is None else bisect_left(rows, (start,))
    if opened is not None:
        wanted.update(range(opened, opened + _OPENED_ROWS))
    parts: list[Row | Gap] = []
    for before, at in pairwise([-1, *sorted(each for each in wanted if 0 <= each < count)]):
        if (hidden := at - before - 1) == 1:  # it takes no more space than a gap
            parts.append(_cut(rows[at - 1]))
        elif hidden:
            leads_back = opened is not None and at <= opened
            first = max(before + 1, at - _OPENED_ROWS) if leads_back else before + 1
            parts.append(Gap(hidden, rows[first][0]))
        parts.append(_cut(rows[at]))
    return parts


def _cut(row: Row) -> Row:
    number, cells = row
    return number, [c if len(c) <= _SHOWN_LENGTH else f"{c[: _SHOWN_LENGTH - 1]}…" for c in cells]
