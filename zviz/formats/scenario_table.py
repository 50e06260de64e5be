"""A scenario from a table with the columns behavior, prior and posterior."""

import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from zviz.core.checks import SUM_TOLERANCE, Floats
from zviz.formats.grid import MAX_ROWS
from zviz.formats.spreadsheet import unguarded
from zviz.formats.table import Table, read_table
from zviz.scenario import Scenario, check_label, numbered_names
from zviz.text import quoted

# For each role: its usual headings, then those that count only if no usual one is there.
_HEADINGS = {
    "behavior": ("behavior behaviour fiber fibre beta β", "class group label k function"),
    "prior": ("prior p", ""),
    "posterior": ("posterior q", "post"),
    "configuration": ("configuration config theta θ", "name hypothesis parameter model id"),
    "risk": ("risk", "loss error"),
}
_REQUIRED = ("behavior", "prior", "posterior")
_FILLER = "prob probability mass weight count percent pct value distribution map of empirical"
_TOTAL = re.compile(r"(grand |column )?(totals?|totale|sum|summe|somme|suma|gesamt|σ|∑)\W*")
_INDEX = re.compile(r"|#|index|row|no\.?|unnamed: ?\d+")


def read_scenario(data: bytes | str) -> tuple[Scenario, list[str]]:
    """The scenario, and notes on whatever was not taken literally."""
    table = read_table(data, lambda cells: len({role for role, _ in map(_role, cells)} - {""}))
    columns = _columns(table.header)
    notes = list(table.notes)
    unused = [name for at, name in enumerate(table.header) if at not in columns.values()]
    if unused := [name for name in unused if not _INDEX.fullmatch(name.casefold())]:
        notes.append(f"Columns that were not used: {_listed(unused)}.")
    for end in (-1, 0):
        if _is_totals_row(table, columns, end):
            notes.append(f"Row {table.rows[end][0]} holds totals, and was left out.")
            table = table.only(range(len(table))[slice(-1) if end else slice(1, None)])
    if len(table) > MAX_ROWS:
        raise ValueError(f"The table is too long: the limit is {MAX_ROWS:,} rows.")

    behaviors = _labels(table, columns["behavior"], "behavior")
    masses = {role: _masses(table, columns[role], role, notes) for role in ("prior", "posterior")}
    names = numbered_names(len(table))
    if "configuration" in columns:
        names = _unique_names(table, columns["configuration"])
    risks = _risks(table, columns["risk"], behaviors) if "risk" in columns else ()
    return Scenario(names=names, behaviors=behaviors, risks=risks, **masses), notes


def _role(heading: str) -> tuple[str, int]:
    """What a heading names, and how surely: 0 is best."""
    plain = unicodedata.normalize("NFKC", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:80]))
    words = re.findall(r"[^\W_]+", plain.casefold())
    words = [word.removesuffix("s") if len(word) > 4 else word for word in words]
    for role, (usual, fallback) in _HEADINGS.items():
        own = set(f"{usual} {fallback}".split())
        rest = set(words) - own - {*_FILLER.split(), "mass", "θ", "theta", "name", "label"}
        for rank, names in enumerate((usual, fallback)):
            if set(words) & set(names.split()) and not rest:
                return role, rank
    role = next((role for role in _REQUIRED if role in words), "")
    return role, 2


def _columns(header: Sequence[str]) -> dict[str, int]:
    roles = list(map(_role, header))
    columns = {}
    for role in _HEADINGS:
        best = min((each for each in roles if each[0] == role), default=None)
        found = [at for at, each in enumerate(roles) if each == best]
        if len(found) > 1:
            raise ValueError(
                f"Columns {found[0] + 1} and {found[1] + 1}, "
                f"{_listed([header[at] for at in found[:2]])}, could both be the {role}."
            )
        if found:
            columns[role] = found[0]
    if missing := [role for role in _REQUIRED if role not in columns]:
        raise ValueError(
            f"The table has no column named {' or '.join(missing)}. Its header should name "
            f"behavior, prior and posterior, and reads {_listed(header)}."
        )
    return columns


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(quoted, names[:8])) + (", …" if len(names) > 8 else "")


