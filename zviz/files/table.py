"""A table as people really save it: CSV, TSV or xlsx, with a header somewhere near the top."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from zviz.core.checks import Floats
from zviz.files import grid
from zviz.files.grid import ANY_EXTENT, Extent, Grid, Row
from zviz.files.numbers import CellError, parse_column
from zviz.text import quoted

HeaderScore = Callable[[Sequence[str]], int]

_RULE = re.compile(r"[-=:+_` ]*")
_SIGNS = {"+", "-"}
_HEADER_WITHIN = 50


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: list[Row]
    separator: str = ""
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def row_numbers(self) -> list[int]:
        return [number for number, _ in self.rows]

    def texts(self, column: int) -> list[str]:
        return [cells[column] if column < len(cells) else "" for _, cells in self.rows]

    def labels(self, column: int) -> list[str]:
        """Texts on one line each, with accented letters always spelled the same way."""
        texts = self.texts(column)
        return [unicodedata.normalize("NFC", re.sub("[\n\t]+", " ", text)) for text in texts]

    def numbers(self, column: int) -> Floats:
        try:
            # Any other separator may come from a country that writes a thousand as 1.000.
            return parse_column(self.texts(column), point_is_decimal=self.separator in ("", ","))
        except CellError as error:
            raise self.error(error.position, column, str(error)) from None

    def scaled_numbers(self, column: int) -> Floats:
        """A heading such as "risk (%)" makes percentages of its bare numbers."""
        values = self.numbers(column)
        if re.search("%|percent|pct", self.header[column], re.IGNORECASE):
            values[[not text.endswith("%") for text in self.texts(column)]] /= 100
        return values

    def only(self, positions: Sequence[int]) -> "Table":
        return replace(self, rows=[self.rows[position] for position in positions])

    def error(self, position: int, column: int, cause: str) -> ValueError:
        name = quoted(self.header[column]) if self.header[column] else column + 1
        return ValueError(f"Row {self.rows[position][0]}, column {name}: {cause}")


def read_table(
    data: bytes | str, header_score: HeaderScore | None = None, extent: Extent = ANY_EXTENT
) -> Table:
    """`header_score` counts the expected names in a row. Without it the shape has to tell."""
    grid.check_size(data)
    notes = []
    if isinstance(data, bytes) and grid.is_workbook(data):
        source = _best_sheet(data, header_score, extent)
    else:
        text = grid.decoded(data)
        samples = [grid.text_grid(text, each, sample=True) for each in grid.SEPARATORS]
        best = max(samples, key=lambda sample: _fitness(sample, header_score))
        source = grid.text_grid(text, best.separator, extent)
        if not text.isascii() and text.encode("cp1252", "replace") == data:
            notes.append(
                "The text was read as Windows-1252. If names look wrong, save it as UTF-8."
            )
    if not source.rows:
        raise ValueError("The table is empty.")
    position = _header_position(source.rows, header_score)
    return _below_header(source, position, notes)


def _best_sheet(data: bytes, header_score: HeaderScore | None, extent: Extent) -> Grid:
    first = None
    for sheet in grid.workbook_grids(data, extent):
        named, consistent = _fitness(sheet, header_score)
        if named > 1 or (header_score is None and consistent > 1):
            return sheet
        first = first or sheet
    return first or Grid([])


def _fitness(sample: Grid, header_score: HeaderScore | None) -> tuple[int, int]:
    top = [cells for _, cells in sample.rows[:_HEADER_WITHIN] if len(cells) <= grid.MAX_COLUMNS]
    named = max(map(header_score, top), default=0) if header_score else 0
    return named, grid.usual_width(sample.rows)[1]


def _header_position(rows: list[Row], header_score: HeaderScore | None) -> int:
    top = [cells[: grid.MAX_COLUMNS] for _, cells in rows[:_HEADER_WITHIN]]
    scores = list(map(header_score, top)) if header_score else [0]
    if max(scores) > 1:
        return scores.index(max(scores))
    width = grid.usual_width(rows)[0]
    return next((position for position, cells in enumerate(top) if len(cells) >= width), 0)


def _below_header(source: Grid, position: int, notes: list[str]) -> Table:
    header = source.rows[position][1]
    if len(header) > grid.MAX_COLUMNS:
        raise ValueError(f"The table is too wide: the limit is {grid.MAX_COLUMNS:,} columns.")
    rows = source.rows[position + 1 :]
    # Classes that are written + and - make rows that look like ruled lines.
    signs = _SIGNS if any("+" in cells for _, cells in rows) else set()
    rows = [row for row in rows if signs.issuperset(row[1]) or not _is_decoration(row[1], header)]
    if source.sheet:
        notes.append(f"It is the sheet {quoted(source.sheet)}.")
    if again := [number for number, cells in source.rows[position + 1 :] if cells == header]:
        notes.append(f"The header comes again in row {again[0]}. All parts were read as one table.")
    if (end := _footer_position(rows)) < len(rows):
        notes.append(f"The text from row {rows[end][0]} on was taken as a footnote.")
        del rows[end:]
    if not rows:
        raise ValueError("The table has no rows under its header.")
    counted = enumerate(rows, 1)
    if all(len(cells) == len(header) + 1 and cells[0] == str(n) for n, (_, cells) in counted):
        header = ["", *header]  # R writes row numbers without a heading
    for number, cells in rows:
        if len(cells) > len(header):
            hint = " Quote a value that holds the separator." if source.separator else ""
            raise ValueError(
                f"Row {number}, column {len(cells)}: {quoted(cells[-1])} is past the header, which "
                f"has {len(header)} columns.{hint}"
            )
    return Table(tuple(header), rows, source.separator, tuple(notes))


def _is_decoration(cells: list[str], header: list[str]) -> bool:
    comment = len(cells) == 1 and cells[0].startswith("#")
    ruled = _RULE.fullmatch(cells[-1]) and all(_RULE.fullmatch(cell) for cell in cells)
    return comment or bool(ruled) or cells == header


def _footer_position(rows: list[Row]) -> int:
    """Lone cells at the end are a footnote if a gap sets them apart, or if they are a phrase."""
    end = len(rows)
    while end > 1 and sum(map(bool, rows[end - 1][1])) == 1:
        end -= 1
    if end == len(rows):
        return end
    apart = rows[end][0] - rows[end - 1][0] > 1
    return end if apart or rows[end][1][-1].count(" ") > 1 else len(rows)
