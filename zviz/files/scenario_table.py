"""A scenario from a table with the columns behavior, prior and posterior."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from zviz.core.checks import SUM_TOLERANCE
from zviz.files.grid import MAX_ROWS, Merged
from zviz.files.numbers import is_missing, mostly_numbers
from zviz.files.spreadsheet import unguarded
from zviz.files.table import Table, read_table
from zviz.files.totals import without_totals
from zviz.space.scenario import Scenario, check_label, numbered_names
from zviz.text import first_few, quoted

T = TypeVar("T")

# For each role: its usual headings, then those that count only if no usual one is there.
_HEADINGS = {
    "behavior": ("behavior behaviour fiber fibre beta β", "class group label k function"),
    "prior": ("prior p", ""),
    "posterior": ("posterior q", "post"),
    "configuration": ("configuration config theta θ", "name hypothesis parameter model id"),
    "risk": ("risk", "loss error"),
}
_REQUIRED = ("behavior", "prior", "posterior")
_FILLER = "i prob probability mass weight count percent pct value distribution map of empirical"
_NOT_A_MASS = {"log", "ln", "logit", "cumulative", "cum", "ratio", "odds"}
_INDEX = re.compile(r"|#|index|row|rownames|no\.?|unnamed: ?\d+")


def read_scenario(data: bytes | str) -> tuple[Scenario, list[str]]:
    """The scenario, and notes on whatever was not taken literally."""
    table = read_table(data, lambda cells: len({role for role, _ in map(_role, cells)} - {""}))
    columns = _columns(table.header)
    columns = {k: at for k, at in columns.items() if k in _REQUIRED or any(table.texts(at))}
    if "configuration" not in columns and _starts_with_names(table):
        columns["configuration"] = 0
    notes = list(table.notes)
    unused = [name for at, name in enumerate(table.header) if at not in columns.values()]
    if unused := [name for name in unused if not _INDEX.fullmatch(name.casefold())]:
        notes.append(f"Columns that were not used: {_listed(unused)}.")
    unheaded = [at for at, name in enumerate(table.header) if at and not name]
    if unheaded := [at + 1 for at in unheaded if any(table.texts(at))]:
        notes.append(f"Columns without a heading were not used: {first_few(unheaded)}.")
    headings = filter(None, (table.header[at] for at in columns.values()))
    if loose := [heading for heading in headings if _role(heading)[1] == 2]:
        notes.append(f"Columns that were matched by one word: {_listed(loose)}.")
    amounts = (columns["prior"], columns["posterior"])
    table = without_totals(table, columns["behavior"], amounts, notes)
    if len(table) > MAX_ROWS:
        raise ValueError(f"The table is too long: the limit is {MAX_ROWS:,} rows.")

    behaviors = _labels(table, columns["behavior"], "behavior")
    masses = {role: _masses(table, columns[role], role, notes) for role in ("prior", "posterior")}

    def optional(role: str, read: Callable[[int], T], otherwise: T) -> T:
        try:
            return read(columns[role]) if role in columns else otherwise
        except ValueError:
            heading = table.header[columns[role]]
            if _role(heading)[1] == 0:
                raise
            name = quoted(heading) if heading else 1
            notes.append(f"Column {name} does not fit as the {role}, and was not used.")
            return otherwise

    names = optional("configuration", partial(_unique_names, table), numbered_names(len(table)))
    risks: tuple[tuple[str, float], ...] = ()
    risks = optional("risk", lambda column: _risks(table, column, behaviors), risks)
    return Scenario(names=names, behaviors=behaviors, risks=risks, **masses), notes


def _starts_with_names(table: Table) -> bool:
    """A first column that has no heading, and is no mere numbering."""
    names = [text for text in table.texts(0)[:100] if text]
    return bool(_INDEX.fullmatch(table.header[0].casefold())) and not mostly_numbers(names)


def _role(heading: str) -> tuple[str, int]:
    """What a heading names, and how surely: 0 is best."""
    plain = unicodedata.normalize("NFKC", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:80]))
    words = re.findall(r"[^\W_]+", plain.casefold())
    words = [word.removesuffix("s") if len(word) > 4 else word for word in words]
    if _NOT_A_MASS & set(words):
        return "", 2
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
        if len(found) > 1 and (role in _REQUIRED or best == (role, 0)):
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
    return first_few(list(map(quoted, names)))


def _labels(table: Table, column: int, kind: str) -> tuple[str, ...]:
    labels = tuple(map(unguarded, table.labels(column)))
    for label in dict.fromkeys(labels):
        try:
            check_label(label, kind)
        except ValueError as error:
            cause = str(error) if label else "the cell is empty."
            raise table.error(labels.index(label), column, cause) from None
    return labels


def _unique_names(table: Table, column: int) -> tuple[str, ...]:
    names = _labels(table, column, "configuration")
    first_seen: dict[str, int] = {}
    for position, name in enumerate(names):
        if (first := first_seen.setdefault(name, position)) != position:
            cause = f"{quoted(name)} is also the name in row {table.rows[first][0]}."
            raise table.error(position, column, cause)
    return names


def _masses(table: Table, column: int, role: str, notes: list[str]) -> tuple[float, ...]:
    values, texts = table.scaled_numbers(column), table.texts(column)
    merged = np.array([isinstance(text, Merged) for text in texts])
    for wrong, cause in (
        (values < 0, "is negative"),
        (values > 1e300, "is too large"),
        (merged, "is merged over several rows, so it may be their sum or the value of each"),
    ):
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
    texts = enumerate(table.texts(column))
    given = [at for at, text in texts if not is_missing(text) and text.casefold() != "none"]
    risks: dict[str, tuple[float, int]] = {}
    for position, risk in zip(
        given, table.only(given).scaled_numbers(column).tolist(), strict=True
    ):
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