def _is_totals_row(table: Table, columns: dict[str, int], end: int) -> bool:
    if len(table) < 2:
        return False
    row = table.only([end])
    behavior = row.texts(columns["behavior"])[0]
    called_total = any(_TOTAL.fullmatch(cell.casefold()) for cell in row.rows[0][1])
    filled = [columns[role] for role in ("prior", "posterior") if row.texts(columns[role])[0]]
    if behavior and not called_total:
        return False
    if not filled:
        return called_total
    every_row = [_scaled(table, column) for column in filled]
    if behavior and all(math.isclose(values.sum(), 1, abs_tol=0.011) for values in every_row):
        return False  # the columns need this row to add up, so it is a configuration
    if all(math.isclose(v.sum(), 2 * v[end], rel_tol=0.011) for v in every_row):
        return True
    if called_total:
        cause = "this looks like a totals row, but it is not the sum of the others."
        raise row.error(0, filled[0], f"{cause} Correct, rename or delete it.")
    return False


def _labels(table: Table, column: int, kind: str) -> tuple[str, ...]:
    labels = tuple(map(unguarded, table.labels(column)))
    for position, label in enumerate(labels):
        try:
            check_label(label, kind)
        except ValueError as error:
            cause = str(error) if label else "the cell is empty."
            raise table.error(position, column, cause) from None
    return labels


def _unique_names(table: Table, column: int) -> tuple[str, ...]:
    names = _labels(table, column, "configuration")
    first_seen: dict[str, int] = {}
    for position, name in enumerate(names):
        if (first := first_seen.setdefault(name, position)) != position:
            cause = f"{quoted(name)} is also the name in row {table.rows[first][0]}."
            raise table.error(position, column, cause)
    return names


def _scaled(table: Table, column: int) -> Floats:
    """A heading such as "risk (%)" makes percentages of its bare numbers."""
    values = table.numbers(column)
    if re.search("%|percent|pct", table.header[column], re.IGNORECASE):
        values = np.where(
            [text.endswith("%") for text in table.texts(column)], values, values / 100
        )
    return values


def _masses(table: Table, column: int, role: str, notes: list[str]) -> tuple[float, ...]:
    values, texts = _scaled(table, column), table.texts(column)
    for wrong, cause in ((values < 0, "is negative"), (values > 1e300, "is too large")):
        if wrong.any():
            position = int(wrong.argmax())
            raise table.error(position, column, f"{quoted(texts[position])} {cause}.")
    total = math.fsum(values)
    if total == 0:
        raise ValueError(f"Column {quoted(table.header[column])} is 0 in every row.")
    if abs(total - 1) > SUM_TOLERANCE:
        percent = np.array([text.endswith("%") for text in texts])
        if abs(total - 1) > 0.05 and percent.any() and (bare := ~percent & (values > 0)).any():
            position = int(bare.argmax())
            cause = f"{quoted(texts[position])} has no % sign, but others in the column do."
            raise table.error(position, column, cause)
        notes.append(f"The {role} added up to {total:.10g}, and was normalized to 1.")
        values = values / total
    return tuple(values.tolist())


def _risks(table: Table, column: int, behaviors: Sequence[str]) -> tuple[tuple[str, float], ...]:
    absent = ("", "-", "–", "—", "na", "n/a", "nan", "null", "none")
    given = [at for at, text in enumerate(table.texts(column)) if text.casefold() not in absent]
    risks: dict[str, tuple[float, int]] = {}
    for position, risk in zip(given, _scaled(table.only(given), column).tolist(), strict=True):
        if not 0 <= risk <= 1:
            raise table.error(position, column, f"a risk must be from 0 to 1, not {risk:g}.")
        earlier, first = risks.setdefault(behaviors[position], (risk, position))
        if not math.isclose(earlier, risk, rel_tol=1e-9):
            cause = (
                f"behavior {quoted(behaviors[position])} has the risk {risk:g} here and "
                f"{earlier:g} in row {table.rows[first][0]}. A behavior has one risk."
            )
            raise table.error(position, column, cause)
    return tuple((behavior, risk) for behavior, (risk, _) in risks.items())
