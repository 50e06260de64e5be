"""A table as people really save it: CSV, TSV or xlsx, with a header somewhere near the top."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from zviz.core.checks import Floats
from zviz.files.delimited import text_grid
from zviz.files.encoding import decoded
from zviz.files.grid import (
    ANY_EXTENT,
    MAX_COLUMNS,
    UNCALCULATED,
    Extent,
    Grid,
    Row,
    check_size,
    usual_width,
)
from zviz.files.header import HEADER_WITHIN, HeaderScore, find_header, starts_with_row_names
from zviz.files.numbers import CellError, first_ambiguous, parse_column
from zviz.files.other_formats import refuse_other_formats
from zviz.files.package import is_zip
from zviz.files.sample import Omitted, Sample, excerpt
from zviz.files.workbook import workbook_grids
from zviz.text import quoted

_RULE = re.compile(r"[-–—=:+_` ]*")
_BREAKS = re.compile("[\n\t]+")
_SIGNS = {"+", "-"}
_DOTS = {"..", "...", "…"}


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: list[Row]
    all_rows: list[Row]  # under the header, also those that have been left out since
    separator: str = ""
    notes: tuple[str, ...] = ()
    omitted: tuple[Omitted, ...] = ()
    ticked: frozenset[int] = frozenset()  # the numbers of rows that a person wants to be read
    decimal: str = ""  # the decimal mark, if a person has named it
    _parsed: dict[int, Floats] = field(default_factory=dict, init=False, repr=False, compare=False)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def row_numbers(self) -> list[int]:
        return [number for number, _ in self.rows]

    @property
    def sample(self) -> Sample:
        names: dict[str, None] = {}
        for number, heading in enumerate(self.header, 1):
            name = " ".join(heading[:200].split())[:60] or f"column {number}"
            while name in names:
                name = f"{name} (column {number})"
            names[name] = None
        return Sample(tuple(names), excerpt(self.all_rows), len(self))

    def uncalculated(self, column: int) -> str:
        """A message, if the column has a formula without a value."""
        if self.separator or UNCALCULATED not in (texts := self.texts(column)):
            return ""
        place = f"{_letters(column + 1)}{self.rows[texts.index(UNCALCULATED)][0]}"
        return (
            f"The cell {place} holds a formula that was never calculated, as happens until a "
            "spreadsheet has opened the workbook and saved it again."
        )

    def texts(self, column: int) -> list[str]:
        return [cells[column] if column < len(cells) else "" for _, cells in self.rows]

    def labels(self, column: int) -> list[str]:
        """Texts on one line each, with accented letters always spelled the same way."""
        if fault := self.uncalculated(column):
            raise ValueError(fault)
        texts = self.texts(column)
        label = {text: unicodedata.normalize("NFC", _BREAKS.sub(" ", text)) for text in set(texts)}
        return list(map(label.__getitem__, texts))

    @property
    def _point_is_decimal(self) -> bool:
        """Whether 1.000 is surely a decimal. A separator other than a comma leaves that open."""
        return self.separator in ("", ",")

    def first_ambiguous(self, column: int) -> int | None:
        return first_ambiguous(self.texts(column), point_is_decimal=self._point_is_decimal)

    def numbers(self, column: int) -> Floats:
        try:
            if column not in self._parsed:
                self._parsed[column] = parse_column(
                    self.texts(column),
                    point_is_decimal=self._point_is_decimal,
                    decimal=self.decimal,
                )
        except CellError as error:
            cause = self.uncalculated(column) or self.error(error.position, column, str(error))
            raise ValueError(str(cause)) from None
        return self._parsed[column].copy()

    def scaled_numbers(self, column: int) -> Floats:
        """A column's numbers. Under a heading such as "risk (%)", bare ones are percentages."""
        values = self.numbers(column)
        if re.search("%|percent|pct", self.header[column], re.IGNORECASE):
            values[[not text.endswith("%") for text in self.texts(column)]] /= 100
        return values

    def only(self, positions: Sequence[int]) -> "Table":
        return replace(self, rows=[self.rows[position] for position in positions])

    def numbers_of(self, positions: Iterable[int]) -> set[int]:
        return {self.rows[position][0] for position in positions}

    def unconfirmed(self, numbers: Collection[int]) -> list[Row]:
        """The rows with these numbers that are still there, and that nobody has ticked."""
        wanted = set(numbers) - self.ticked
        return [row for row in self.rows if row[0] in wanted] if wanted else []

    def without(self, numbers: Collection[int], reason: str) -> "Table":
        """The table without the rows with these numbers, except for any that were ticked."""
        if not (rows := self.unconfirmed(numbers)):
            return self
        gone, omitted = dict(rows), Omitted.of(reason, rows, yields_to_a_tick=True)
        if len(gone) == len(self):
            raise ValueError("That would leave out every row of the table.")
        kept = [row for row in self.rows if row[0] not in gone]
        return replace(self, rows=kept, omitted=(*self.omitted, *omitted))

    def error(self, position: int, column: int, cause: str) -> ValueError:
        name = quoted(self.header[column]) if self.header[column] else column + 1
        return ValueError(f"Row {self.rows[position][0]}, column {name}: {cause}")


