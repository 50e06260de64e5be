"""CSV for spreadsheets, in which a label stays text and still reads back."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# What a spreadsheet would run as a formula, or rewrite as another number or a date.
_REWRITTEN = re.compile(
    r"'*\s*(?:[=+\-@＝＋－＠].*|(?![1-9][0-9]{0,10}$|0$)[0-9][0-9.,/:%\- ]*(?:[eE][+-]?[0-9]+)?)"
)


def guarded(label: str) -> str:
    return f"'{label}" if _REWRITTEN.fullmatch(label) else label


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _REWRITTEN.fullmatch(cell) else cell


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Every text is quoted, whichever separator the reader expects. The BOM is for Excel."""
    text = io.TextIOWrapper(data := io.BytesIO(), "utf-8-sig", newline="")
    csv.writer(text).writerow(header)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    text.flush()
    return data.getvalue()