def _letters(column: int) -> str:
    """A column's letters in a spreadsheet, where 1 is A."""
    return _letters((column - 1) // 26) + chr(65 + (column - 1) % 26) if column else ""


def read_table(
    data: bytes | str, header_score: HeaderScore | None = None, extent: Extent = ANY_EXTENT
) -> Table:
    """Read a file as a table. `header_score` counts a row's expected names, to find the header."""
    check_size(len(data))
    if isinstance(data, bytes):
        refuse_other_formats(data)
    if isinstance(data, bytes) and is_zip(data):
        source = _best_sheet(workbook_grids(data, extent), header_score)
    else:
        text, notes = decoded(data)
        source = text_grid(text, partial(_fitness, header_score=header_score), extent)
        source.notes += notes
    if not source.rows:
        raise ValueError("The table is empty.")
    return _below_header(source, header_score)


def _best_sheet(sheets: Iterable[Grid], header_score: HeaderScore | None) -> Grid:
    first = None
    for sheet in sheets:
        named, consistent = _fitness(sheet, header_score)
        if named > 1 or (header_score is None and consistent > 1):
            return sheet
        first = first or sheet
    return first or Grid()


def _fitness(sample: Grid, header_score: HeaderScore | None) -> tuple[int, int]:
    top = [cells[:MAX_COLUMNS] for _, cells in sample.rows[:HEADER_WITHIN]]
    named = max(map(header_score, top), default=0) if header_score else 0
    return named, usual_width(sample.rows)[1]


def _below_header(source: Grid, header_score: HeaderScore | None) -> Table:
    header, start, note = find_header(source, header_score)
    notes = [*source.notes, *filter(None, [note])]
    rows, omitted = _without_decoration(source.rows[start:], header)
    omitted = (
        *Omitted.of("standing above the table", source.rows[: start - 1 if any(header) else start]),
        *omitted,
    )
    if not rows:
        raise ValueError("The table has no rows under its header.")
    if shortened := [number for number, cells in rows if _DOTS.issuperset(cells)]:
        raise ValueError(
            f"Row {shortened[0]} is only dots, as in a printout that leaves rows out. Save the "
            "whole table as CSV."
        )
    if _DOTS.intersection(header) and source.separator == " ":
        raise ValueError(
            "A column is only dots, as in a printout that leaves columns out. Print "
            "df.to_string(), or save the whole table as CSV."
        )
    widest = max(len(cells) for _, cells in rows)
    written = (
        source.written_widths.get(source.rows[start - 1][0], 0) if source.separator else widest
    )
    # pandas prints the heading of its row names on a line of its own.
    named = source.separator == " " and len(rows) > 1 and len(rows[0][1]) == 1
    if written >= widest or not any(header):
        header = header + [""] * (widest - len(header))
    elif starts_with_row_names(rows[1:] if named else rows, len(header), source):
        header, rows = [rows[0][1][0] if named else "", *header], rows[1:] if named else rows
        if not rows[0][1][0].isdigit():
            notes.append("The rows are one cell longer than the header, so the first is a name.")
    for number, cells in rows:
        if len(cells) > len(header):
            raise ValueError(
                f"Row {number}, column {len(cells)}: {quoted(cells[-1])} is past the header, which "
                f"has {len(header)} columns. Give it a heading, or quote a value that holds the "
                "separator."
            )
    return Table(tuple(header), rows, rows, source.separator, tuple(notes), omitted)


def _without_decoration(
    rows: list[Row], header: list[str]
) -> tuple[list[Row], tuple[Omitted, ...]]:
    # Classes that are written + and - make rows that look like ruled lines.
    signs = _SIGNS if any("+" in cells for _, cells in rows) else set()
    kept, skipped, again = [], [], []
    for position, (number, cells) in enumerate(rows):
        if cells == header:
            again.append((number, cells))
        elif signs.issuperset(cells) or not _is_decoration(cells):
            kept.append((number, cells))
        elif position or max(map(len, cells)) < 2:  # a line under the header needs no note
            skipped.append((number, cells))
    end = _footer_position(kept)
    return kept[:end], (
        *Omitted.of("repeating the header", again),
        *Omitted.of("holding only dashes or a comment", skipped),
        *Omitted.of("a footnote", kept[end:]),
    )


def _is_decoration(cells: list[str]) -> bool:
    comment = len(cells) == 1 and cells[0].startswith("#")
    return comment or all(map(_RULE.fullmatch, reversed(cells)))


def _footer_position(rows: list[Row]) -> int:
    """Where a footnote starts: at lone last cells that follow a gap, or are a phrase."""
    end = len(rows)
    while end > 1 and sum(map(bool, rows[end - 1][1])) == 1:
        end -= 1
    if end == len(rows):
        return end
    apart = rows[end][0] - rows[end - 1][0] > 1
    return end if apart or rows[end][1][-1].count(" ") > 1 else len(rows)
